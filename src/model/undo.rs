//! The steps that can be undone and redone. Both are ordinary edits to the run, which goes on playing.

use photovore_sim::scene::Edit;

const MOST_STEPS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forward,
}

#[derive(Default)]
pub(super) struct Undo {
    /// For each step, the edits that take it back.
    done: Vec<Vec<Edit>>,
    undone: Vec<Vec<Edit>>,
    is_in_gesture: bool,
}

impl Undo {
    pub fn record(&mut self, mut inverse: Vec<Edit>) {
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

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// The edits that would take one step that way.
    pub fn next(&self, direction: Direction) -> Option<&[Edit]> {
        let steps = match direction {
            Direction::Back => &self.done,
            Direction::Forward => &self.undone,
        };
        steps.last().map(Vec::as_slice)
    }

    /// Call once the edits from [`Self::next`] have been made.
    pub fn note_step(&mut self, direction: Direction, inverse: Vec<Edit>) {
        let (from, to) = match direction {
            Direction::Back => (&mut self.done, &mut self.undone),
            Direction::Forward => (&mut self.undone, &mut self.done),
        };
        from.pop();
        to.push(inverse);
    }
}
