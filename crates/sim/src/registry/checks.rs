//! Whether a scene's brains and sensors exist, and have what they need.

use std::collections::{BTreeMap, BTreeSet};

use photovore_files::{Diagnostic, Source};

use super::Registry;
use crate::{
    brains::{BrainKind, Fault, FileRules, Takes},
    learners::SharedLearners,
    scene::{Hardware, ItemKind, Named, Problem, Scene, SensorEntry, Slot, limits},
};

impl Registry {
    /// The part of a scene's validity that `Scene::validate` can't judge.
    pub fn check(&self, scene: &Scene) -> Result<(), Problem> {
        for (index, robot) in scene.robots.iter().enumerate() {
            self.check_robot(scene, &robot.brain, &robot.sensors, &robot.hardware)
                .map_err(|problem| problem.within_slot(ItemKind::Robot.at(index)))?;
        }
        for (index, swarm) in scene.swarms.iter().enumerate() {
            self.check_robot(scene, &swarm.brain, &swarm.sensors, &swarm.hardware)
                .map_err(|problem| problem.within_slot(ItemKind::Swarm.at(index)))?;
        }
        self.check_file_sizes(scene)
    }

    fn check_robot(
        &self,
        scene: &Scene,
        brain: &Named,
        sensors: &[SensorEntry],
        hardware: &Hardware,
    ) -> Result<(), Problem> {
        let kind = self.brain(brain.name()).map_err(|problem| problem.within("brain"))?;
        kind.takes.check(brain, scene).map_err(|problem| problem.within("brain"))?;
        if sensors.is_empty() {
            return Ok(());
        }
        self.check_sensors(scene, sensors, kind, hardware).map_err(|problem| problem.within("sensors"))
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
            self.sensor(kind.name()).map_err(|problem| here(problem, "kind"))?;
            Takes::Nothing.check(kind, scene).map_err(|problem| here(problem, "kind"))?;
            if sensors[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(here(Problem::new(format!("there is already a sensor named `{name}`")), "name"));
            }
        }
        Ok(())
    }

    fn check_file_sizes(&self, scene: &Scene) -> Result<(), Problem> {
        let (mut counted, mut bytes_by_extension) = (BTreeSet::new(), BTreeMap::new());
        for (slot, name, rules) in self.named_files(scene) {
            if counted.insert(name) {
                let bytes = bytes_by_extension.entry(rules.extension).or_insert(0);
                *bytes += scene.files.get(name).map_or(0, |text| text.len());
                (rules.check_total_bytes)(*bytes)
                    .map_err(|cause| Problem::new(cause).within("brain").within_slot(slot))?;
            }
        }
        Ok(())
    }

    /// Refuses a brain's file that has a fault which shows before it runs. Its name says which brain's it is.
    pub fn check_file(&self, file: &Source) -> Result<(), Diagnostic> {
        let fault = self.rules_for_file(&file.name).and_then(|rules| (rules.find_fault)(&file.text));
        fault.map_or(Ok(()), |Fault { line, column, cause }| {
            let at = line.map_or(0, |line| file.offset(line, column));
            Err(file.error(at..at, cause))
        })
    }

    /// The file of each robot and swarm whose brain runs one.
    pub fn named_files<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = (Slot, &'a str, &'static FileRules)> {
        scene
            .brains()
            .filter_map(|(slot, brain)| Some((slot, brain.text()?, self.brain(brain.name()).ok()?.takes.file_rules()?)))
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
