//! Putting another run in place of the one that is open. If it can't be read, what is open stays as it is.

use std::{path::Path, sync::Arc};

use photovore_files::{Diagnostic, Source, has_extension};
use photovore_sim::{
    Loaded, Playback, Registry, Run,
    history::Opened,
    scene::{Folder, Override, Problem, Scene, limits, link},
};

use super::{
    Dialog, Document, Model, Risk, Servers,
    document::{SceneFile, Texts, Work},
};

/// A scene or a saved run, read and ready to be shown.
pub struct Opening {
    pub(super) playback: Playback,
    pub(super) document: Document,
    occasion: Occasion,
}

#[derive(PartialEq)]
enum Occasion {
    Chosen,
    /// Its file has changed. The view and the selection stay.
    Reloaded,
    /// From the draft with this id.
    Restored(String),
}

impl Opening {
    /// `name` is a path, a built-in scene or a share link.
    pub fn open(name: &Path, overrides: &[Override], registry: &Registry) -> Result<Self, Diagnostic> {
        let (source, folder) = Opened::source(name)?;
        Self::read(source, &folder, overrides, registry)
    }

    /// It takes what the commands take, and also a script or XML with a mistake, so that it can be mended.
    pub fn read(
        source: Source,
        folder: &Folder,
        overrides: &[Override],
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        if has_extension(&source.name, Run::EXTENSION) {
            let playback = Opened::read(&source, folder, overrides, registry)?.playback;
            return Ok(Self::new(playback, Texts::new(), SceneFile::default()));
        }
        let Loaded { scene, linked, source: changed, .. } = registry.load_unchecked(&source, folder, overrides)?;
        let start = |scene| registry.validate(&scene).and_then(|()| Playback::with_registry(scene, registry.clone()));
        let (playback, unapplied) = Work::unpack(scene, start).map_err(|problem| problem.report(&changed))?;
        Ok(Self::new(playback, unapplied, SceneFile::new(source, linked, overrides.to_vec())))
    }

    /// A draft can't be mended in a text editor, so it opens even if a body in it has no room.
    fn of_draft(id: &str, mut source: Source, registry: &Registry) -> Result<Self, Diagnostic> {
        let start = |scene: Scene| scene.validate().and_then(|()| Playback::with_registry(scene, registry.clone()));
        let unpacked = Work::unpack(Scene::as_written(&source)?, start);
        let (playback, unapplied) = unpacked.map_err(|problem: Problem| problem.report(&source))?;
        source.path = None;
        let document = Document::new(&playback, unapplied, SceneFile::new(source, Texts::new(), Vec::new()));
        Ok(Self { playback, document: document.in_no_file(), occasion: Occasion::Restored(id.into()) })
    }

    fn new(playback: Playback, unapplied: Texts, file: SceneFile) -> Self {
        Self { document: Document::new(&playback, unapplied, file), playback, occasion: Occasion::Chosen }
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }
}

/// Unsaved work goes to a draft. If it can't, this asks first.
pub(super) fn open(model: &mut Model, opening: Opening) {
    model.keep_draft();
    match model.document.draft_failure() {
        Some(_) => model.ask(Risk::Open(Box::new(opening))),
        None => open_anyway(model, opening),
    }
}

pub(super) fn open_anyway(model: &mut Model, Opening { playback, document, occasion }: Opening) {
    model.recording.stop_exporting();
    model.servers = Servers::default();
    model.messages.dialog = None;
    if model.document.is_unsaved() && model.document.draft_failure().is_none() {
        let title = model.document.title();
        model.messages.tell(format!("Your changes to “{title}” are in the gallery, under unsaved work."));
    } else if occasion == Occasion::Reloaded {
        model.messages.tell("The file changed, and was reloaded.");
    } else {
        // A page opens its link just after it has offered a draft, and the offer stands.
        let is_taken_up = matches!(occasion, Occasion::Restored(_));
        model.messages.notice.take_if(|notice| is_taken_up || notice.draft().is_none());
    }
    (model.playback, model.document, model.file_task) = (playback, document, None);
    model.document.file.watch(&*model.platform);
    model.undo.forget_scene();
    model.subjects_shown += 1;
    if occasion != Occasion::Reloaded {
        model.present();
    }
    if let Occasion::Restored(id) = occasion {
        // The draft may be that of a window that is still open, so this one goes on in a copy.
        model.keep_draft();
        if model.document.draft_failure().is_none() {
            model.platform.keep_draft(&id, None).ok();
        }
    }
}

fn open_or_explain(model: &mut Model, title: &str, read: Result<Opening, impl ToString>) {
    match read {
        Ok(opening) => open(model, opening),
        Err(error) => model.messages.fail(title, error),
    }
}

pub(super) fn open_path(model: &mut Model, path: &Path) {
    open_or_explain(model, "This file can't be opened", read(model, path, &[]));
}

pub(super) fn open_scene(model: &mut Model, scene: Arc<Scene>) {
    let started = Playback::with_registry(scene, model.registry().clone());
    let opening = started.map(|playback| Opening::new(playback, Texts::new(), SceneFile::default()));
    open_or_explain(model, "This scene can't be opened", opening);
}

pub(super) fn open_link(model: &mut Model, text: &str) {
    let opening = link::read(text).and_then(|source| Opening::read(source, &Folder::None, &[], model.registry()));
    open_or_explain(model, "This link can't be opened", opening);
}

pub(super) fn restore_draft(model: &mut Model, id: &str) {
    model.keep_draft();
    let opening = model.platform.read_draft(id).and_then(|source| Opening::of_draft(id, source, model.registry()));
    open_or_explain(model, "This work can't be restored", opening);
}

pub(super) fn reload_if_changed(model: &mut Model) {
    let Some((path, overrides)) = model.document.file.take_outside_change(&*model.platform) else { return };
    match read(model, &path, &overrides) {
        // Only its comments or layout are new, and the next Save keeps those.
        Ok(opening) if model.document.is_saved_as(opening.document.work()) => {
            model.document.file = opening.document.file;
            model.document.file.watch(&*model.platform);
            model.messages.dialog.take_if(|dialog| matches!(dialog, Dialog::Message { .. }));
        }
        read => {
            // What can't be taken from a field would not have been kept either way.
            model.finish_typing().ok();
            let opening = read.map(|opening| Opening { occasion: Occasion::Reloaded, ..opening });
            open_or_explain(model, "The file changed, but can't be reloaded", opening);
        }
    }
}

fn read(model: &Model, path: &Path, overrides: &[Override]) -> Result<Opening, Diagnostic> {
    let limit = if has_extension(path, Run::EXTENSION) { Run::LIMIT } else { limits::SCENE };
    let (source, folder) = model.platform.read(path, limit)?;
    Opening::read(source, &folder, overrides, model.registry())
}
