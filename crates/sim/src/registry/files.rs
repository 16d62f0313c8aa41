//! The files that a scene's brains run.

use std::collections::{BTreeMap, BTreeSet};

use photovore_files::{Diagnostic, Source};

use super::Registry;
use crate::{
    brains::{Fault, FileRules},
    scene::{Named, Problem, Scene, Slot},
};

impl Registry {
    /// The file of each robot and swarm whose brain runs one.
    pub fn named_files<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = (Slot, &'a str, &'static FileRules)> {
        scene.brains().filter_map(|(slot, brain)| self.file_of(brain).map(|(name, rules)| (slot, name, rules)))
    }

    pub(super) fn file_of<'a>(&self, brain: &'a Named) -> Option<(&'a str, &'static FileRules)> {
        Some((brain.text()?, self.brain(brain.name()).ok()?.takes.file_rules()?))
    }

    /// Each file that a brain runs, from the start or after an event.
    fn files_in_use<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = (&'a str, &'a str, &'static FileRules)> {
        let later = self.files_named_by_events(scene);
        let mut rules: BTreeMap<String, _> = later.into_iter().map(|(_, name, rules)| (name, rules)).collect();
        let at_first: BTreeMap<&str, _> = self.named_files(scene).map(|(_, name, rules)| (name, rules)).collect();
        rules.extend(at_first.into_iter().map(|(name, rules)| (name.to_owned(), rules)));
        scene.files.iter().filter_map(move |(name, text)| Some((name.as_str(), &**text, *rules.get(name)?)))
    }

    /// All that the scene's files can log, known before it runs.
    pub fn log_names(&self, scene: &Scene) -> BTreeSet<String> {
        self.files_in_use(scene).flat_map(|(_, text, rules)| (rules.names)(text).logs).collect()
    }

    pub(super) fn check_file_sizes(&self, scene: &Scene) -> Result<(), Problem> {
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
        fault.map_or(Ok(()), |fault| Err(located(fault, file)))
    }

    /// Refuses a scene with a file that can't run, or that reads a sensor or a parameter which its robot lacks.
    ///
    /// `title` gives what a message calls a file.
    pub fn check_files(&self, scene: &Scene, title: impl Fn(&str) -> String) -> Result<(), Diagnostic> {
        let mut files = BTreeMap::new();
        for (name, text, rules) in self.files_in_use(scene) {
            let file = Source::new(title(name), text);
            self.check_file(&file)?;
            files.insert(name, (file, (rules.names)(text)));
        }
        for (slot, name, _) in self.named_files(scene) {
            let (Some((file, names)), Some(design)) = (files.get(name), scene.design(slot)) else { continue };
            names.check(&self.mounts(&design).unwrap_or_default(), &design.params).map_err(|fault| {
                let cause = Problem::new(fault.cause).within_slot(slot).to_string();
                located(Fault { cause, ..fault }, file)
            })?;
        }
        Ok(())
    }
}

fn located(Fault { line, column, cause }: Fault, file: &Source) -> Diagnostic {
    let at = line.map_or(0, |line| file.offset(line, column));
    file.error(at..at, cause)
}
