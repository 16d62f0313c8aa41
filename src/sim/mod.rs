//! The world: an ECS of its own with one schedule, [`Tick`]. No window, renderer or UI.
//!
//! A [`Simulation`] is built from a scene, and changes only by ticks and [`Input`]s.
//! [`Playback`] records those, which gives rewind and exact replay.

pub mod body;
pub mod brains;
mod hash;
pub mod history;
mod input;
pub mod learners;
pub mod light;
pub mod measure;
mod physics;
pub mod pong;
mod reconcile;
pub mod robot;
pub mod sensors;
mod snapshot;
mod strays;
pub mod summary;

use std::sync::Arc;

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
pub use hash::{StateHash, StateList};
pub use history::{Playback, Run};
pub use input::Input;
pub use physics::Solver;
pub use snapshot::Snapshot;

use self::{
    body::{Identity, Pose},
    learners::{Learners, SharedLearner},
    light::{LightField, Lighting},
    measure::Statistics,
    pong::{Game, PongGame},
    robot::RobotRef,
};
use crate::scene::{Origin, Problem, Scene};

/// Rises whenever the same scene and inputs would give a different run.
pub const VERSION: u32 = 3;

/// One servo frame.
pub const TICK_MS: u64 = photovore_brain::FRAME_US as u64 / 1000;
pub const TICK_S: f32 = TICK_MS as f32 / 1000.0;
pub const TICKS_PER_SECOND: u64 = 1000 / TICK_MS;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

pub fn ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND as f64).round() as u64
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Sense,
    Decide,
    Drive,
    Physics,
    Measure,
}

/// Ticks finished so far.
#[derive(Resource, Clone, Copy, Default)]
struct Clock(u64);

/// The scene with every edit so far.
#[derive(Resource, Clone, Default)]
struct CurrentScene(Arc<Scene>);

/// Robots and pucks in the order in which they were made, which unlike a query's order is the same in every run.
#[derive(Resource, Default)]
struct Roster {
    robots: Vec<Entity>,
    pucks: Vec<Entity>,
    next_id: u32,
}

pub struct Simulation {
    world: World,
    schedule: Schedule,
}

impl Simulation {
    /// `scene` must be valid, as one that was loaded or edited is.
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self, Problem> {
        Self::with_solver(scene, Solver::default())
    }

    /// For a saved run, or to compare the physics with a stricter one.
    pub fn with_solver(scene: impl Into<Arc<Scene>>, solver: Solver) -> Result<Self, Problem> {
        solver.validate()?;
        let mut simulation = Self::empty(solver);
        reconcile::reconcile(&mut simulation.world, scene.into(), &[])?;
        Ok(simulation)
    }

    fn empty(solver: Solver) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::new(Tick));
        world.insert_resource(solver);
        world.init_resource::<Clock>();
        world.init_resource::<CurrentScene>();
        world.init_resource::<Roster>();
        world.init_resource::<Lighting>();
        world.init_resource::<Learners>();
        world.init_resource::<strays::AnyBodyStrayed>();
        schedule
            .set_executor(SingleThreadedExecutor::default())
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() })
            .configure_sets((Phase::Sense, Phase::Decide, Phase::Drive, Phase::Physics, Phase::Measure).chain());
        for plugin in [sensors::plugin, brains::plugin, body::plugin, physics::plugin, pong::plugin, measure::plugin] {
            plugin(&mut world, &mut schedule);
        }
        Self { world, schedule }
    }

    pub fn step(&mut self) {
        self.schedule.run(&mut self.world);
        strays::bring_back(&mut self.world);
        self.world.resource_mut::<Clock>().0 += 1;
    }

    pub fn run_for(&mut self, seconds: f64) {
        (0..ticks(seconds)).for_each(|_| self.step());
    }

    pub fn tick(&self) -> u64 {
        self.world.resource::<Clock>().0
    }

    pub fn seconds(&self) -> f64 {
        seconds(self.tick())
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.world.resource::<CurrentScene>().0
    }

    pub fn solver(&self) -> Solver {
        *self.world.resource()
    }

    /// Oldest first.
    pub fn robots(&self) -> impl ExactSizeIterator<Item = RobotRef<'_>> {
        self.world.resource::<Roster>().robots.iter().map(|&entity| RobotRef::new(self.world.entity(entity), self))
    }

    pub fn robot(&self, origin: Origin) -> Option<RobotRef<'_>> {
        self.robots().find(|robot| robot.origin() == origin)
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
        self.lighting().field(self.tick(), self.robots().map(|robot| (robot.id(), robot.pose(), robot.build())))
    }

    /// In the order of the scene's `learners`.
    pub fn learners(&self) -> &[SharedLearner] {
        &self.world.resource::<Learners>().0
    }

    pub fn pong(&self) -> Option<&Game> {
        self.world.resource::<PongGame>().0.as_ref()
    }

    pub fn statistics(&self) -> &Statistics {
        self.world.resource()
    }
}
