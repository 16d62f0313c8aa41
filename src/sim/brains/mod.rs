//! Brains. Each sees only what a chip would, and gives only servo pulses.
//!
//! To add one: write a file here with a [`Brain`] and its [`Kind`]. Name it in `scene/brain.rs`, and in [`kind`].

mod bumper;
mod classical;
mod enactive;
mod external;
mod kind;
pub mod script;

use std::any::Any;

use bevy::prelude::*;
pub use bumper::Bumper;
pub use enactive::{Enactive, Enactment};
pub use external::External;
pub use kind::{Front, Kind, Look, Mark};
use photovore_brain::{Pulses, Settings};
use rand::Rng;

use super::{
    Clock, Phase, StateList,
    body::Wheels,
    learners::Learners,
    measure::Record,
    robot::{Build, SharedBuild},
    sensors::{Percept, Percepts, Sensor, eyes},
};
use crate::scene::{self, Generator};

pub(super) fn plugin(world: &mut World, tick: &mut Schedule) {
    world.init_resource::<script::Scripts>();
    tick.add_systems(decide.in_set(Phase::Decide));
}

pub fn kind(brain: &scene::Brain) -> &'static Kind {
    match brain {
        scene::Brain::Merwol => &enactive::MERWOL,
        scene::Brain::Merwil => &enactive::MERWIL,
        scene::Brain::Random => &enactive::RANDOM,
        scene::Brain::Classical => &classical::KIND,
        scene::Brain::Bumper(_) => &bumper::KIND,
        scene::Brain::Script(_) => &script::KIND,
    }
}

/// What a brain may use besides its own state.
pub struct Surroundings<'a> {
    pub build: &'a Build,
    pub robot_id: u32,
    pub tick: u64,
    learners: &'a mut Learners,
    scripts: &'a mut script::Scripts,
}

pub trait Brain: CloneBrain + Any + Send + Sync {
    fn sensor(&self) -> &'static Sensor {
        &eyes::ONE
    }

    /// The pulses to send until the sensors are next read.
    fn decide(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Pulses;

    /// Lists what its later decisions depend on, and what it counts as a result, for the state hash.
    fn list_state(&self, list: &mut StateList);

    /// One sentence on why it is doing what it does.
    fn explain(&self, settings: &Settings) -> String;

    /// Its last interaction, if it works by interactions and has had one.
    fn enactment(&self) -> Option<Enactment> {
        None
    }

    /// Why it has stopped for good, if it has.
    fn fault(&self) -> Option<&script::ScriptError> {
        None
    }

    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl dyn Brain {
    pub fn downcast<T: Brain>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// Snapshots, for any brain that is `Clone`.
pub trait CloneBrain {
    fn boxed_clone(&self) -> Box<dyn Brain>;
}

impl<T: Brain + Clone> CloneBrain for T {
    fn boxed_clone(&self) -> Box<dyn Brain> {
        Box::new(self.clone())
    }
}

#[derive(Component)]
pub(super) struct Mind(pub Box<dyn Brain>);

impl Clone for Mind {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}

impl Mind {
    pub fn new(brain: &scene::Brain, generator: &mut Generator) -> Self {
        Self((kind(brain).make)(brain, generator.next_u64()))
    }
}

fn decide(
    clock: Res<Clock>,
    percepts: Res<Percepts>,
    mut robots: Query<(&mut Mind, &SharedBuild, &mut Wheels, &mut Record)>,
    mut learners: ResMut<Learners>,
    mut scripts: ResMut<script::Scripts>,
) {
    for &(robot_id, entity, percept) in &percepts.0 {
        let Ok((mut mind, build, mut wheels, mut record)) = robots.get_mut(entity) else { continue };
        let mut surroundings =
            Surroundings { build, robot_id, tick: clock.0, learners: &mut learners, scripts: &mut scripts };
        wheels.obey(mind.0.decide(percept, &mut surroundings), &build.design.hardware);
        if let Some(enactment) = mind.0.enactment() {
            record.intentions.add(enactment.intended == enactment.enacted);
        }
    }
}
