//! A value that a scene sets at a given time. `events` has what that does to the scene.

use std::fmt;

use super::table::table;
use crate::tick::ticks;

table! {
    pub struct Event {
        /// When it happens. Events at one time happen in the order of the list.
        at_s: f32, "s" in 0.0..=1e6;
        /// A path and its new value, as for `--set`: `lamps.0.candela=0`.
        set: String;
    }
}

impl Event {
    /// It happens just before the tick that starts then.
    pub fn tick(&self) -> u64 {
        ticks(self.at_s.into())
    }
}

/// For people. A long value is cut short.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "At {} s: {:.80}", self.at_s, self.set)
    }
}
