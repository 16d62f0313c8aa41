//! The brains, sensors and added systems that a run can use. A simulation keeps its own.

mod checks;
mod editing;
mod events;
mod files;
mod systems;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use photovore_files::{did_you_mean, has_extension};
use systems::AddedSystem;
pub(crate) use systems::SavedStates;
pub use systems::SystemState;

use crate::{
    brains::{self, BrainKind, FileRules},
    scene::Problem,
    sensors::{self, SensorKind},
    tick::Phase,
};

/// The default has all that is built in. Whatever is added takes the place of any of the same name.
#[derive(Resource, Clone)]
pub struct Registry {
    brains: Vec<&'static BrainKind>,
    sensors: Vec<&'static SensorKind>,
    systems: Vec<AddedSystem>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { brains: brains::BUILT_IN.into(), sensors: sensors::BUILT_IN.into(), systems: Vec::new() }
    }
}

impl Registry {
    #[must_use]
    pub fn with_brain(mut self, kind: &'static BrainKind) -> Self {
        self.brains.retain(|other| other.name != kind.name);
        self.brains.push(kind);
        self
    }

    #[must_use]
    pub fn with_sensor(mut self, kind: &'static SensorKind) -> Self {
        self.sensors.retain(|other| other.name != kind.name);
        self.sensors.push(kind);
        self
    }

    /// Runs `system` in every tick, after `phase` and after the systems that were added there before it.
    ///
    /// All that it keeps from one tick to the next must be in the resource `state`, which is how a run starts with it.
    /// That goes into snapshots and into the state hash.
    #[must_use]
    pub fn with_system<Marker>(
        mut self,
        name: &str,
        phase: Phase,
        state: impl SystemState,
        system: impl IntoScheduleConfigs<ScheduleSystem, Marker> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.systems.retain(|other| other.name != name);
        self.systems.push(AddedSystem::new(name, phase, state, move || system.clone().into_configs()));
        self
    }

    pub fn brains(&self) -> impl Iterator<Item = &'static BrainKind> {
        self.brains.iter().copied()
    }

    pub fn sensors(&self) -> impl Iterator<Item = &'static SensorKind> {
        self.sensors.iter().copied()
    }

    pub fn brain(&self, name: &str) -> Result<&'static BrainKind, Problem> {
        let found = self.brains().find(|kind| kind.name == name);
        found.ok_or_else(|| unknown(name, self.brains().map(|kind| kind.name)))
    }

    pub fn sensor(&self, name: &str) -> Result<&'static SensorKind, Problem> {
        let found = self.sensors().find(|kind| kind.name == name);
        found.ok_or_else(|| unknown(name, self.sensors().map(|kind| kind.name)))
    }

    /// Those of the brain that runs files like this one, if there is such a brain.
    pub fn rules_for_file(&self, name: &str) -> Option<&'static FileRules> {
        self.brains().filter_map(|kind| kind.takes.file_rules()).find(|rules| has_extension(name, rules.extension))
    }
}

fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::new(format!("unknown name `{name}`; {}", did_you_mean(name, known)))
}
