//! The steps that can be undone and redone.

use std::sync::Arc;

use photovore_sim::{history::Bookmark, scene::Edit};

use super::{
    PastCurves,
    document::{Texts, Work},
};

const MOST_STEPS: usize = 1000;
/// For all the runs that are set aside. The newest stays whatever its size.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forward,
}

/// What takes one thing back.
#[derive(Clone)]
pub(super) enum Step {
    /// Ordinary edits to the run, which goes on playing, and the texts that were unapplied before.
    Edits(Vec<Edit>, Texts),
    /// For what no edit can bring back: a later part of the run, or what was learned.
    Run(Arc<SetAside>),
    /// Writes a draft, or deletes it.
    Draft { id: String, text: Option<Arc<str>> },
}

pub(super) struct SetAside {
    pub bookmark: Bookmark,
    pub work: Work,
    pub past_curves: PastCurves,
}

#[derive(Default)]
pub(super) struct Undo {
    done: Vec<Step>,
    undone: Vec<Step>,
    is_in_gesture: bool,
}

impl Undo {
    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        match (self.done.last_mut().filter(|_| self.is_in_gesture), step) {
            (Some(Step::Edits(earlier, _)), Step::Edits(inverse, _)) => {
                // A drag replaces the same things at every frame, and only the first "before" matters.
                let is_covered = earlier.len() >= inverse.len()
                    && earlier.iter().zip(&inverse).all(|(earlier, now)| earlier.overwrites(now));
                if !is_covered {
                    earlier.splice(..0, inverse);
                }
            }
            (Some(Step::Run(_)), Step::Edits(..)) => {}
            (_, step) => {
                self.done.push(step);
                self.drop_oldest();
            }
        }
        self.is_in_gesture = true;
    }

    fn drop_oldest(&mut self) {
        let mut bytes = 0;
        let has_room_before = |step: &&Step| {
            let has_room = bytes <= MOST_BYTES;
            if let Step::Run(run) = step {
                bytes += run.bookmark.approximate_bytes();
            }
            has_room
        };
        let kept = self.done.iter().rev().take(MOST_STEPS).take_while(has_room_before).count();
        self.done.drain(..self.done.len() - kept);
    }

    pub fn is_in_gesture(&self) -> bool {
        self.is_in_gesture
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// For when another scene is opened. A draft belongs to none.
    pub fn forget_scene(&mut self) {
        self.done.retain(|step| matches!(step, Step::Draft { .. }));
        (self.undone, self.is_in_gesture) = (Vec::new(), false);
    }

    pub fn next(&self, direction: Direction) -> Option<&Step> {
        match direction {
            Direction::Back => self.done.last(),
            Direction::Forward => self.undone.last(),
        }
    }

    /// Call once the step from [`Self::next`] has been taken.
    pub fn note_step(&mut self, direction: Direction, inverse: Step) {
        let (from, to) = match direction {
            Direction::Back => (&mut self.done, &mut self.undone),
            Direction::Forward => (&mut self.undone, &mut self.done),
        };
        from.pop();
        to.push(inverse);
    }
}
