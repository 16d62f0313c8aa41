//! Putting another run in place of the one that is open. If it can't be read, what is open stays as it is.

use std::{path::Path, sync::Arc};

use photovore_files::{Diagnostic, Source, has_extension};
use photovore_sim::{
    Playback, Run,
    history::Opened,
    scene::{Folder, Override, Problem, Scene, limits, link},
};

use super::{Dialog, Document, Model, Servers, Undo};

pub(super) fn open(model: &mut Model, opened: Opened) {
    replace_run(model, opened);
    model.present();
}

pub(super) fn open_path(model: &mut Model, path: &Path) {
    match read(model, path, &[]) {
        Ok(opened) => {
            open(model, opened);
            model.document.adopt_path(&*model.platform, path, Vec::new());
        }
        Err(error) => model.messages.fail("This file can't be opened", error),
    }
}

pub(super) fn open_scene(model: &mut Model, scene: Arc<Scene>) {
    match start(model, scene) {
        Ok(opened) => open(model, opened),
        Err(problem) => model.messages.fail("This scene can't be opened", problem),
    }
}

pub(super) fn open_link(model: &mut Model, text: &str) {
    match link::read(text).and_then(|source| Opened::read(&source, &Folder::None, &[], model.registry())) {
        Ok(opened) => open(model, opened),
        Err(error) => model.messages.fail("This link can't be opened", error),
    }
}

pub(super) fn restore_draft(model: &mut Model, id: &str) {
    model.keep_draft();
    let read = |source: Source| {
        let scene = model.registry().load_draft(&source)?;
        start(model, scene.into()).map_err(|problem| problem.report(&source))
    };
    match model.platform.read_draft(id).and_then(read) {
        Ok(opened) => {
            open(model, opened);
            model.document.adopt_draft(id);
        }
        Err(error) => model.messages.fail("This work can't be restored", error),
    }
}

pub(super) fn reload_if_changed(model: &mut Model) {
    let Some((path, overrides)) = model.document.take_outside_change(&*model.platform) else { return };
    match read(model, &path, &overrides) {
        Ok(opened) if model.document.is_saved_as(opened.playback.simulation().scene()) => {
            model.messages.dialog.take_if(|dialog| matches!(dialog, Dialog::Message { .. }));
        }
        Ok(opened) => {
            replace_run(model, opened);
            model.document.adopt_path(&*model.platform, &path, overrides);
            if model.messages.notice.is_none() {
                model.messages.tell("The file changed, and was reloaded.");
            }
        }
        Err(error) => model.messages.fail("The file changed, but can't be reloaded", error),
    }
}

fn start(model: &Model, scene: Arc<Scene>) -> Result<Opened, Problem> {
    Playback::with_registry(scene, model.registry().clone()).map(Opened::from)
}

fn read(model: &Model, path: &Path, overrides: &[Override]) -> Result<Opened, Diagnostic> {
    let limit = if has_extension(path, Run::EXTENSION) { Run::LIMIT } else { limits::SCENE };
    let (source, folder) = model.platform.read(path, limit)?;
    Opened::read(&source, &folder, overrides, model.registry())
}

fn replace_run(model: &mut Model, Opened { playback, linked, .. }: Opened) {
    model.recording.stop_exporting();
    model.servers = Servers::default();
    model.keep_draft();
    model.messages = Default::default();
    if model.document.is_unsaved() {
        let title = model.document.title();
        model.messages.tell(format!("Your changes to “{title}” are in the gallery, under unsaved work."));
    }
    model.document = Document::new(playback.simulation().scene().clone(), linked);
    (model.playback, model.undo, model.file_task) = (playback, Undo::default(), None);
}
