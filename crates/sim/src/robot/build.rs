//! A robot's design, with what follows from it worked out once. The members of a swarm share one.

use std::sync::Arc;

use crate::{
    brains::{BrainConfig, BrainKind, Emblem},
    registry::Registry,
    scene::{Design, Problem, Scene},
    sensors::Mount,
};

#[derive(Clone)]
pub struct Build {
    pub design: Design,
    pub kind: &'static BrainKind,
    pub config: BrainConfig,
    pub sensors: Vec<Mount>,
    /// What plots call robots like this one.
    pub group: String,
    /// The place of its brain's learner in the scene's list.
    pub(crate) learner: Option<usize>,
}

impl Build {
    /// `scene` must have passed the registry's check.
    pub(crate) fn new(registry: &Registry, scene: &Scene, design: Design, swarm_name: &str) -> Result<Self, Problem> {
        let brain = &design.brain;
        let kind = registry.brain(brain.name())?;
        Ok(Self {
            kind,
            config: BrainConfig {
                program: design.program.settings(),
                file: kind.takes.file(brain, scene),
                params: design.params.clone(),
                own_settings: kind.takes.read_settings(brain)?.map(Arc::from),
            },
            sensors: registry.mounts(&design)?,
            group: match swarm_name {
                "" => kind.label_of(brain),
                name => format!("{name}: {}", kind.label_of(brain)),
            },
            learner: kind.takes.learner(brain, scene),
            design,
        })
    }

    /// Whether a brain that ran under `earlier` can carry on under this. A change of its settings is no bar.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        self.kind.is(earlier.kind)
            && self.design.brain.text() == earlier.design.brain.text()
            && self.config.file == earlier.config.file
    }

    /// Whether a brain would find the same sensors and parameters by name.
    pub(crate) fn has_the_names_of(&self, other: &Self) -> bool {
        self.sensors.iter().map(|mount| &mount.name).eq(other.sensors.iter().map(|mount| &mount.name))
            && self.config.params.0.keys().eq(other.config.params.0.keys())
    }

    /// For a robot that another kind of brain has taken over. Unless it lists its sensors, it gets that one's.
    pub(crate) fn with_sensors_for(&self, kind: &BrainKind) -> Self {
        let mut build = self.clone();
        if self.design.sensors.is_empty() {
            build.sensors = (kind.default_sensors)(&self.design.hardware);
        }
        build
    }

    /// What a key to the scene calls it, and how it is drawn.
    pub fn label_and_emblem(&self) -> (&'static str, Emblem) {
        (self.kind.variant)(&self.design.program).unwrap_or((self.kind.label, self.kind.emblem))
    }
}
