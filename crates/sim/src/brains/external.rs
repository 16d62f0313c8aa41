//! Stands in for a brain while something outside the world, such as a program or an emulated chip, sends the pulses.

use photovore_brain::Pulses;

use super::{Brain, BrainConfig, BrainIo, BrainKind, Cadence};
use crate::state_list::StateList;

pub static KIND: BrainKind = BrainKind {
    cadence: Cadence::EachInteraction,
    // Nothing in the playground drives it.
    is_offered: false,
    ..BrainKind::new("External", |_| Box::new(External(None)))
};

#[derive(Clone)]
pub(crate) struct External(pub Option<Pulses>);

impl Brain for External {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        // For whoever drives it to observe.
        io.read_all();
        self.0
    }

    fn list_state(&self, list: &mut StateList) {
        let Pulses { left_us, right_us } = self.0.unwrap_or(Pulses { left_us: 0, right_us: 0 });
        list.whole(left_us).whole(right_us);
    }

    fn explain(&self, _: &BrainConfig) -> String {
        match self.0 {
            Some(Pulses { left_us, right_us }) => {
                format!("Its servos are driven from outside, at {left_us} and {right_us} µs.")
            }
            None => "It stands still until a program drives it.".into(),
        }
    }
}
