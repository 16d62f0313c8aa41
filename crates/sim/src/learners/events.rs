//! What goes to the learner system, and what comes back.

use std::collections::VecDeque;

use bevy::prelude::*;
use vsla::{EventId, Pattern, StrategyId};

use super::remote::Asker;

pub(crate) struct LearnerEvent {
    /// It has a `LearnerLink`.
    pub from: Entity,
    pub asker: Asker,
    /// By the asker's own clock.
    pub now_ms: u64,
    pub news: Happening,
}

pub(crate) enum Happening {
    /// One of the XML's timers may have run out, or a server may have answered.
    TimePassed,
    /// One of the XML's events, with the values that it asks for.
    Event(EventId, Vec<f64>),
}

/// Empty between ticks.
#[derive(Resource, Default)]
pub(crate) struct EventQueue(VecDeque<LearnerEvent>);

impl EventQueue {
    /// Those who share a learner affect each other, so the order is fixed: all of one asker's before the next one's.
    pub fn raise(&mut self, event: LearnerEvent) {
        let place = self.0.partition_point(|earlier| earlier.asker <= event.asker);
        self.0.insert(place, event);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn take_next(&mut self) -> Option<LearnerEvent> {
        self.0.pop_front()
    }
}

/// This round's event, and its answer.
#[derive(Resource, Default)]
pub(crate) struct Answered(pub Option<(LearnerEvent, Answer)>);

pub(crate) enum Answer {
    CarryOn,
    /// A server's answer is still on its way.
    Wait,
    Do(StrategyId, Reason),
}

/// Why a strategy was advised.
pub enum Reason {
    /// It was drawn from this pattern's chances.
    Drawn(Pattern),
    /// The server said so, after this event.
    Server(EventId),
    /// No answer to this event came in time.
    Habit(EventId),
}
