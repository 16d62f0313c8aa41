//! A Bevy `World` of its own and the schedule of a tick, which is what all other parts plug into.

mod agenda;
mod bundles;
mod hash;
mod input;
mod reconcile;
mod robot_ref;
mod sensed;
mod snapshot;
pub mod summary;

use std::sync::Arc;

use agenda::Agenda;
use bevy::prelude::*;

use crate::{
    body::{self, Identity, Pose, Roster},
    learners::{self, SharedLearner, SharedLearners},
    light::{LightField, Lighting},
    measure::{self, Statistics},
    physics::{self, Solver},
    pong::{self, PongRef},
    registry::{Registry, SystemState},
    robot::{self, Steering},
    scene::{CurrentScene, Origin, Problem, Scene},
    tick::{Clock, Timetable, seconds, ticks},
};

pub use input::Input;
pub use robot_ref::RobotRef;
pub use sensed::Sensed;
pub use snapshot::Snapshot;

/// A world that changes only by ticks and [`Input`]s.
pub struct Simulation {
    world: World,
    schedule: Schedule,
}

impl Simulation {
    /// `scene` must be valid, as one that was loaded or edited is.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self, Problem> {
        Self::with(scene, Registry::default(), Solver::default())
    }

    /// With brains, sensors or systems of your own, or with other physics.
    pub fn with(scene: impl Into<Arc<Scene>>, registry: Registry, solver: Solver) -> Result<Self, Problem> {
        solver.validate()?;
        let mut simulation = Self::empty(registry, solver);
        agenda::rewrite(&mut simulation.world, scene.into(), &[])?;
        Ok(simulation)
    }

    fn empty(registry: Registry, solver: Solver) -> Self {
        let (mut world, mut timetable) = (World::new(), Timetable::default());
        world.insert_resource(solver);
        world.init_resource::<Clock>();
        world.init_resource::<Agenda>();
        world.insert_resource(CurrentScene(world.resource::<Agenda>().written.clone()));
        world.init_resource::<Lighting>();
        for plugin in [body::plugin, robot::plugin, pong::plugin, physics::plugin, measure::plugin] {
            plugin(&mut world, &mut timetable);
        }
        registry.add_systems(&mut world, &mut timetable);
        world.insert_resource(registry);
        let schedule = learners::close_the_loop(&mut world, timetable);
        Self { world, schedule }
    }

    pub fn step(&mut self) {
        agenda::carry_out_events(&mut self.world);
        learners::drop_stale_choices(&mut self.world);
        self.schedule.run(&mut self.world);
        physics::bring_back_strays(&mut self.world);
        self.world.resource_mut::<Clock>().tick += 1;
    }

    pub fn run_for(&mut self, seconds: f64) {
        (0..ticks(seconds)).for_each(|_| self.step());
    }

    pub fn tick(&self) -> u64 {
        self.world.resource::<Clock>().tick
    }

    pub fn seconds(&self) -> f64 {
        seconds(self.tick())
    }

    /// As it is written: with every edit so far, and with no event's effect. This is what to save.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.world.resource::<Agenda>().written
    }

    /// As the events so far have left it. This is what to draw.
    pub fn scene_now(&self) -> &Arc<Scene> {
        &self.world.resource::<CurrentScene>().0
    }

    /// A sentence for each event that could not happen when its time came, such as one that left a robot no room.
    pub fn refused_events(&self) -> &[String] {
        &self.world.resource::<Agenda>().refusals
    }

    pub fn solver(&self) -> Solver {
        *self.world.resource()
    }

    pub fn registry(&self) -> &Registry {
        self.world.resource()
    }

    /// None if no added system has a state of this type.
    pub fn state<T: SystemState>(&self) -> Option<&T> {
        self.world.get_resource()
    }

    /// Oldest first.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = RobotRef<'_>> {
        self.world.resource::<Roster>().robots.iter().map(|&entity| RobotRef::new(self.world.entity(entity), self))
    }

    pub fn robot(&self, origin: Origin) -> Option<RobotRef<'_>> {
        self.robots().find(|robot| robot.origin() == origin)
    }

    /// The oldest whose wheels [`Input::Steer`] holds. It is quick to ask, even of a large swarm.
    pub fn steered_robot(&self) -> Option<RobotRef<'_>> {
        let mut all = self.world.try_query::<(Entity, &Identity, &Steering)>()?;
        let steered = all.iter(&self.world).filter(|(.., steering)| steering.0.is_some());
        let (entity, ..) = steered.min_by_key(|(_, identity, _)| identity.id)?;
        Some(RobotRef::new(self.world.entity(entity), self))
    }

    /// Each with its index in the scene.
    pub fn pucks(&self) -> impl Iterator<Item = (usize, Pose)> {
        self.world.resource::<Roster>().pucks.iter().filter_map(|&entity| {
            Some((self.world.get::<Identity>(entity)?.origin.slot().index, *self.world.get::<Pose>(entity)?))
        })
    }

    pub fn lighting(&self) -> &Lighting {
        self.world.resource()
    }

    /// The light as it is now.
    pub fn light(&self) -> Arc<LightField> {
        self.lighting().field(self.tick(), self.robots().filter_map(|robot| robot.lamp()))
    }

    /// In the order of the scene's `learners`.
    pub fn learners(&self) -> &[SharedLearner] {
        &self.world.resource::<SharedLearners>().all
    }

    pub fn pong(&self) -> Option<PongRef<'_>> {
        PongRef::of(&self.world)
    }

    pub fn statistics(&self) -> &Statistics {
        self.world.resource()
    }
}
