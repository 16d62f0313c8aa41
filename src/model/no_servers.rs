//! A browser connects to no learner service. It can still replay a run that used one.

use photovore_sim::Playback;

#[derive(Default)]
pub struct Servers {}

impl Servers {
    pub(super) fn disconnect(&mut self, _: &str) {}

    pub(super) fn exchange(&mut self, _: &mut Playback) -> bool {
        true
    }

    pub(super) fn take_loss(&mut self) -> Option<String> {
        None
    }

    pub(super) fn cause_of_silence(&self, _: &str) -> Option<&str> {
        Some(super::NOT_CONNECTED)
    }
}
