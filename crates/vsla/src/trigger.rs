//! Triggers: sequences of events and timers that raise an event, and one robot's progress through them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::EventId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    /// At least one, and the first has no timer.
    pub stages: Vec<Stage>,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    ReplaceEvent,
    AddToQueue,
}

/// One `TriggerEvents` element.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    /// Empty only under an `After` timer, which then completes the stage by itself.
    pub events: BTreeSet<EventId>,
    /// `And` rather than `Or`.
    pub needs_all: bool,
    pub timer: Option<Timer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    pub length_ms: u32,
    pub window: Window,
    pub starts_at_action_end: bool,
}

/// When a timed stage's events count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Window {
    While,
    After,
}

impl Stage {
    /// Notes an event in `seen`, and tells whether that completed the stage.
    fn is_completed_by(&self, event: EventId, seen: &mut BTreeSet<EventId>) -> bool {
        if !self.events.contains(&event) {
            return false;
        }
        seen.insert(event);
        let is_complete = !self.needs_all || seen.len() >= self.events.len();
        if is_complete {
            seen.clear();
        }
        is_complete
    }
}

/// How far one robot has come through one trigger.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The first stage is always watched, because it restarts the sequence.
    opening_seen: BTreeSet<EventId>,
    waiting: Option<Waiting>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Waiting {
    stage: u32,
    since_ms: u64,
    timer_ended: bool,
    seen: BTreeSet<EventId>,
}

impl Progress {
    /// The events seen of the first stage. Then whether it waits and, if so, the stage, since when, whether the timer
    /// has ended, and the events seen.
    pub fn state(&self) -> Vec<u64> {
        let events = |seen: &BTreeSet<EventId>| -> Vec<u64> {
            std::iter::once(seen.len() as u64).chain(seen.iter().map(|event| event.0.into())).collect()
        };
        let mut state = events(&self.opening_seen);
        state.push(self.waiting.is_some().into());
        if let Some(waiting) = &self.waiting {
            state.extend([waiting.stage.into(), waiting.since_ms, waiting.timer_ended.into()]);
            state.extend(events(&waiting.seen));
        }
        state
    }

    /// Tells whether the event fires the trigger.
    pub fn on_event(&mut self, trigger: &Trigger, event: EventId, now_ms: u64) -> bool {
        let opens = trigger.stages[0].is_completed_by(event, &mut self.opening_seen);
        let mut fires = false;
        if let Some(waiting) = &mut self.waiting
            && let Some(stage) = trigger.stages.get(waiting.stage as usize)
            && stage.timer.is_none_or(|timer| timer.window == Window::While || waiting.timer_ended)
            && stage.events.contains(&event)
            && !waiting.seen.contains(&event)
        {
            let position = waiting.stage;
            fires = stage.is_completed_by(event, &mut waiting.seen) && self.pass(trigger, position, now_ms);
            if !fires {
                // The event was used mid-sequence. A restart now would keep "A, A, A" from ever finishing.
                return false;
            }
        }
        (opens && self.pass(trigger, 0, now_ms)) || fires
    }

    /// When the running timer ends, given when the robot's latest action does.
    pub fn due_ms(&self, trigger: &Trigger, action_end_ms: u64) -> Option<u64> {
        let waiting = self.waiting.as_ref().filter(|waiting| !waiting.timer_ended)?;
        let timer = trigger.stages.get(waiting.stage as usize)?.timer?;
        let start_ms = if timer.starts_at_action_end { waiting.since_ms.max(action_end_ms) } else { waiting.since_ms };
        Some(start_ms.saturating_add(timer.length_ms.into()))
    }

    /// Ends the timer that [`Self::due_ms`] reported, and tells whether that fires the trigger.
    pub fn on_timer(&mut self, trigger: &Trigger, now_ms: u64) -> bool {
        let Some(waiting) = self.waiting.take() else { return false };
        let stage = &trigger.stages[waiting.stage as usize];
        if stage.events.is_empty() {
            return self.pass(trigger, waiting.stage, now_ms);
        }
        if stage.timer.is_some_and(|timer| timer.window == Window::After) {
            self.waiting = Some(Waiting { timer_ended: true, ..waiting });
        }
        false
    }

    /// Moves beyond a stage, and tells whether it was the last.
    fn pass(&mut self, trigger: &Trigger, stage: u32, now_ms: u64) -> bool {
        let next = Waiting { stage: stage + 1, since_ms: now_ms, timer_ended: false, seen: BTreeSet::new() };
        self.waiting = ((next.stage as usize) < trigger.stages.len()).then_some(next);
        self.waiting.is_none()
    }
}
