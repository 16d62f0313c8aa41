//! The one rule for typing: what is on screen counts before any other command does.
//!
//! A field tells the model what it holds as it is typed. That takes effect when the field is left, or sooner if a
//! command comes first. What can't be taken stops that command, with a message.

use std::{sync::Arc, time::Duration};

use photovore_sim::{Input, Simulation, scene::Problem};

use super::{Command, EditCommand, Model, Refusal};

/// A file's text takes effect after this long without a key.
const PAUSE: Duration = Duration::from_millis(700);

pub enum Typing {
    /// A field holds a value that makes this edit.
    Value(EditCommand),
    /// A field holds something that can't be taken, for this reason.
    Mistake(String),
    /// One of the scene's files is being typed over.
    Text { file: String, text: Arc<str> },
    /// The field was left.
    Finish,
    /// A value was given up. A file's text never is.
    Cancel,
    /// Takes a file's unapplied text, even if a learner must start again for it.
    ApplyAnyway { file: String },
}

pub(super) enum Unfinished {
    Value(EditCommand),
    Mistake(String),
    Text { file: String, text: Arc<str>, pause_left: Duration },
}

impl Unfinished {
    fn file(&self) -> Option<&str> {
        let Self::Text { file, .. } = self else { return None };
        Some(file)
    }
}

/// Why a file's text is unapplied.
pub enum Holdup {
    Refused(Problem),
    /// The names of the learners that would lose what they have learned.
    WouldErase(Vec<String>),
}

impl Command for Typing {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let unfinished = match self {
            Self::Value(edit) => Unfinished::Value(edit),
            Self::Mistake(cause) => Unfinished::Mistake(cause),
            Self::Text { file, text } => Unfinished::Text { file, text, pause_left: PAUSE },
            Self::Finish => return Ok(()),
            Self::Cancel => {
                model.unfinished.take_if(|it| it.file().is_none());
                return Ok(());
            }
            Self::ApplyAnyway { file } => {
                let Some(text) = model.document.unapplied().get(&file).cloned() else { return Ok(()) };
                return Ok(model.apply_text(&file, text)?);
            }
        };
        // It takes the place of what was typed before only if that was in the same place.
        if model.unfinished.as_ref().is_some_and(|earlier| earlier.file() != unfinished.file()) {
            model.send(Self::Finish);
        }
        model.unfinished = Some(unfinished);
        Ok(())
    }

    fn is_incidental(&self) -> bool {
        !matches!(self, Self::Finish | Self::ApplyAnyway { .. })
    }
}

impl Model {
    /// One of the scene's files as its editor shows it.
    pub fn text_on_screen(&self, file: &str) -> Option<&Arc<str>> {
        let typed = self.text_being_typed().filter(|(own, _)| *own == file).map(|(_, text)| text);
        typed.or(self.document.unapplied().get(file)).or(self.scene().files.get(file))
    }

    /// None if nothing stands in the way any more. It tries the text on a copy of the world, so keep the answer.
    pub fn holdup(&self, file: &str, text: &Arc<str>) -> Option<Holdup> {
        let edits = self.scene().edits_to_write_file(file, text.clone());
        let erased = self.simulation().learners_erased_by(&edits);
        match Simulation::from(&self.simulation().snapshot()).apply(&Input::Edits(edits)) {
            Err(problem) => Some(Holdup::Refused(problem)),
            Ok(_) => (!erased.is_empty()).then_some(Holdup::WouldErase(erased)),
        }
    }

    pub(super) fn text_being_typed(&self) -> Option<(&str, &Arc<str>)> {
        let Some(Unfinished::Text { file, text, .. }) = &self.unfinished else { return None };
        Some((file, text))
    }

    pub(super) fn finish_typing(&mut self) -> Result<(), Refusal> {
        let Some(unfinished) = self.unfinished.take() else { return Ok(()) };
        let taken = self.take_typed(unfinished);
        self.undo.end_gesture();
        taken
    }

    /// All the pauses in one stay in an editor are one step of undo.
    pub(super) fn take_text_after_a_pause(&mut self, elapsed: Duration) {
        let has_paused = |unfinished: &mut Unfinished| {
            let Unfinished::Text { pause_left, .. } = unfinished else { return false };
            *pause_left = pause_left.saturating_sub(elapsed);
            pause_left.is_zero()
        };
        if let Some(Err(refusal)) = self.unfinished.take_if(has_paused).map(|text| self.take_typed(text)) {
            self.messages.warn(refusal.to_string());
        }
    }

    fn take_typed(&mut self, unfinished: Unfinished) -> Result<(), Refusal> {
        match unfinished {
            Unfinished::Value(edit) => edit.run(self),
            Unfinished::Mistake(cause) => Err(Problem::new(cause).into()),
            Unfinished::Text { file, text, .. } if self.text_on_screen(&file) == Some(&text) => Ok(()),
            // Text that is refused, or that would erase learning, stays unapplied: on screen, and saved with the rest.
            Unfinished::Text { file, text, .. } => {
                let edits = self.scene().edits_to_write_file(&file, text.clone());
                let is_harmless = self.simulation().learners_erased_by(&edits).is_empty();
                if is_harmless && self.apply_text(&file, text.clone()).is_ok() {
                    return Ok(());
                }
                let mut unapplied = self.document.unapplied().clone();
                unapplied.insert(file, text);
                Ok(self.apply_with_texts(Vec::new(), unapplied)?)
            }
        }
    }

    fn apply_text(&mut self, file: &str, text: Arc<str>) -> Result<(), Problem> {
        let mut unapplied = self.document.unapplied().clone();
        unapplied.remove(file);
        let is_new = self.scene().files.get(file) != Some(&text);
        let edits = if is_new { self.scene().edits_to_write_file(file, text) } else { Vec::new() };
        self.apply_with_texts(edits, unapplied)
    }
}
