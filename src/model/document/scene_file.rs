//! The text and the files that a scene came from, and saving into them.

use std::path::{Path, PathBuf};

use photovore_files::{Diagnostic, Source};
use photovore_sim::scene::{Override, Scene, built_in, limits};

use super::work::Texts;
use crate::platform::Platform;

#[derive(Default)]
pub struct SceneFile {
    /// As it was last read or written. With a path, it is watched for changes.
    source: Option<Source>,
    /// The files that it names and doesn't hold, likewise.
    linked: Texts,
    /// From the command line. They apply again on a reload.
    overrides: Vec<Override>,
    stamps: Vec<Option<u128>>,
}

/// What Save does about a file that another program has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutsideChanges {
    Spare,
    Overwrite,
}

pub enum SaveFailure {
    /// Nothing was written.
    ChangedOutside(PathBuf),
    Unwritten(Diagnostic),
}

impl From<Diagnostic> for SaveFailure {
    fn from(error: Diagnostic) -> Self {
        Self::Unwritten(error)
    }
}

impl SceneFile {
    pub fn new(source: Source, linked: Texts, overrides: Vec<Override>) -> Self {
        Self { source: Some(source), linked, overrides, stamps: Vec::new() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref()?.path.as_deref()
    }

    /// Where Save writes without asking. What `--set` changed was meant for one run, and must not slip into the file.
    pub fn path_to_save(&self) -> Option<PathBuf> {
        self.path().filter(|_| self.overrides.is_empty()).map(Path::to_owned)
    }

    /// The files beside it, and then its own.
    pub fn paths(&self) -> Vec<PathBuf> {
        let Some(path) = self.path() else { return Vec::new() };
        let beside = self.linked.keys().filter(|name| !name.starts_with(built_in::PREFIX));
        beside.map(|name| path.with_file_name(name)).chain([path.to_owned()]).collect()
    }

    pub fn size_bytes(&self) -> usize {
        self.source.as_ref().map_or(0, |source| source.text.len())
    }

    /// With this file's comments and layout.
    pub fn text_of(&self, scene: &Scene) -> String {
        self.source.as_ref().map_or_else(|| scene.to_ron(), |source| scene.to_ron_like(&source.text))
    }

    /// From now on, a change to the files counts as made outside. A pipe or a download can't be looked at again.
    pub fn watch(&mut self, platform: &dyn Platform) {
        if let Some(source) = &mut self.source {
            source.path.take_if(|path| platform.stamp(path).is_none());
        }
        self.stamps = self.paths().iter().map(|path| platform.stamp(path)).collect();
    }

    /// How to read it again, once for each change to its file or to one beside it. A file that has gone is no change.
    pub fn take_outside_change(&mut self, platform: &dyn Platform) -> Option<(PathBuf, Vec<Override>)> {
        let stamps: Vec<_> = self.paths().iter().map(|path| platform.stamp(path)).collect();
        let path = self.path().filter(|_| stamps != self.stamps && stamps.last() != Some(&None))?.to_owned();
        self.stamps = stamps;
        Some((path, self.overrides.clone()))
    }

    /// A file beside the scene stays a file of its own, unless the scene moves to another folder.
    pub fn save(
        &mut self,
        platform: &mut dyn Platform,
        mut scene: Scene,
        path: &Path,
        outside: OutsideChanges,
    ) -> Result<(), SaveFailure> {
        let (here, there) = (self.path().map(|own| platform.locate(own)), platform.locate(path));
        let stays = here.as_ref().is_some_and(|here| here.parent() == there.parent());
        let is_own_file = here == Some(there);

        let mut linked = self.linked.clone();
        linked.retain(|name, text| match name.starts_with(built_in::PREFIX) {
            true => scene.files.get(name) == Some(text),
            false => stays,
        });
        let mut beside: Texts = scene.files.extract_if(.., |name, _| linked.contains_key(name)).collect();
        beside.retain(|name, text| linked[name] != *text);
        let text = self.text_of(&scene);
        scene.check_file_size(&path.display().to_string(), text.len())?;

        let mut updates: Vec<(PathBuf, &str, &str)> =
            beside.iter().map(|(name, text)| (path.with_file_name(name), &*linked[name], &**text)).collect();
        updates.extend(self.source.as_ref().filter(|_| is_own_file).map(|own| (path.into(), &*own.text, &*text)));
        let writes = needed_writes(platform, updates, outside)?;
        let mut source = self.source.clone().unwrap_or_else(|| Source::new("", ""));
        if !is_own_file {
            platform.write(path, &source.encode(&text), &self.paths())?;
        }
        writes.iter().try_for_each(|(path, bytes)| platform.update(path, bytes))?;

        (source.text, source.path) = (text, Some(path.to_owned()));
        linked.extend(beside);
        *self = Self::new(source, linked, Vec::new());
        self.watch(platform);
        Ok(())
    }
}

/// Each update is a file, its text when it was read, and its new text. A file keeps its encoding.
fn needed_writes(
    platform: &dyn Platform,
    updates: Vec<(PathBuf, &str, &str)>,
    outside: OutsideChanges,
) -> Result<Vec<(PathBuf, Vec<u8>)>, SaveFailure> {
    let mut writes = Vec::new();
    for (path, known, text) in updates {
        let found = platform.read(&path, limits::SCENE).ok().map(|(source, _)| source);
        let holds = |text: &str| found.as_ref().is_some_and(|found| found.text == text);
        if holds(text) {
            continue;
        } else if outside == OutsideChanges::Spare && !holds(known) && platform.stamp(&path).is_some() {
            return Err(SaveFailure::ChangedOutside(path));
        }
        writes.push((path, found.map_or_else(|| text.into(), |found| found.encode(text))));
    }
    Ok(writes)
}
