//! The one rule for discarding: each change to the run or to a draft leaves a step that takes it back.

use std::sync::Arc;

use photovore_sim::{
    Input,
    scene::{Edit, Problem},
};

use super::{
    Dialog, Model, Refusal, Selection,
    document::{OwnDraft, Texts},
    undo::{Direction, SetAside, Step},
};

impl Model {
    /// All or none.
    pub(super) fn apply(&mut self, edits: Vec<Edit>) -> Result<(), Refusal> {
        if edits.is_empty() {
            return Ok(());
        }
        let applied = self.apply_with_texts(edits, self.document.unapplied().clone());
        applied.map_err(|problem| Refusal { opening: "That can't be done. ", problem })
    }

    /// Also makes `unapplied` the texts that the run has not taken.
    pub(super) fn apply_with_texts(&mut self, edits: Vec<Edit>, unapplied: Texts) -> Result<(), Problem> {
        if !self.undo.is_in_gesture() {
            self.messages.withdraw_undo();
        }
        let step = self.take_step(Step::Edits(edits, unapplied))?;
        self.undo.record(step);
        Ok(())
    }

    /// Any other input is no part of the scene. It needs a step only if it cuts the run short.
    pub(super) fn send_input(&mut self, input: Input) -> Result<(), Problem> {
        match self.is_live() {
            true => self.send_to_run(input).map(drop),
            false => self.setting_run_aside(|model| model.send_to_run(input).map(drop)),
        }
    }

    /// Whatever `change` does to the run, one undo brings it back as it is now.
    pub(super) fn setting_run_aside(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.messages.withdraw_undo();
        let before = self.run_as_a_step();
        change(self)?;
        self.undo.record(before);
        Ok(())
    }

    pub(super) fn discard_draft(&mut self, id: String) -> Result<(), Problem> {
        let step = self.take_step(Step::Draft { id, text: None })?;
        self.undo.record(step);
        Ok(())
    }

    /// Edits take back only what came last, so they wait while the run is rewound to before that.
    pub(super) fn next_step(&self, direction: Direction) -> Option<&Step> {
        self.undo.next(direction).filter(|step| !matches!(step, Step::Edits(..)) || !self.is_before_an_edit())
    }

    pub(super) fn retrace(&mut self, direction: Direction) -> Result<(), Refusal> {
        let Some(step) = self.next_step(direction).cloned() else { return Ok(()) };
        self.undo.end_gesture();
        let inverse = self.take_step(step);
        let inverse = inverse.map_err(|problem| Refusal { opening: "That can't be done just now. ", problem })?;
        self.undo.note_step(direction, inverse);
        self.messages.withdraw_undo();
        Ok(())
    }

    /// Gives the step that leads back.
    fn take_step(&mut self, step: Step) -> Result<Step, Problem> {
        match step {
            Step::Edits(edits, unapplied) => {
                let is_lossy = !self.is_live() || !self.simulation().learners_erased_by(&edits).is_empty();
                let run = (is_lossy && !edits.is_empty()).then(|| self.run_as_a_step());
                let inverse = if edits.is_empty() { edits } else { self.send_to_run(Input::Edits(edits))? };
                let mut work = self.document.work().clone();
                let unapplied = std::mem::replace(&mut work.unapplied, unapplied);
                self.document.set_work(work);
                Ok(run.unwrap_or(Step::Edits(inverse, unapplied)))
            }
            Step::Run(run) => {
                let inverse = self.run_as_a_step();
                (self.playback, self.past_curves) = ((&run.bookmark).into(), run.past_curves.clone());
                self.document.set_work(run.work.clone());
                self.transport.goal = None;
                self.drop_stale_selection();
                Ok(inverse)
            }
            Step::Draft { id, text } => {
                let is_there = self.platform.has_draft(&id);
                let swapped = is_there.then(|| self.platform.read_draft(&id)).transpose().and_then(|before| {
                    self.platform.keep_draft(&id, text.as_deref())?;
                    Ok(before.map(|source| source.text.into()))
                });
                if let Some(Dialog::Gallery { drafts }) = &mut self.messages.dialog {
                    *drafts = self.platform.drafts();
                }
                Ok(Step::Draft { text: swapped.map_err(|error| Problem::new(error.to_string()))?, id })
            }
        }
    }

    fn run_as_a_step(&self) -> Step {
        let (work, past_curves) = (self.document.work().clone(), self.past_curves.clone());
        Step::Run(Arc::new(SetAside { bookmark: self.playback.bookmark(), work, past_curves }))
    }

    /// Gives the edits that undo it, and records no step.
    pub(super) fn send_to_run(&mut self, input: Input) -> Result<Vec<Edit>, Problem> {
        let (was_live, drops_later_edits) = (self.is_live(), self.is_before_an_edit());
        let edits = if let Input::Edits(edits) = &input { edits.clone() } else { Vec::new() };
        let inverse = self.playback.send(input)?;
        if drops_later_edits {
            // Undo ends with the window, and a draft doesn't.
            self.keep_draft();
            self.document.draft = OwnDraft::default();
        }
        if !was_live {
            self.messages.offer_undo("The run goes on from here, without what came later.");
        }
        self.transport.goal = None;
        self.document.follow_change(&self.playback);
        self.selection = Selection(self.selection.iter().filter_map(|thing| thing.after(&edits)).collect());
        let follow = |origin| edits.iter().try_fold(origin, |origin, edit| edit.follow(origin));
        self.viewpoint.followed = self.viewpoint.followed.and_then(follow);
        self.drop_stale_selection();
        Ok(inverse)
    }
}
