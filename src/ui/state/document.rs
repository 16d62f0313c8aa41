//! The scene as a file: opening it, saving it, reloading it, and never losing changes that weren't saved.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use photovore_files::{Diagnostic, Source, has_extension};
use photovore_sim::{
    Playback, Run,
    history::Opened,
    scene::{Folder, Override, Scene, limits},
};

use super::{Playground, Undo};
use crate::ui::dialogs::Dialog;

/// How often the draft is written and the files are looked at.
const TENDING_INTERVAL: Duration = Duration::from_millis(500);

pub struct Document {
    /// The scene file that Save writes.
    pub path: Option<PathBuf>,
    /// From the command line. They apply again on a reload.
    pub(super) overrides: Vec<Override>,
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
}

/// A draft's id is its scene's file stem and a random tag.
pub fn draft_title(id: &str) -> String {
    id.rsplit_once('-').map_or(id, |(stem, _)| stem).replace('-', " ")
}

impl Playground {
    /// Opens a scene file or a saved run. If that fails, what is open stays as it is.
    pub fn open_path(&mut self, path: &Path) {
        match self.read_scene(path, &[]) {
            Ok(opened) => {
                self.open(opened);
                self.adopt_path(path, Vec::new());
            }
            Err(error) => self.fail("This file can't be opened", error),
        }
    }

    pub fn open_scene(&mut self, scene: Arc<Scene>) {
        match Playback::with_registry(scene, self.registry().clone()) {
            Ok(playback) => self.open(Opened { playback, linked: BTreeMap::new() }),
            Err(problem) => self.fail("This scene can't be opened", problem),
        }
    }

    pub fn open(&mut self, opened: Opened) {
        self.replace_run(opened);
        self.present();
    }

    fn replace_run(&mut self, Opened { playback, linked }: Opened) {
        self.stop_exporting();
        self.disconnect(|_| false);
        self.keep_draft();
        self.notice = None;
        if self.document.is_unsaved {
            self.tell(format!("Your changes to “{}” are in the gallery, under unsaved work.", self.document.title()));
        }
        self.document = Document::new(playback.simulation().scene().clone(), linked);
        (self.playback, self.undo, self.dialog, self.errand) = (playback, Undo::default(), None, None);
    }

    fn read_scene(&self, path: &Path, overrides: &[Override]) -> Result<Opened, Diagnostic> {
        let (source, folder) =
            self.platform.read(path, if has_extension(path, Run::EXTENSION) { Run::LIMIT } else { limits::SCENE })?;
        Opened::read(&source, &folder, overrides, self.registry())
    }

    /// Makes `path` the file that Save writes and that is watched for changes, if it is a scene file.
    pub fn adopt_path(&mut self, path: &Path, overrides: Vec<Override>) {
        if !has_extension(path, Run::EXTENSION) && self.platform.stamp(path).is_some() {
            (self.document.path, self.document.overrides) = (Some(path.to_owned()), overrides);
            self.document.stamps = self.stamps();
        }
    }

    pub(super) fn save_scene_to(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let mut scene = Scene::clone(&self.document.latest);
        // A file beside the scene stays a file of its own, unless it was edited here or the scene moves away.
        let mut linked = self.document.linked.clone();
        let stays = self.document.path.as_deref().map(Folder::of) == Some(Folder::of(path));
        linked.retain(|name, text| {
            stays && scene.files.get(name) == Some(text) && !name.starts_with(photovore_sim::scene::built_in::PREFIX)
        });
        scene.files.retain(|name, _| !linked.contains_key(name));
        let text = scene.to_ron();
        limits::SCENE.check(&path.display().to_string(), text.len())?;
        self.platform.write(path, text.as_bytes())?;

        (self.document.saved, self.document.is_unsaved, self.document.linked) =
            (Some(self.document.latest.clone()), false, linked);
        self.adopt_path(path, Vec::new());
        self.keep_draft();
        Ok(())
    }

    pub fn restore_draft(&mut self, id: &str) {
        let registry = self.registry().clone();
        let read = |source: Source| {
            let playback = Playback::with_registry(registry.load_draft(&source)?, registry)
                .map_err(|problem| problem.report(&source))?;
            Ok(Opened { playback, linked: BTreeMap::new() })
        };
        self.keep_draft();
        match self.platform.read_draft(id).and_then(read) {
            Ok(opened) => {
                self.open(opened);
                let document = &mut self.document;
                (document.saved, document.is_unsaved, document.draft) =
                    (None, true, Some((id.into(), document.latest.clone())));
            }
            Err(error) => self.fail("This work can't be restored", error),
        }
    }

    /// Brings the draft up to date. Call before the program ends.
    pub fn keep_draft(&mut self) {
        let document = &mut self.document;
        let kept = match document.draft.take() {
            Some((id, _)) if !document.is_unsaved => self.platform.keep_draft(&id, None),
            None if !document.is_unsaved => Ok(()),
            draft => {
                let is_current = draft.as_ref().is_some_and(|(_, scene)| Arc::ptr_eq(scene, &document.latest));
                let tag = || RandomState::new().hash_one(self.playback.tick()) as u32;
                let id = draft.map_or_else(|| format!("{}-{:08x}", document.file_stem(), tag()), |(id, _)| id);
                let kept =
                    if is_current { Ok(()) } else { self.platform.keep_draft(&id, Some(&document.latest.to_ron())) };
                document.draft = Some((id, document.latest.clone()));
                kept
            }
        };
        if let Err(error) = kept {
            self.warn(format!("Unsaved changes can't be kept safe, so save them yourself. {error}"));
        }
    }

    /// Leaves the draft as it is now, and starts another for what follows.
    pub(super) fn set_draft_aside(&mut self) {
        self.keep_draft();
        self.document.draft = None;
    }

    pub(in crate::ui) fn is_own_draft(&self, id: &str) -> bool {
        self.document.draft.as_ref().is_some_and(|(own, _)| own == id)
    }

    fn stamps(&self) -> Vec<Option<u128>> {
        let Some(path) = &self.document.path else { return Vec::new() };
        let beside = self.document.linked.keys().map(|name| path.with_file_name(name));
        beside.chain([path.clone()]).map(|path| self.platform.stamp(&path)).collect()
    }

    pub(super) fn tend_files(&mut self, elapsed: Duration) {
        self.document.untended += elapsed;
        // Writing in the middle of a drag would make it stutter.
        if self.document.untended < TENDING_INTERVAL || self.gesture.0 {
            return;
        }
        self.document.untended = Duration::ZERO;
        self.keep_draft();

        let stamps = self.stamps();
        let Some(path) =
            self.document.path.clone().filter(|_| stamps != self.document.stamps && stamps.last() != Some(&None))
        else {
            return;
        };
        self.document.stamps = stamps;
        let overrides = self.document.overrides.clone();
        match self.read_scene(&path, &overrides) {
            Ok(opened) if Some(opened.playback.simulation().scene()) == self.document.saved.as_ref() => {
                self.dialog.take_if(|dialog| matches!(dialog, Dialog::Message { .. }));
            }
            Ok(opened) => {
                self.replace_run(opened);
                self.adopt_path(&path, overrides);
                if self.notice.is_none() {
                    self.tell("The file changed, and was reloaded.");
                }
            }
            Err(error) => self.fail("The file changed, but can't be reloaded", error),
        }
    }
}
