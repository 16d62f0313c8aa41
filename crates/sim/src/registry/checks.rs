//! Whether a scene's brains and sensors exist, and have what they need.

use super::Registry;
use crate::{
    brains::{BrainKind, Takes},
    learners::SharedLearners,
    scene::{Design, Hardware, Problem, Scene, SensorEntry, Slot, check_script_name, limits},
    sensors::Mount,
};

impl Registry {
    /// The part of a scene's validity that `Scene::validate` can't judge.
    pub fn check(&self, scene: &Scene) -> Result<(), Problem> {
        scene.brains().try_for_each(|(slot, _)| self.check_robot(scene, slot))?;
        self.check_file_sizes(scene)
    }

    /// Passes whatever is not a robot or a swarm.
    pub(super) fn check_robot(&self, scene: &Scene, slot: Slot) -> Result<(), Problem> {
        let Some(Design { brain, sensors, hardware, .. }) = scene.design(slot) else { return Ok(()) };
        let within = |field: &'static str| move |problem: Problem| problem.within(field).within_slot(slot);
        let kind = self.brain(brain.name()).map_err(within("brain"))?;
        kind.takes.check(&brain, scene).map_err(within("brain"))?;
        if sensors.is_empty() {
            return Ok(());
        }
        self.check_sensors(scene, &sensors, kind, &hardware).map_err(within("sensors"))
    }

    fn check_sensors(
        &self,
        scene: &Scene,
        sensors: &[SensorEntry],
        brain: &BrainKind,
        hardware: &Hardware,
    ) -> Result<(), Problem> {
        let needed = (brain.default_sensors)(hardware).len();
        if sensors.len() > limits::SENSORS {
            return Err(Problem::new(format!("this passes the limit of {} sensors on a robot", limits::SENSORS)));
        } else if sensors.len() < needed {
            return Err(Problem::new(format!("`{}` reads {needed} sensors, and this has fewer", brain.name)));
        }
        for (index, SensorEntry { name, kind, .. }) in sensors.iter().enumerate() {
            let here = |problem: Problem, field: &str| problem.within(field).within(index);
            let reader = self.sensor(kind.name()).map_err(|problem| here(problem, "kind"))?.settings;
            reader
                .map_or(Takes::Nothing, Takes::Settings)
                .check(kind, scene)
                .map_err(|problem| here(problem, "kind"))?;
            check_script_name(name).map_err(|problem| here(problem, "name"))?;
            if sensors[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(here(Problem::new(format!("there is already a sensor named `{name}`")), "name"));
            }
        }
        Ok(())
    }

    /// A robot's sensors: those that it lists, or else those that its brain comes with.
    pub fn mounts(&self, design: &Design) -> Result<Vec<Mount>, Problem> {
        match &design.sensors[..] {
            [] => Ok((self.brain(design.brain.name())?.default_sensors)(&design.hardware)),
            listed => listed.iter().map(|entry| Mount::listed(entry, self.sensor(entry.kind.name())?)).collect(),
        }
    }

    /// Whether each learner's XML has the events and actions that its robots need.
    pub(crate) fn check_learners_fit(&self, scene: &Scene, learners: &SharedLearners) -> Result<(), Problem> {
        for (slot, brain) in scene.brains() {
            if let Some(name) = brain.text()
                && let Takes::Learner(rules) = self.brain(brain.name())?.takes
            {
                (rules.check_fit)(learners.config_of(scene, name)?)
                    .map_err(|cause| Problem::new(cause).within("brain").within_slot(slot))?;
            }
        }
        Ok(())
    }
}
