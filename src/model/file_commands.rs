//! Commands that read and write files.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use photovore_brain::Settings;
use photovore_files::Diagnostic;
use photovore_image::Program;
use photovore_sim::{
    Input, Run,
    history::Opened,
    scene::{Edit, Override, Problem, Scene, limits},
};

use super::{Command, Dialog, FileTask, Filmed, Model, Refusal, opening};
use crate::platform::FileChoice;

pub enum FileCommand {
    Open(Box<Opened>),
    /// A scene file or a saved run.
    OpenPath(PathBuf),
    OpenScene(Arc<Scene>),
    OpenLink(String),
    /// Says where the open scene came from, and what the command line changed in it.
    AdoptPath(PathBuf, Vec<Override>),
    RestoreDraft(String),
    DiscardDraft(String),
    /// Brings the draft up to date. Send it before the program ends.
    KeepDraft,
    Save,
    SaveRun,
    ExportFirmware(Program, Settings),
    /// Asks the user for a file, and then does this with it.
    Ask(FileTask),
    /// The file gets the frames so far.
    StopRecording,
}

impl Command for FileCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        match self {
            Self::Open(opened) => opening::open(model, *opened),
            Self::OpenPath(path) => opening::open_path(model, &path),
            Self::OpenScene(scene) => opening::open_scene(model, scene),
            Self::OpenLink(text) => opening::open_link(model, &text),
            Self::AdoptPath(path, overrides) => model.document.adopt_path(&*model.platform, &path, overrides),
            Self::RestoreDraft(id) => opening::restore_draft(model, &id),
            Self::DiscardDraft(id) => {
                model.platform.keep_draft(&id, None).map_err(|error| Problem::new(error.to_string()))?;
            }
            Self::KeepDraft => model.keep_draft(),
            Self::Save => match model.document.path_to_save() {
                Some(path) => carry_out(model, FileTask::SaveScene, &path),
                None => ask(model, FileTask::SaveScene),
            },
            Self::SaveRun => save_run(model),
            Self::ExportFirmware(program, settings) => export_firmware(model, program, &settings),
            Self::Ask(task) => ask(model, task),
            Self::StopRecording => model.recording.stop(),
        }
        Ok(())
    }
}

/// What is done about files in each frame, with no command.
pub(super) fn tend(model: &mut Model, elapsed: Duration) {
    match model.platform.answer().and_then(|choice| Some((model.file_task.take()?, choice))) {
        Some((task, FileChoice::Chosen(path))) => carry_out(model, task, &path),
        Some((_, FileChoice::Failed(reason))) => model.messages.fail("No file was chosen", reason),
        Some((_, FileChoice::Cancelled)) | None => {}
    }
    if model.document.is_due_for_tending(elapsed, model.is_pointer_down) {
        model.keep_draft();
        opening::reload_if_changed(model);
    }
}

fn ask(model: &mut Model, task: FileTask) {
    if model.file_task.is_some() {
        return model.messages.warn("A file dialog is already open.");
    }
    model.platform.ask(task.request(&model.document.file_stem()));
    model.file_task = Some(task);
}

fn save_run(model: &mut Model) {
    let name = format!("{}.{}", model.document.file_stem(), Run::EXTENSION);
    match model.playback.to_run().to_file_text(&name) {
        Ok(text) => ask(model, FileTask::Export { name, contents: text.into() }),
        Err(error) => model.messages.fail("This run can't be saved", error),
    }
}

fn export_firmware(model: &mut Model, program: Program, settings: &Settings) {
    const REFUSED: &str = "This firmware can't be made";
    if model.is_before_an_edit() {
        let cause = "The run is rewound to before one of your edits, so this robot may not have its latest \
                     settings. Press Reset, or go to the end of the timeline.";
        return model.messages.fail(REFUSED, cause);
    }
    let (name, about) = (format!("{}.hex", program.name()), photovore_image::describe(program, settings));
    match photovore_image::hex(program, settings) {
        Ok(hex) => ask(model, FileTask::Firmware { name, hex, about }),
        Err(error) => model.messages.fail(REFUSED, error),
    }
}

fn carry_out(model: &mut Model, task: FileTask, path: &Path) {
    let saved = match task {
        FileTask::Open => return opening::open_path(model, path),
        FileTask::Record(options) => {
            // It may have been opened again meanwhile, and would be in the picture.
            model.messages.dialog = None;
            let Model { playback, transport, servers, viewpoint, platform, .. } = model;
            let filmed = &mut Filmed { playback, transport, servers, viewpoint };
            let started = model.recording.start(options, path, &mut **platform, filmed);
            return started.unwrap_or_else(|error| model.messages.fail("Nothing was recorded", error));
        }
        FileTask::LoadLearned(learner) => {
            return load_learned(model, &learner, path)
                .unwrap_or_else(|error| model.messages.fail("This state can't be loaded", error));
        }
        FileTask::SaveScene => model.document.save_to(&mut *model.platform, path).map(|()| model.keep_draft()),
        FileTask::SaveLearned(learner) => save_learned(model, &learner, path),
        FileTask::Export { contents, .. } => model.platform.write(path, &contents),
        FileTask::Firmware { hex, about, .. } => model.platform.write(path, hex.as_bytes()).map(|()| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            model.messages.dialog = Some(Dialog::Message {
                title: format!("Saved {name}"),
                detail: format!("{about}\n\n{}", photovore_image::flashing_steps(&name)),
            });
        }),
    };
    match saved {
        Ok(()) => model.messages.tell(format!("Saved {}", path.display())),
        Err(error) => model.messages.fail("Nothing was saved", error),
    }
}

/// The edits that would give the learner the state in the file.
fn read_learned(model: &Model, learner: &str, path: &Path) -> Result<Vec<Edit>, Diagnostic> {
    let index = learner_index(model, learner, path)?;
    model.scene().learned_state_edits(index, &model.platform.read(path, limits::LEARNED_STATE)?.0)
}

fn learner_index(model: &Model, learner: &str, path: &Path) -> Result<usize, Diagnostic> {
    model
        .scene()
        .learner_named(learner)
        .map(|(index, _)| index)
        .map_err(|problem| Diagnostic::new(path.display(), problem.cause))
}

fn load_learned(model: &mut Model, learner: &str, path: &Path) -> Result<(), Diagnostic> {
    let edits = read_learned(model, learner, path)?;
    if model.send(Input::Edits(edits)) {
        model.messages.tell(format!("Loaded {}", path.display()));
    }
    Ok(())
}

/// Replaces a file only if it holds state of the same configuration.
fn save_learned(model: &mut Model, learner: &str, path: &Path) -> Result<(), Diagnostic> {
    if model.platform.stamp(path).is_some() {
        read_learned(model, learner, path)?;
    }
    let state = model.simulation().learners()[learner_index(model, learner, path)?].context.save();
    model.platform.write(path, state.as_bytes())
}
