//! Making, changing and removing one body.

use std::sync::Arc;

use bevy::prelude::*;
use photovore_brain::Pulses;
use rand::Rng;

use super::survivors::Survivor;
use crate::{
    body::{Body, Identity, Pose, Roster, Shape, Traction, Wheels},
    brains::external::{self, External},
    learners::LearnerLink,
    light::Lighting,
    measure::{ARRIVAL_M, Arrival, Trail},
    physics::{Thing, with_physics},
    registry::Registry,
    robot::{Build, CarriedLampLevel, Charge, Mind, NextDecision, Senses, SharedBuild},
    scene::{Generator, ItemKind, Origin, Problem, Scene, Slot, Start, Stream},
    simulation::bundles::{BodyParts, RobotParts},
    tick::Clock,
};

/// One build for each robot and each swarm of a scene.
pub(super) struct Builds<'a> {
    scene: &'a Scene,
    robots: Vec<Arc<Build>>,
    swarms: Vec<Arc<Build>>,
}

impl<'a> Builds<'a> {
    pub fn new(registry: &Registry, scene: &'a Scene) -> Result<Self, Problem> {
        let build = |design, swarm_name| Build::new(registry, scene, design, swarm_name).map(Arc::new);
        let robots = scene.robots.iter().map(|robot| build(robot.design(), "")).collect::<Result<_, _>>()?;
        let swarms = scene.swarms.iter().map(|swarm| build(swarm.design(), &swarm.name)).collect::<Result<_, _>>()?;
        Ok(Self { scene, robots, swarms })
    }

    /// None for a puck.
    pub fn at(&self, slot: Slot) -> Option<&Arc<Build>> {
        match slot.kind {
            ItemKind::Robot => self.robots.get(slot.index),
            ItemKind::Swarm => self.swarms.get(slot.index),
            _ => None,
        }
    }
}

fn shape_and_traction(scene: &Scene, origin: Origin) -> (Shape, Traction) {
    let hardware = match origin {
        Origin::Puck(index) => return ((&scene.pucks[index]).into(), (&scene.pucks[index]).into()),
        Origin::Robot(index) => &scene.robots[index].hardware,
        Origin::Member { swarm, .. } => &scene.swarms[swarm].hardware,
    };
    (hardware.into(), hardware.into())
}

fn thing(origin: Origin) -> Thing {
    if matches!(origin, Origin::Puck(_)) { Thing::Puck } else { Thing::Robot }
}

/// A brain that knows nothing yet, and the link to its learner if it has one.
fn new_brain(build: &Build, robot_id: u32, noise: &mut Generator) -> (Mind, Option<LearnerLink>) {
    let seed = noise.next_u64();
    let link =
        |learner| LearnerLink { learner, asker: robot_id, client: vsla::Client::new(seed), counts_rewards: true };
    (Mind::new(build.kind, (build.kind.make)(seed)), build.learner.map(link))
}

pub(super) fn spawn_all(world: &mut World, starts: Vec<Start>, builds: &Builds) {
    let first_id = world.resource::<Roster>().next_id;
    world.resource_mut::<Roster>().next_id += starts.len() as u32;
    let bodies: Vec<BodyParts> = with_physics(world, |physics| {
        let add = |(id, Start { origin, at, heading_rad })| {
            let (pose, (shape, traction)) = (Pose::new(at, heading_rad), shape_and_traction(builds.scene, origin));
            let (identity, body) = (Identity { id, origin }, Body(physics.add(pose, shape, thing(origin))));
            BodyParts { identity, body, pose, shape, traction, wheels: default(), remainder: default() }
        };
        (first_id..).zip(starts).map(add).collect()
    });
    let lamps = world.resource::<Lighting>().places(world.resource::<Clock>().tick);
    let arrivals: Vec<bool> = bodies.iter().map(|body| lamps.any_within(body.pose.at, ARRIVAL_M)).collect();
    for (body_parts, has_arrived) in bodies.into_iter().zip(arrivals) {
        spawn(world, body_parts, has_arrived, builds);
    }
}

fn spawn(world: &mut World, body_parts: BodyParts, has_arrived: bool, builds: &Builds) {
    let Identity { id, origin } = body_parts.identity;
    let Some(build) = builds.at(origin.slot()) else {
        let entity = world.spawn(body_parts).id();
        return world.resource_mut::<Roster>().pucks.push(entity);
    };
    let tick = world.resource::<Clock>().tick;
    let mut noise = Stream::Robot.generator(builds.scene.seed, id.into());
    let (mind, link) = new_brain(build, id, &mut noise);
    let charge = Charge::at_start(build.design.battery.as_ref());
    let robot_parts = RobotParts {
        build: SharedBuild(build.clone()),
        mind,
        next_decision: NextDecision { tick },
        senses: Senses::new(noise),
        lamp_level: CarriedLampLevel { has_power: !charge.is_flat, ..CarriedLampLevel::FULL },
        charge,
        steering: default(),
        intentions: default(),
        arrival: Arrival { tick: has_arrived.then_some(tick) },
        trail: default(),
    };
    let entity = match link {
        Some(link) => world.spawn((body_parts, robot_parts, link)).id(),
        None => world.spawn((body_parts, robot_parts)).id(),
    };
    world.resource_mut::<Roster>().robots.push(entity);
}

pub(super) fn update(
    world: &mut World,
    entity: Entity,
    Survivor { origin, pose }: Survivor,
    builds: &Builds,
    new_learners: &[bool],
) {
    let (&identity, &(mut body), &pose_before, &shape_before) =
        world.entity(entity).components::<(&Identity, &Body, &Pose, &Shape)>();
    let (shape, traction) = shape_and_traction(builds.scene, origin);
    if shape != shape_before {
        body = with_physics(world, |physics| {
            physics.remove(body.0);
            Body(physics.add(pose, shape, thing(origin)))
        });
    } else if pose != pose_before {
        with_physics(world, |physics| physics.teleport(body.0, pose));
    }
    let mut entity = world.entity_mut(entity);
    entity.insert((Identity { origin, ..identity }, body, pose, shape, traction));

    if let Some(mut trail) = entity.get_mut::<Trail>().filter(|_| pose.at.distance(pose_before.at) > 0.001) {
        trail.0.clear();
    }
    if let Some(build) = builds.at(origin.slot()) {
        rebuild(entity, identity.id, build.clone(), build.learner.is_some_and(|index| new_learners[index]));
    }
}

/// Gives a robot its new build. It keeps what it has learned, unless its brain or its learner has become another.
fn rebuild(mut robot: EntityWorldMut, id: u32, mut build: Arc<Build>, has_new_learner: bool) {
    let (earlier, mind, &(mut charge), &(mut lamp)) =
        robot.components::<(&SharedBuild, &Mind, &Charge, &CarriedLampLevel)>();
    let start_percent = |build: &Build| build.design.battery.as_ref().map(|battery| battery.start_percent);
    if start_percent(&build) != start_percent(earlier) {
        charge = Charge::at_start(build.design.battery.as_ref());
        lamp.has_power = !charge.is_flat;
    }
    let is_renamed = !build.has_the_names_of(earlier);
    // It may have stopped for want of a sensor or a parameter that it now has.
    let may_be_mended = is_renamed && mind.brain.fault().is_some();
    if has_new_learner || may_be_mended || !build.continues(earlier) {
        lamp.percent = CarriedLampLevel::FULL.percent;
        let mut senses = robot.get_mut::<Senses>().expect("a robot is spawned with all its parts");
        let (mind, link) = new_brain(&build, id, &mut senses.noise);
        robot.insert(mind).remove::<LearnerLink>();
        if let Some(link) = link {
            robot.insert(link);
        }
    } else if !mind.kind.is(build.kind) {
        build = Arc::new(build.with_sensors_for(mind.kind));
    } else if let Some((mut link, learner)) = robot.get_mut::<LearnerLink>().zip(build.learner) {
        // It may have another place in the scene's list.
        link.learner = learner;
    }
    if let Some(mut senses) = robot.get_mut::<Senses>().filter(|_| is_renamed) {
        senses.read = 0;
    }
    robot.insert((SharedBuild(build), charge, lamp));
}

/// From now on, the robot's servos get these pulses in place of its brain's.
pub(crate) fn take_over(mut robot: EntityWorldMut, pulses: Pulses) {
    robot.remove::<LearnerLink>();
    let (mut mind, mut wheels, mut build) = robot
        .get_components_mut::<(&mut Mind, &mut Wheels, &mut SharedBuild)>()
        .expect("a robot is spawned with all its parts");
    if !mind.kind.is(&external::KIND) {
        build.0 = Arc::new(build.with_sensors_for(&external::KIND));
    }
    *mind = Mind::new(&external::KIND, Box::new(External(Some(pulses))));
    wheels.obey(Some(pulses), &build.design.hardware);
}

pub(super) fn remove(world: &mut World, entity: Entity) {
    let body = *world.entity(entity).components::<&Body>();
    with_physics(world, |physics| physics.remove(body.0));
    world.despawn(entity);
}
