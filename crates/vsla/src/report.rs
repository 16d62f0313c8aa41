//! What the learner did with each event, for clients to act on and for people to watch.

use serde::{Deserialize, Serialize};

use crate::{Observation, Outcome, Pattern, StrategyId};

/// What one call did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Every event handled, in order: those of timers that were due, the sent one, and those that it raised.
    pub records: Vec<Record>,
    /// Whether triggers passed [`crate::limits::RAISED_EVENTS`], so that some of their events were dropped.
    pub overran: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub at_ms: u64,
    pub observation: Observation,
    pub origin: Origin,
    /// The reward or penalty that this event gave to an earlier choice.
    pub credit: Option<Credit>,
    /// Whether this event ended one frame and began the next.
    pub opens_frame: bool,
    pub response: Option<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Sent,
    /// Raised by an `AddToQueue` trigger.
    Queued,
    /// Raised by a `ReplaceEvent` trigger. The record of the event that it stood in for follows.
    Replacement,
}

/// A strategy, and the pattern that it was chosen for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub pattern: Pattern,
    pub strategy: StrategyId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub choice: Choice,
    pub outcome: Outcome,
    /// Whether the pattern's automaton was updated: not under `Random`, nor for a new pattern in a full context.
    pub learned: bool,
}

impl Report {
    /// What the robot should do now: the last response, which overrides any before it.
    pub fn response(&self) -> Option<&Choice> {
        self.records.iter().rev().find_map(|record| record.response.as_ref())
    }

    /// As [`Self::response`], without a copy.
    pub fn into_response(self) -> Option<Choice> {
        self.records.into_iter().rev().find_map(|record| record.response)
    }

    pub fn credits(&self) -> impl Iterator<Item = &Credit> {
        self.records.iter().filter_map(|record| record.credit.as_ref())
    }
}
