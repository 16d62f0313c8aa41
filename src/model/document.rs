//! The scene as a file: what was saved, what wasn't, and the draft that keeps that safe.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use photovore_files::{Diagnostic, has_extension};
use photovore_sim::{
    Run,
    scene::{Folder, Override, Scene, built_in, limits},
};

use crate::platform::Platform;

/// How often the draft is written and the files are looked at.
const TENDING_INTERVAL: Duration = Duration::from_millis(500);

pub struct Document {
    /// The scene file that Save writes.
    path: Option<PathBuf>,
    /// From the command line. They apply again on a reload.
    overrides: Vec<Override>,
    /// Files beside the scene, as they were read.
    linked: BTreeMap<String, Arc<str>>,
    stamps: Vec<Option<u128>>,
    saved: Option<Arc<Scene>>,
    /// With every edit, wherever the run has been rewound to.
    latest: Arc<Scene>,
    is_unsaved: bool,
    /// Its id, and the scene in it.
    draft: Option<(String, Arc<Scene>)>,
    untended: Duration,
}

impl Document {
    pub(super) fn new(scene: Arc<Scene>, linked: BTreeMap<String, Arc<str>>) -> Self {
        let (saved, untended) = (Some(scene.clone()), Duration::ZERO);
        Self {
            path: None,
            overrides: Vec::new(),
            linked,
            stamps: Vec::new(),
            saved,
            latest: scene,
            is_unsaved: false,
            draft: None,
            untended,
        }
    }

    pub fn latest(&self) -> &Arc<Scene> {
        &self.latest
    }

    pub(super) fn set_latest(&mut self, scene: &Arc<Scene>) {
        if !Arc::ptr_eq(&self.latest, scene) {
            self.latest = scene.clone();
            self.is_unsaved = self.saved.as_ref() != Some(scene);
        }
    }

    /// The edits that a saved run brings with it are in its file already.
    pub(super) fn follow_run(&mut self, scene: &Arc<Scene>) {
        if !self.is_unsaved {
            self.saved = Some(scene.clone());
        }
        self.set_latest(scene);
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn title(&self) -> String {
        let file_name = self.path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
        let name =
            if self.latest.name.is_empty() { file_name.as_deref().unwrap_or("Untitled") } else { &self.latest.name };
        name.chars().map(|c| if c.is_control() { ' ' } else { c }).take(60).collect()
    }

    /// The title as a file's name, without an extension.
    pub fn file_stem(&self) -> String {
        let title = self.title().to_lowercase();
        let words: Vec<&str> = title
            .trim_end_matches(".ron")
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() { "scene".into() } else { words.join("-").chars().take(40).collect() }
    }

    pub fn is_own_draft(&self, id: &str) -> bool {
        self.draft.as_ref().is_some_and(|(own, _)| own == id)
    }

    /// Where Save writes without asking. What `--set` changed was meant for one run, and must not slip into the file.
    pub(super) fn path_to_save(&self) -> Option<PathBuf> {
        self.path.clone().filter(|_| self.overrides.is_empty())
    }

    pub(super) fn is_saved_as(&self, scene: &Arc<Scene>) -> bool {
        self.saved.as_ref() == Some(scene)
    }

    /// Makes `path` the file that Save writes and that is watched for changes, if it is a scene file.
    pub(super) fn adopt_path(&mut self, platform: &dyn Platform, path: &Path, overrides: Vec<Override>) {
        if !has_extension(path, Run::EXTENSION) && platform.stamp(path).is_some() {
            (self.path, self.overrides) = (Some(path.to_owned()), overrides);
            self.stamps = self.read_stamps(platform);
        }
    }

    pub(super) fn save_to(&mut self, platform: &mut dyn Platform, path: &Path) -> Result<(), Diagnostic> {
        let mut scene = Scene::clone(&self.latest);
        // A file beside the scene stays a file of its own, unless it was edited here or the scene moves away.
        let mut linked = self.linked.clone();
        let stays = self.path.as_deref().map(Folder::of) == Some(Folder::of(path));
        linked.retain(|name, text| stays && scene.files.get(name) == Some(text) && !name.starts_with(built_in::PREFIX));
        scene.files.retain(|name, _| !linked.contains_key(name));
        let text = scene.to_ron();
        limits::SCENE.check(&path.display().to_string(), text.len())?;
        platform.write(path, text.as_bytes())?;

        (self.saved, self.is_unsaved, self.linked) = (Some(self.latest.clone()), false, linked);
        self.adopt_path(platform, path, Vec::new());
        Ok(())
    }

    /// For a document that has just been read from this draft, and so is in no file.
    pub(super) fn adopt_draft(&mut self, id: &str) {
        (self.saved, self.is_unsaved, self.draft) = (None, true, Some((id.into(), self.latest.clone())));
    }

    /// Brings the draft up to date.
    pub(super) fn keep_draft(&mut self, platform: &mut dyn Platform) -> Result<(), Diagnostic> {
        let draft = self.draft.take();
        if !self.is_unsaved {
            return draft.map_or(Ok(()), |(id, _)| platform.keep_draft(&id, None));
        }
        let is_current = draft.as_ref().is_some_and(|(_, scene)| Arc::ptr_eq(scene, &self.latest));
        let new_id = || format!("{}-{:08x}", self.file_stem(), RandomState::new().hash_one(()) as u32);
        let id = draft.map_or_else(new_id, |(id, _)| id);
        let kept = if is_current { Ok(()) } else { platform.keep_draft(&id, Some(&self.latest.to_ron())) };
        self.draft = Some((id, self.latest.clone()));
        kept
    }

    /// Leaves the draft as it is now. What follows gets another.
    pub(super) fn leave_draft(&mut self) {
        self.draft = None;
    }

    /// Whether it is time to write the draft and look at the files.
    pub(super) fn is_due_for_tending(&mut self, elapsed: Duration, is_busy: bool) -> bool {
        self.untended += elapsed;
        let is_due = self.untended >= TENDING_INTERVAL && !is_busy;
        if is_due {
            self.untended = Duration::ZERO;
        }
        is_due
    }

    /// How to read it again, once for each change to its file or to one beside it. A file that has gone is no change.
    pub(super) fn take_outside_change(&mut self, platform: &dyn Platform) -> Option<(PathBuf, Vec<Override>)> {
        let stamps = self.read_stamps(platform);
        let path = self.path.clone().filter(|_| stamps != self.stamps && stamps.last() != Some(&None))?;
        self.stamps = stamps;
        Some((path, self.overrides.clone()))
    }

    fn read_stamps(&self, platform: &dyn Platform) -> Vec<Option<u128>> {
        let Some(path) = &self.path else { return Vec::new() };
        let beside = self.linked.keys().map(|name| path.with_file_name(name));
        beside.chain([path.clone()]).map(|path| platform.stamp(&path)).collect()
    }
}

/// A draft's id is its scene's file stem and a random tag.
pub fn draft_title(id: &str) -> String {
    id.rsplit_once('-').map_or(id, |(stem, _)| stem).replace('-', " ")
}
