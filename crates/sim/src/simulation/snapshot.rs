//! A copy of a world between two ticks, from which any simulation can carry on exactly.

use bevy::prelude::*;

use super::{
    Simulation,
    agenda::Agenda,
    bundles::{BodyParts, RobotParts},
};
use crate::{
    body::Roster,
    learners::{LearnerLink, SharedLearners},
    light::Lighting,
    measure::{Coverage, Statistics},
    physics::{PhysicsState, Solver, with_physics},
    pong::Lineup,
    registry::{Registry, SavedStates},
    robot,
    scene::CurrentScene,
    tick::Clock,
};

pub struct Snapshot {
    registry: Registry,
    solver: Solver,
    clock: Clock,
    agenda: Agenda,
    scene: CurrentScene,
    lighting: Lighting,
    learners: SharedLearners,
    statistics: Statistics,
    coverage: Coverage,
    robots: Vec<(BodyParts, RobotParts)>,
    /// Each after its robot's place in `robots`.
    links: Vec<(usize, LearnerLink)>,
    pucks: Vec<BodyParts>,
    next_id: u32,
    physics: PhysicsState,
    pong: Option<Lineup>,
    added: SavedStates,
}

impl Snapshot {
    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    pub(crate) fn approximate_bytes(&self) -> usize {
        let robots = self.robots.iter().map(|(_, it)| 600 + it.mind.brain.heap_bytes() + 8 * it.trail.0.len());
        // These three are shared between snapshots until they change, which they may.
        let learned = self.learners.all.iter().map(|it| {
            let habits = if it.remote.is_some() { 200 * self.robots.len() } else { 0 };
            habits + it.context.patterns().len() * (100 + 24 * it.context.config().strategies().len())
        });
        let written = 200 * (self.scene.0.lamps.len() + self.scene.0.robots.len());
        let measured = [self.statistics.approximate_bytes(), self.coverage.approximate_bytes()];
        let listed: usize = robots.chain(learned).chain(measured).sum();
        self.physics.approximate_bytes() + self.added.bytes() + written + listed
    }
}

impl Simulation {
    pub fn snapshot(&self) -> Snapshot {
        let (world, roster) = (&self.world, self.world.resource::<Roster>());
        let robots = roster.robots.iter().map(|&entity| world.entity(entity));
        let links =
            robots.clone().enumerate().filter_map(|(place, it)| Some((place, it.get::<LearnerLink>()?.clone())));
        Snapshot {
            registry: self.registry().clone(),
            solver: self.solver(),
            clock: *world.resource(),
            agenda: world.resource::<Agenda>().clone(),
            scene: CurrentScene(self.scene_now().clone()),
            lighting: self.lighting().clone(),
            learners: world.resource::<SharedLearners>().clone(),
            statistics: self.statistics().clone(),
            coverage: world.resource::<Coverage>().clone(),
            robots: robots.map(|it| (BodyParts::copied_from(it), RobotParts::copied_from(it))).collect(),
            links: links.collect(),
            pucks: roster.pucks.iter().map(|&entity| BodyParts::copied_from(world.entity(entity))).collect(),
            next_id: roster.next_id,
            physics: PhysicsState::of(world),
            pong: Lineup::copied_from(world),
            added: self.registry().save_states(world),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        // The schedule holds the added systems, and may not be the snapshot's.
        if self.registry().has_added_systems() || snapshot.registry.has_added_systems() {
            *self = Self::from(snapshot);
        } else {
            snapshot.put_in(&mut self.world);
        }
    }
}

impl From<&Snapshot> for Simulation {
    fn from(snapshot: &Snapshot) -> Self {
        let mut simulation = Self::empty(snapshot.registry.clone(), snapshot.solver);
        snapshot.put_in(&mut simulation.world);
        simulation
    }
}

impl Snapshot {
    fn put_in(&self, world: &mut World) {
        for entity in Vec::from_iter(world.resource::<Roster>().bodies()) {
            world.despawn(entity);
        }
        let roster = Roster {
            robots: world.spawn_batch(self.robots.iter().cloned()).collect(),
            pucks: world.spawn_batch(self.pucks.iter().cloned()).collect(),
            next_id: self.next_id,
        };
        world.insert_batch(self.links.iter().map(|(place, link)| (roster.robots[*place], link.clone())));
        world.insert_resource(roster);
        world.insert_resource(self.registry.clone());
        world.insert_resource(self.solver);
        world.insert_resource(self.clock);
        world.insert_resource(self.agenda.clone());
        world.insert_resource(self.scene.clone());
        world.insert_resource(self.lighting.clone());
        world.insert_resource(self.learners.clone());
        world.insert_resource(self.statistics.clone());
        world.insert_resource(self.coverage.clone());
        with_physics(world, |physics| physics.restore(&self.physics));
        Lineup::put_in(self.pong.clone(), world);
        self.added.put_in(world);
        robot::prepare(world);
    }
}
