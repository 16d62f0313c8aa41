//! Undo and redo. Both are ordinary edits to the run, which goes on playing.

use photovore_sim::{Input, scene::Edit};

use super::Playground;

const MOST_STEPS: usize = 1000;

#[derive(Default)]
pub struct Undo {
    /// For each step, the edits that take it back.
    done: Vec<Vec<Edit>>,
    undone: Vec<Vec<Edit>>,
    is_in_gesture: bool,
}

impl Undo {
    pub(super) fn record(&mut self, mut inverse: Vec<Edit>) {
        self.undone.clear();
        if let Some(earlier) = self.done.pop_if(|_| self.is_in_gesture) {
            // A drag replaces the same things at every frame, and only the first "before" matters.
            if earlier.len() >= inverse.len()
                && earlier.iter().zip(&inverse).all(|(earlier, now)| earlier.overwrites(now))
            {
                inverse.clear();
            }
            inverse.extend(earlier);
        }
        self.done.push(inverse);
        self.done.drain(..self.done.len().saturating_sub(MOST_STEPS));
        self.is_in_gesture = true;
    }

    pub(super) fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }
}

impl Playground {
    pub fn can_undo(&self) -> bool {
        !self.undo.done.is_empty() && !self.is_before_an_edit()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.undone.is_empty() && !self.is_before_an_edit()
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            self.take_back(|undo| (&mut undo.done, &mut undo.undone));
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.take_back(|undo| (&mut undo.undone, &mut undo.done));
        }
    }

    fn take_back(&mut self, stacks: fn(&mut Undo) -> (&mut Vec<Vec<Edit>>, &mut Vec<Vec<Edit>>)) {
        let Some(edits) = stacks(&mut self.undo).0.last().cloned() else { return };
        match self.send_now(Input::Edits(edits)) {
            Ok(inverse) => {
                let (from, to) = stacks(&mut self.undo);
                from.pop();
                to.push(inverse);
            }
            Err(problem) => self.warn(format!("That can't be done just now. {problem}")),
        }
        self.undo.end_gesture();
    }
}
