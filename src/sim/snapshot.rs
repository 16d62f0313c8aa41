//! A copy of a world between two ticks, from which any simulation can carry on exactly.

use bevy::prelude::*;

use super::{
    Clock, CurrentScene, Roster, Simulation,
    learners::Learners,
    light::Lighting,
    measure::Statistics,
    physics::{PhysicsState, Solver, with_physics},
    pong::PongGame,
    reconcile::share_script_budget,
    robot::{Mover, RobotParts},
};

pub struct Snapshot {
    resources: (Clock, CurrentScene, Lighting, Learners, PongGame, Statistics),
    robots: Vec<(Mover, RobotParts)>,
    pucks: Vec<Mover>,
    next_id: u32,
    solver: Solver,
    physics: PhysicsState,
}

impl Snapshot {
    pub fn tick(&self) -> u64 {
        self.resources.0.0
    }

    pub(super) fn approximate_bytes(&self) -> usize {
        let robots = self.robots.iter().map(|(_, (_, mind, .., trail))| 600 + mind.0.heap_bytes() + 8 * trail.0.len());
        let (_, CurrentScene(scene), _, Learners(learners), _, statistics) = &self.resources;
        // These three are shared between snapshots until they change, which they may.
        let learned = learners.iter().map(|it| {
            let habits = if it.remote.is_some() { 200 * self.robots.len() } else { 0 };
            habits + it.context.patterns().len() * (100 + 24 * it.context.config().strategies().len())
        });
        let written = 200 * (scene.lamps.len() + scene.robots.len());
        let samples = statistics.series.iter().map(|series| size_of_val(&series.samples[..]));
        self.physics.approximate_bytes() + written + robots.chain(learned).chain(samples).sum::<usize>()
    }
}

impl Simulation {
    pub fn snapshot(&self) -> Snapshot {
        fn copy<T: Resource + Clone>(world: &World) -> T {
            world.resource::<T>().clone()
        }
        fn part<T: Component + Clone>(entity: EntityRef) -> T {
            entity.components::<&T>().clone()
        }
        let (world, roster) = (&self.world, self.world.resource::<Roster>());
        let mover = |it| -> Mover { (part(it), part(it), part(it), part(it), part(it), part(it), part(it)) };
        let parts = |it| -> RobotParts { (part(it), part(it), part(it), part(it), part(it), part(it)) };
        Snapshot {
            resources: (copy(world), copy(world), copy(world), copy(world), copy(world), copy(world)),
            robots: roster.robots.iter().map(|&entity| world.entity(entity)).map(|it| (mover(it), parts(it))).collect(),
            pucks: roster.pucks.iter().map(|&entity| mover(world.entity(entity))).collect(),
            next_id: roster.next_id,
            solver: self.solver(),
            physics: PhysicsState::of(world),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let world = &mut self.world;
        let Roster { robots, pucks, .. } = std::mem::take(&mut *world.resource_mut::<Roster>());
        for entity in robots.into_iter().chain(pucks) {
            world.despawn(entity);
        }
        let roster = Roster {
            robots: world.spawn_batch(snapshot.robots.iter().cloned()).collect(),
            pucks: world.spawn_batch(snapshot.pucks.iter().copied()).collect(),
            next_id: snapshot.next_id,
        };
        world.insert_resource(roster);
        let (clock, scene, lighting, learners, pong, statistics) = snapshot.resources.clone();
        world.insert_resource(clock);
        world.insert_resource(scene);
        world.insert_resource(lighting);
        world.insert_resource(learners);
        world.insert_resource(pong);
        world.insert_resource(statistics);
        world.insert_resource(snapshot.solver);
        with_physics(world, |physics| physics.restore(&snapshot.physics));
        share_script_budget(world);
    }
}

impl From<&Snapshot> for Simulation {
    fn from(snapshot: &Snapshot) -> Self {
        let mut simulation = Self::empty(snapshot.solver);
        simulation.restore(snapshot);
        simulation
    }
}
