//! Brings the world into line with a scene. Starting a run and editing one are the same job.

use std::sync::Arc;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Clock, CurrentScene, Roster,
    body::{Body, Identity, Pose, Traction, Wheels},
    brains::{Mind, script::Scripts},
    learners::Learners,
    light::Lighting,
    measure::{ARRIVAL_M, Record, Trail},
    physics::{Remainder, Shape, with_physics},
    pong::{Game, PongGame},
    robot::{Build, Mover, RobotParts, SharedBuild},
    sensors::{NextReading, Senses},
};
use crate::scene::{Brain, Edit, Origin, Problem, Scene, Slot, Start, Stream};

/// `edits` lead from the world's scene to `new`. On an error, nothing has changed.
pub(super) fn reconcile(world: &mut World, new: Arc<Scene>, edits: &[Edit]) -> Result<(), Problem> {
    let old = world.resource::<CurrentScene>().0.clone();
    if !edits.is_empty() && edits.iter().all(Edit::touches_only_a_lamp) {
        set_scene(world, new);
        return Ok(());
    }

    let learners = world.resource::<Learners>().carried_over(&old, &new)?;
    let fates = fates(world, &old, &new, edits);
    let standing: Vec<(Origin, Vec2)> =
        fates.iter().filter_map(|(_, fate)| fate.map(|(origin, pose)| (origin, pose.at))).collect();
    let starts = new.place(&standing)?;

    let game = Game::carried_over(world.resource::<PongGame>().0.as_ref(), &old, &new);
    world.insert_resource(PongGame(game));
    world.insert_resource(learners);
    set_scene(world, new.clone());
    with_physics(world, |physics| physics.set_walls(&new));

    let mut builds = Builds { scene: &new, made: HashMap::default() };
    for (entity, fate) in fates {
        match fate {
            Some((origin, pose)) => update(world, entity, origin, pose, &mut builds),
            None => remove(world, entity),
        }
    }
    world.resource_scope(|world, mut roster: Mut<Roster>| {
        roster.robots.retain(|&entity| world.get_entity(entity).is_ok());
        roster.pucks.retain(|&entity| world.get_entity(entity).is_ok());
    });
    let lamps = world.resource::<Lighting>().places(world.resource::<Clock>().0);
    let arrivals: Vec<bool> = starts.iter().map(|start| lamps.any_within(start.at, ARRIVAL_M)).collect();
    starts.into_iter().zip(arrivals).for_each(|(start, has_arrived)| spawn(world, start, has_arrived, &mut builds));
    share_script_budget(world);
    Ok(())
}

fn set_scene(world: &mut World, scene: Arc<Scene>) {
    world.resource_mut::<Lighting>().set_scene(scene.clone());
    world.insert_resource(CurrentScene(scene));
}

pub(super) fn share_script_budget(world: &mut World) {
    let scripted = world
        .query::<&SharedBuild>()
        .iter(world)
        .filter(|build| matches!(build.design.brain, Brain::Script(_)))
        .count();
    world.resource_mut::<Scripts>().prepare(scripted);
}

/// For each body in the world: where it belongs in the new scene and where it then stands, unless it goes.
fn fates(world: &World, old: &Scene, new: &Scene, edits: &[Edit]) -> Vec<(Entity, Option<(Origin, Pose)>)> {
    let fate = |before: Origin, pose: Pose| {
        let origin = edits.iter().try_fold(before, |origin, edit| edit.follow(origin))?;
        if let Origin::Member { swarm, member } = origin {
            let arrangement =
                |scene: &Scene, swarm: usize| (scene.swarms[swarm].region.clone(), scene.swarms[swarm].layout);
            let rearranged =
                matches!(before, Origin::Member { swarm: was, .. } if arrangement(old, was) != arrangement(new, swarm));
            if rearranged || !new.swarms[swarm].has_member(member) {
                return None;
            }
        }
        // A body goes to its start when its start is moved, and otherwise stays where it has got to.
        let mut pose = match written_start(new, origin) {
            Some(start) if Some(start) != written_start(old, before) => start,
            _ => pose,
        };
        pose.at = if new.arena.size == old.arena.size { pose.at } else { pose.at.clamp(Vec2::ZERO, new.floor().max) };
        Some((origin, pose))
    };
    let roster = world.resource::<Roster>();
    let bodies = roster
        .robots
        .iter()
        .chain(&roster.pucks)
        .map(|&entity| (entity, world.entity(entity).components::<(&Identity, &Pose)>()));
    bodies.map(|(entity, (identity, &pose))| (entity, fate(identity.origin, pose))).collect()
}

fn written_start(scene: &Scene, origin: Origin) -> Option<Pose> {
    match origin {
        Origin::Robot(index) => {
            Some(Pose::new(scene.robots[index].at.vec(), scene.robots[index].heading_deg.to_radians()))
        }
        Origin::Puck(index) => Some(Pose::new(scene.pucks[index].at.vec(), 0.0)),
        Origin::Member { .. } => None,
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

/// One build for each robot or swarm of a scene.
struct Builds<'a> {
    scene: &'a Scene,
    made: HashMap<Slot, Arc<Build>>,
}

impl Builds<'_> {
    /// None for a puck.
    fn of(&mut self, origin: Origin) -> Option<Arc<Build>> {
        if let Some(build) = self.made.get(&origin.slot()) {
            return Some(build.clone());
        }
        let build = Arc::new(match origin {
            Origin::Puck(_) => return None,
            Origin::Robot(index) => Build::new(self.scene, self.scene.robots[index].design(), ""),
            Origin::Member { swarm, .. } => {
                Build::new(self.scene, self.scene.swarms[swarm].design(), &self.scene.swarms[swarm].name)
            }
        });
        self.made.insert(origin.slot(), build.clone());
        Some(build)
    }
}

fn update(world: &mut World, entity: Entity, origin: Origin, pose: Pose, builds: &mut Builds) {
    let (&identity, &(mut body), &pose_before, &shape_before) =
        world.entity(entity).components::<(&Identity, &Body, &Pose, &Shape)>();
    let (shape, traction) = shape_and_traction(builds.scene, origin);
    if shape != shape_before {
        body = with_physics(world, |physics| {
            physics.remove(body.0);
            Body(physics.add(pose, shape))
        });
    } else if pose != pose_before {
        with_physics(world, |physics| physics.teleport(body.0, pose));
    }
    let mut entity = world.entity_mut(entity);
    entity.insert((Identity { origin, ..identity }, body, pose, shape, traction));

    let Some(build) = builds.of(origin) else { return };
    let Ok((mut shared, mut mind, mut senses, mut trail)) =
        entity.get_components_mut::<(&mut SharedBuild, &mut Mind, &mut Senses, &mut Trail)>()
    else {
        return;
    };
    if (&shared.design.brain, &shared.source) != (&build.design.brain, &build.source) {
        *mind = Mind::new(&build.design.brain, &mut senses.noise);
    }
    if pose.at.distance(pose_before.at) > 0.001 {
        trail.0.clear();
    }
    shared.0 = build;
}

fn remove(world: &mut World, entity: Entity) {
    let body = *world.entity(entity).components::<&Body>();
    with_physics(world, |physics| physics.remove(body.0));
    world.despawn(entity);
}

fn spawn(world: &mut World, Start { origin, at, heading_rad }: Start, has_arrived: bool, builds: &mut Builds) {
    let (pose, (shape, traction)) = (Pose::new(at, heading_rad), shape_and_traction(builds.scene, origin));
    let id = world.resource::<Roster>().next_id;
    world.resource_mut::<Roster>().next_id += 1;
    let body = Body(with_physics(world, |physics| physics.add(pose, shape)));
    let mover: Mover = (Identity { id, origin }, body, pose, shape, traction, Wheels::default(), Remainder::default());

    let Some(build) = builds.of(origin) else {
        let entity = world.spawn(mover).id();
        return world.resource_mut::<Roster>().pucks.push(entity);
    };
    let tick = world.resource::<Clock>().0;
    let arrived_tick = has_arrived.then_some(tick);
    let mut noise = Stream::Robot.generator(builds.scene.seed, id.into());
    let mind = Mind::new(&build.design.brain, &mut noise);
    let senses = Senses { noise, recent: default() };
    let parts: RobotParts =
        (SharedBuild(build), mind, NextReading { tick }, senses, Record { arrived_tick, ..default() }, default());
    let entity = world.spawn((mover, parts)).id();
    world.resource_mut::<Roster>().robots.push(entity);
}
