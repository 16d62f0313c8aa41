//! Things to do with a file, once the user has chosen which.

use std::path::Path;

use photovore_brain::Settings;
use photovore_files::Diagnostic;
use photovore_image::Program;
use photovore_sim::{Run, scene::limits};

use super::Playground;
use crate::ui::{
    dialogs::Dialog,
    platform::{Answer, Question},
};

pub enum Errand {
    Open,
    SaveScene,
    /// A file whose contents are ready, with the name to suggest.
    Export {
        name: String,
        contents: Vec<u8>,
    },
    Firmware {
        name: String,
        hex: String,
        /// What is in it, in words.
        about: String,
    },
    Record {
        name: String,
    },
    /// For the learner of this name.
    LoadLearned(String),
    SaveLearned(String),
}

impl Playground {
    pub fn save(&mut self) {
        // What --seed and --set changed was meant for one run, and must not slip into the file.
        match self.document.path.clone().filter(|_| self.document.overrides.is_empty()) {
            Some(path) => self.carry_out(Errand::SaveScene, &path),
            None => self.start_errand(Errand::SaveScene),
        }
    }

    pub fn save_run(&mut self) {
        let name = format!("{}.{}", self.document.file_stem(), Run::EXTENSION);
        match self.playback.to_run().to_file_text(&name) {
            Ok(text) => self.start_errand(Errand::Export { name, contents: text.into() }),
            Err(error) => self.fail("This run can't be saved", error),
        }
    }

    pub fn export_firmware(&mut self, program: Program, settings: &Settings) {
        const REFUSED: &str = "This firmware can't be made";
        if self.is_before_an_edit() {
            let cause = "The run is rewound to before one of your edits, so this robot may not have its latest \
                         settings. Press Reset, or go to the end of the timeline.";
            return self.fail(REFUSED, cause);
        }
        let (name, about) = (format!("{}.hex", program.name()), photovore_image::describe(program, settings));
        match photovore_image::hex(program, settings) {
            Ok(hex) => self.start_errand(Errand::Firmware { name, hex, about }),
            Err(error) => self.fail(REFUSED, error),
        }
    }

    pub fn start_errand(&mut self, errand: Errand) {
        if self.errand.is_some() {
            return self.warn("A file dialog is already open.");
        }
        let stem = self.document.file_stem();
        self.platform.ask(match &errand {
            Errand::Open => Question::Open { kind: "Scenes and saved runs", extensions: &["ron", Run::EXTENSION] },
            Errand::LoadLearned(_) => Question::Open { kind: "Learned state", extensions: &["json"] },
            Errand::SaveScene => Question::Save { name: format!("{stem}.ron") },
            Errand::SaveLearned(_) => Question::Save { name: format!("{stem}-learned.json") },
            Errand::Export { name, .. } | Errand::Firmware { name, .. } | Errand::Record { name } => {
                Question::Save { name: name.clone() }
            }
        });
        self.errand = Some(errand);
    }

    pub fn is_waiting_for_a_file(&self) -> bool {
        self.errand.is_some()
    }

    pub(super) fn finish_errand(&mut self) {
        match self.platform.answer().and_then(|answer| Some((self.errand.take()?, answer))) {
            Some((errand, Answer::Chosen(path))) => self.carry_out(errand, &path),
            Some((_, Answer::Failed(reason))) => self.fail("No file was chosen", reason),
            Some((_, Answer::Cancelled)) | None => {}
        }
    }

    fn carry_out(&mut self, errand: Errand, path: &Path) {
        let saved = match errand {
            Errand::Open => return self.open_path(path),
            Errand::Record { .. } => return self.start_recording(path),
            Errand::LoadLearned(learner) => {
                return self
                    .load_learned(&learner, path)
                    .unwrap_or_else(|error| self.fail("This state can't be loaded", error));
            }
            Errand::SaveScene => self.save_scene_to(path),
            Errand::SaveLearned(learner) => self.save_learned(&learner, path),
            Errand::Export { contents, .. } => self.platform.write(path, &contents),
            Errand::Firmware { hex, about, .. } => self.platform.write(path, hex.as_bytes()).map(|()| {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                self.dialog = Some(Dialog::Message {
                    title: format!("Saved {name}"),
                    detail: format!("{about}\n\n{}", photovore_image::flashing_steps(&name)),
                });
            }),
        };
        match saved {
            Ok(()) => self.tell(format!("Saved {}", path.display())),
            Err(error) => self.fail("Nothing was saved", error),
        }
    }

    /// The edits that would give the learner the state in the file.
    fn read_learned(&self, learner: &str, path: &Path) -> Result<Vec<photovore_sim::scene::Edit>, Diagnostic> {
        let index = self.learner_index(learner, path)?;
        self.scene().learned_state_edits(index, &self.platform.read(path, limits::LEARNED_STATE)?.0)
    }

    fn learner_index(&self, learner: &str, path: &Path) -> Result<usize, Diagnostic> {
        self.scene()
            .learner_named(learner)
            .map(|(index, _)| index)
            .map_err(|problem| Diagnostic::new(path.display(), problem.cause))
    }

    fn load_learned(&mut self, learner: &str, path: &Path) -> Result<(), Diagnostic> {
        let edits = self.read_learned(learner, path)?;
        if self.edit(edits) {
            self.tell(format!("Loaded {}", path.display()));
        }
        Ok(())
    }

    /// Replaces a file only if it holds state of the same configuration.
    fn save_learned(&mut self, learner: &str, path: &Path) -> Result<(), Diagnostic> {
        if self.platform.stamp(path).is_some() {
            self.read_learned(learner, path)?;
        }
        let state = self.simulation().learners()[self.learner_index(learner, path)?].context.save();
        self.platform.write(path, state.as_bytes())
    }
}
