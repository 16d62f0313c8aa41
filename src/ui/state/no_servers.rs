//! A browser connects to no learner service. It can still replay a run that used one.

use super::Playground;

impl Playground {
    pub(super) fn may_step(&mut self) -> bool {
        true
    }

    pub(super) fn cause_of_silence(&self, _: usize) -> Option<&str> {
        Some(super::NOT_CONNECTED)
    }

    pub(super) fn disconnect(&mut self, _: impl Fn(&str) -> bool) {}
}
