//! A context's time. It follows the store's clock, but not through that clock's steps.

use std::time::Instant;

use serde::{Deserialize, Serialize};

/// A smaller difference from this machine's steady clock is drift, and no step.
const STEP_MS: i128 = 250;

/// What the store's clock said, at some moment between two instants.
#[derive(Clone, Copy)]
pub struct Reading {
    pub store_ms: u64,
    pub asked: Instant,
    pub answered: Instant,
}

/// The part that replicas share, so that a step is made up for once.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Setting {
    /// How far the context's time is ahead of the store's clock.
    lead_ms: i64,
    /// The time never goes back behind this, even if the step came while no server ran.
    latest_ms: u64,
}

#[derive(Default)]
pub struct Clock {
    pub setting: Setting,
    /// Made under the present lead.
    last: Option<Reading>,
}

impl Clock {
    pub fn now_ms(&self) -> u64 {
        self.setting.latest_ms
    }

    pub fn adopt(&mut self, stored: Setting) {
        if stored.lead_ms != self.setting.lead_ms {
            (self.setting, self.last) = (stored, None);
        }
        self.witness(stored.latest_ms);
    }

    /// Notes a time that has already been.
    pub fn witness(&mut self, past_ms: u64) {
        self.setting.latest_ms = self.setting.latest_ms.max(past_ms);
    }

    /// Tells whether the store's clock has stepped, so that the setting must be stored.
    pub fn advance(&mut self, reading: Reading) -> bool {
        let step_ms = self.last.replace(reading).map_or(0, |last| step_ms(last, reading));
        let store_ms = i128::from(reading.store_ms);
        let unstepped_ms = store_ms + i128::from(self.setting.lead_ms);
        let now_ms = (unstepped_ms - step_ms).max(self.setting.latest_ms.into());
        self.setting = Setting { lead_ms: (now_ms - store_ms) as i64, latest_ms: now_ms as u64 };
        now_ms != unstepped_ms
    }
}

/// How much further the store's clock went than it can have.
fn step_ms(earlier: Reading, later: Reading) -> i128 {
    let least_ms = (later.asked - earlier.answered).as_millis() as i128;
    let most_ms = (later.answered - earlier.asked).as_millis() as i128;
    let passed_ms = i128::from(later.store_ms) - i128::from(earlier.store_ms);
    let excess_ms = passed_ms - passed_ms.clamp(least_ms, most_ms);
    if excess_ms.abs() > STEP_MS { excess_ms } else { 0 }
}
