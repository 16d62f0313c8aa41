//! The cycle that the one-sensor robots share: intend, act, see what was enacted, intend again.

use crate::{Interaction, LightChange, Reading, Settings, Timeline, Turn};

/// The part in which the robots differ.
pub trait Policy {
    /// Chooses the next intention. `timeline` ends with what came of trying `intended`.
    fn intend(&mut self, intended: Interaction, timeline: Timeline, settings: &Settings) -> Interaction;

    /// Sees the reading that ends an interaction, before [`intend`](Self::intend) is asked for the next.
    fn notice(&mut self, _reading: Reading, _settings: &Settings) {}
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Agent<P> {
    policy: P,
    intended: Interaction,
    timeline: Timeline,
    last_reading: Option<Reading>,
}

impl<P: Policy> Agent<P> {
    pub const fn new(policy: P) -> Self {
        Self {
            policy,
            intended: Interaction::new(Turn::Right, LightChange::Brighter),
            timeline: Timeline(0),
            last_reading: None,
        }
    }

    /// Takes the reading at start-up or at the end of an interaction, and gives the next turn.
    pub fn step(&mut self, reading: Reading, settings: &Settings) -> Turn {
        if let Some(earlier) = self.last_reading.replace(reading) {
            self.policy.notice(reading, settings);
            self.enact(reading.outcome_since(earlier, settings.dead_band), settings);
        }
        self.intended.turn()
    }

    /// Ends the current interaction with `outcome`, and chooses the next.
    pub fn enact(&mut self, outcome: LightChange, settings: &Settings) {
        self.timeline.push(Interaction::new(self.intended.turn(), outcome));
        self.intended = self.policy.intend(self.intended, self.timeline, settings);
    }

    pub const fn intended(&self) -> Interaction {
        self.intended
    }

    pub const fn timeline(&self) -> Timeline {
        self.timeline
    }

    pub const fn policy(&self) -> &P {
        &self.policy
    }
}
