//! Commands that read and write files.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use photovore_files::Diagnostic;
use photovore_sim::{
    Input, Run,
    scene::{Design, Edit, Scene, limits},
};

use super::{
    Command, Dialog, FileTask, Filmed, Model, Opening, Refusal, Risk, Typing,
    document::{OutsideChanges, SaveFailure},
    draft_title, opening,
};
use crate::platform::FileChoice;

/// How often the files are looked at, and training is put in the draft. An edit goes there at once.
const TENDING_INTERVAL: Duration = Duration::from_millis(500);

pub enum FileCommand {
    Open(Box<Opening>),
    /// A scene file or a saved run.
    OpenPath(PathBuf),
    OpenScene(Arc<Scene>),
    OpenLink(String),
    RestoreDraft(String),
    DiscardDraft(String),
    Save,
    SaveRun,
    /// That of the selected robot.
    ExportFirmware,
    /// Asks the user for a file, and then does this with it.
    Ask(FileTask),
    /// Accepts the loss that a [`Dialog::Question`] tells of.
    GoAhead,
    /// The file gets the frames so far.
    StopRecording,
    /// Asks first, if unsaved work would be lost. See [`Model::has_quit`].
    Quit,
}

impl Command for FileCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        match self {
            Self::Open(opening) => opening::open(model, *opening),
            Self::OpenPath(path) => opening::open_path(model, &path),
            Self::OpenScene(scene) => opening::open_scene(model, scene),
            Self::OpenLink(text) => opening::open_link(model, &text),
            Self::RestoreDraft(id) => opening::restore_draft(model, &id),
            Self::DiscardDraft(id) => {
                model.discard_draft(id.clone())?;
                model.messages.offer_undo(format!("Discarded “{}”.", draft_title(&id)));
            }
            Self::Save => match model.document.file.path_to_save() {
                Some(path) => save_scene(model, path, OutsideChanges::Spare),
                None => ask(model, FileTask::SaveScene),
            },
            Self::SaveRun => save_run(model),
            Self::ExportFirmware => export_firmware(model),
            Self::Ask(task) => ask(model, task),
            Self::GoAhead => match model.take_risk() {
                Some(Risk::Open(opening)) => opening::open_anyway(model, *opening),
                Some(Risk::Overwrite { scene, .. }) => save_scene(model, scene, OutsideChanges::Overwrite),
                Some(Risk::Quit) => model.has_quit = true,
                None => {}
            },
            Self::StopRecording => model.recording.stop(),
            Self::Quit => {
                model.keep_draft();
                match model.document.draft_failure() {
                    Some(_) => model.ask(Risk::Quit),
                    None => model.has_quit = true,
                }
            }
        }
        Ok(())
    }
}

/// What is done about files in each frame, with no command.
pub(super) fn tend(model: &mut Model, elapsed: Duration) {
    match model.platform.answer().and_then(|choice| Some((model.file_task.take()?, choice))) {
        Some((task, FileChoice::Chosen(path))) => {
            // The window goes on while a file dialog is open, so something may have been typed meanwhile.
            model.send(Typing::Finish);
            carry_out(model, task, &path);
        }
        Some((_, FileChoice::Failed(reason))) => model.messages.fail("No file was chosen", reason),
        Some((_, FileChoice::Cancelled)) | None => {}
    }
    model.untended += elapsed;
    let (is_rested, is_due) = (model.document.draft.rest(elapsed), model.untended >= TENDING_INTERVAL);
    if model.is_pointer_down {
        return;
    }
    if is_rested && (is_due || model.is_draft_behind()) {
        model.keep_draft();
    }
    if is_due {
        model.untended = Duration::ZERO;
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

fn save_scene(model: &mut Model, path: PathBuf, outside: OutsideChanges) {
    match model.document.save_to(&mut *model.platform, &path, outside) {
        Ok(()) => {
            let training = if model.document.work().is_trained() { ", with the training" } else { "" };
            model.messages.tell(format!("Saved {}{training}", path.display()));
        }
        Err(SaveFailure::ChangedOutside(changed)) => model.ask(Risk::Overwrite { scene: path, changed }),
        Err(SaveFailure::Unwritten(error)) => model.messages.fail("The scene was not saved", error),
    }
    model.keep_draft();
}

fn export_firmware(model: &mut Model) {
    const REFUSED: &str = "This firmware can't be made";
    // As it is written, whatever events have done to it since.
    let design = model.selected_robot().and_then(|robot| model.scene().design(robot.origin().slot()));
    let firmware =
        |design: Design| Some((model.registry().brain(design.brain.name()).ok()?.firmware?, design.program.settings()));
    let Some((program, settings)) = &design.and_then(firmware) else {
        return model.messages.fail(REFUSED, "Select a robot whose brain runs on the chip.");
    };
    if model.is_before_an_edit() {
        let cause = "The run is rewound to before one of your edits, so this robot may not have its latest \
                     settings. Press Reset, or go to the end of the timeline.";
        return model.messages.fail(REFUSED, cause);
    }
    let (name, about) = (photovore_image::file_name(*program, settings), photovore_image::describe(*program, settings));
    match photovore_image::hex(*program, settings) {
        Ok(hex) => ask(model, FileTask::Firmware { name, hex, about }),
        Err(error) => model.messages.fail(REFUSED, error),
    }
}

fn carry_out(model: &mut Model, task: FileTask, path: &Path) {
    let inputs = model.document.inputs();
    let saved = match task {
        FileTask::Open => return opening::open_path(model, path),
        FileTask::Record(options) => {
            // It may have been opened again meanwhile, and would be in the picture.
            model.messages.dialog = None;
            let Model { playback, transport, servers, viewpoint, platform, .. } = model;
            let filmed = &mut Filmed { playback, transport, servers, viewpoint };
            let started = model.recording.start(options, path, &inputs, &mut **platform, filmed);
            return started.unwrap_or_else(|error| model.messages.fail("Nothing was recorded", error));
        }
        FileTask::LoadLearned(learner) => {
            return load_learned(model, &learner, path)
                .unwrap_or_else(|error| model.messages.fail("This state can't be loaded", error));
        }
        FileTask::SaveScene => return save_scene(model, path.to_owned(), OutsideChanges::Spare),
        FileTask::SaveLearned(learner) => save_learned(model, &learner, path),
        FileTask::Export { contents, .. } => model.platform.write(path, &contents, &inputs),
        FileTask::Firmware { hex, about, .. } => model.platform.write(path, hex.as_bytes(), &inputs).map(|()| {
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
    let loaded = model.setting_run_aside(|model| model.send_to_run(Input::Edits(edits)).map(drop));
    loaded.map_err(|problem| Diagnostic::new(path.display(), problem.to_string()))?;
    model.messages.tell(format!("Loaded {}", path.display()));
    Ok(())
}

/// Replaces a file only if it holds state of the same configuration.
fn save_learned(model: &mut Model, learner: &str, path: &Path) -> Result<(), Diagnostic> {
    if model.platform.stamp(path).is_some() {
        read_learned(model, learner, path)?;
    }
    let state = model.simulation().learners()[learner_index(model, learner, path)?].context.save();
    model.platform.update(path, state.as_bytes())
}
