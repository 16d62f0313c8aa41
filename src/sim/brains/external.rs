use photovore_brain::{Pulses, Settings};

use super::{Brain, Percept, Surroundings};
use crate::sim::StateList;

/// Stands in for a robot's brain while something outside the world, such as an emulated chip, sends its pulses.
#[derive(Clone)]
pub struct External(pub Pulses);

impl Brain for External {
    fn decide(&mut self, _: Percept, _: &mut Surroundings) -> Pulses {
        self.0
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.0.left_us).whole(self.0.right_us);
    }

    fn explain(&self, _: &Settings) -> String {
        format!("Its servos are driven from outside, at {} and {} µs.", self.0.left_us, self.0.right_us)
    }
}
