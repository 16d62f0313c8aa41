//! The files that a scene's brains run.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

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

    pub(crate) fn file_of<'a>(&self, brain: &'a Named) -> Option<(&'a str, &'static FileRules)> {
        Some((brain.text()?, self.brain(brain.name()).ok()?.takes.file_rules()?))
    }

    /// All that the scene's files can log, from the start or after an event. It is known before the scene runs.
    pub fn log_names(&self, scene: &Scene) -> BTreeSet<String> {
        let later = scene.designs_after_events();
        let brains = scene.brains().map(|(_, brain)| brain).chain(later.iter().map(|(_, design)| &design.brain));
        let files: BTreeMap<&str, _> = brains.filter_map(|brain| self.file_of(brain)).collect();
        let texts = files.into_iter().filter_map(|(name, rules)| Some((scene.files.get(name)?, rules)));
        texts.flat_map(|(text, rules)| (rules.names)(text).logs).collect()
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
        let at_first = self.named_files(scene).filter_map(|(slot, ..)| Some((slot, scene.design(slot)?)));
        let mut checked = BTreeMap::new();
        for (slot, design) in at_first.chain(scene.designs_after_events()) {
            let Some((name, rules)) = self.file_of(&design.brain) else { continue };
            let Some((name, text)) = scene.files.get_key_value(name) else { continue };
            let (file, names) = match checked.entry(name) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let file = Source::new(title(name), &**text);
                    self.check_file(&file)?;
                    place.insert((file, (rules.names)(text)))
                }
            };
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
