//! One robot's side of the learner. For each event: fire due timers, match triggers, motivate, close the frame,
//! record the event, respond.

use std::collections::{BTreeMap, VecDeque};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::trigger::{Effect, Progress, Trigger};
use crate::{Choice, Config, Context, Credit, EventError, EventId, Observation, Origin, Record, Report, limits};

/// A robot's frame, pending strategy, timers and random generator. What it learns is in the [`Context`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Client {
    dice: Dice,
    now_ms: u64,
    frame: Vec<Record>,
    pending: Option<Choice>,
    action_end_ms: u64,
    /// By the event that each trigger raises.
    triggers: BTreeMap<EventId, Progress>,
    next_due_ms: Option<u64>,
    raised_since_sent: u32,
}

impl Client {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice(Pcg32::seed_from_u64(seed)),
            now_ms: 0,
            frame: Vec::new(),
            pending: None,
            action_end_ms: 0,
            triggers: BTreeMap::new(),
            next_due_ms: None,
            raised_since_sent: 0,
        }
    }

    /// The current frame's events, oldest first: the last [`limits::EVENT_DEPTH`] of them.
    pub fn frame(&self) -> &[Record] {
        &self.frame
    }

    /// The choice that the next motivator will credit.
    pub fn pending(&self) -> Option<&Choice> {
        self.pending.as_ref()
    }

    /// When [`Self::advance`] next has something to do.
    pub fn next_due_ms(&self) -> Option<u64> {
        self.next_due_ms
    }

    /// All that bears on what it does next, as numbers in an order that never changes: the generator's next output, the
    /// time, the end of its action, the events raised, the frame's observations, the pending choice and each trigger.
    pub fn state(&self) -> Vec<u64> {
        let next_roll = self.dice.0.clone().next_u64();
        let mut state = vec![next_roll, self.now_ms, self.action_end_ms, self.raised_since_sent.into()];
        state.push(self.frame.len() as u64);
        state.extend(self.frame.iter().flat_map(|record| record.observation.state()));
        state.push(self.pending.is_some().into());
        if let Some(choice) = &self.pending {
            state.extend(choice.pattern.state().chain([choice.strategy.0.into()]));
        }
        state.push(self.triggers.len() as u64);
        for (event, progress) in &self.triggers {
            state.push(event.0.into());
            state.extend(progress.state());
        }
        state
    }

    /// Forgets the frame, the pending strategy and the timers, as when a robot is picked up or its context is reset.
    pub fn interrupt(&mut self) {
        *self = Self { dice: self.dice.clone(), now_ms: self.now_ms, ..Self::new(0) };
    }

    /// Fires the timers that are due, each at its own time. With none due it changes nothing and costs a comparison.
    pub fn advance(&mut self, context: &mut Context, now_ms: u64) -> Report {
        if self.next_due_ms.is_none_or(|due_ms| due_ms > now_ms) {
            return Report::default();
        }
        let config = context.config().clone();
        let mut turn = Turn::new(self, context, &config);
        turn.fire_timers(now_ms);
        turn.finish()
    }

    /// Handles one event, with a number for each value that it declares. A clock that runs backwards stands still.
    pub fn handle(
        &mut self,
        context: &mut Context,
        now_ms: u64,
        event: EventId,
        values: &[f64],
    ) -> Result<Report, EventError> {
        let config = context.config().clone();
        let observation = config.event(event).ok_or(EventError::Unknown(event))?.observe(values)?;
        let mut turn = Turn::new(self, context, &config);
        turn.fire_timers(now_ms);
        turn.client.now_ms = turn.client.now_ms.max(now_ms);
        turn.client.raised_since_sent = 0;
        turn.process(observation, Origin::Sent);
        turn.drain_queue();
        Ok(turn.finish())
    }

    /// The timer that ends first. At a tie, the one whose event has the lowest id.
    fn next_timer<'a>(&self, config: &'a Config) -> Option<(u64, EventId, &'a Trigger)> {
        let due = |(id, trigger)| Some((self.triggers.get(&id)?.due_ms(trigger, self.action_end_ms)?, id, trigger));
        config.triggers().filter_map(due).min_by_key(|&(due_ms, ..)| due_ms)
    }
}

/// The work of one call.
struct Turn<'a> {
    client: &'a mut Client,
    context: &'a mut Context,
    config: &'a Config,
    queue: VecDeque<EventId>,
    report: Report,
}

impl<'a> Turn<'a> {
    fn new(client: &'a mut Client, context: &'a mut Context, config: &'a Config) -> Self {
        Self { client, context, config, queue: VecDeque::new(), report: Report::default() }
    }

    fn finish(self) -> Report {
        self.client.next_due_ms = self.client.next_timer(self.config).map(|(due_ms, ..)| due_ms);
        self.report
    }

    fn fire_timers(&mut self, until_ms: u64) {
        while let Some((due_ms, ..)) = self.client.next_timer(self.config).filter(|timer| timer.0 <= until_ms) {
            self.client.now_ms = self.client.now_ms.max(due_ms);
            // Every timer of this instant ends before any event of this instant is handled.
            for (id, trigger) in self.config.triggers() {
                if let Some(progress) = self.client.triggers.get_mut(&id)
                    && progress.due_ms(trigger, self.client.action_end_ms) == Some(due_ms)
                    && progress.on_timer(trigger, due_ms)
                    && self.may_raise()
                {
                    self.queue.push_back(id);
                }
            }
            self.drain_queue();
        }
    }

    fn drain_queue(&mut self) {
        while let Some(event) = self.queue.pop_front() {
            self.process(Observation { event, bins: Vec::new() }, Origin::Queued);
        }
    }

    /// Cycles are refused when the XML is read, but triggers that feed each other can still multiply without one.
    fn may_raise(&mut self) -> bool {
        let allowed = (self.client.raised_since_sent as usize) < limits::RAISED_EVENTS;
        self.client.raised_since_sent += u32::from(allowed);
        self.report.overran |= !allowed;
        allowed
    }

    fn process(&mut self, observation: Observation, origin: Origin) {
        let Some(event) = self.config.event(observation.event) else { return };
        let replacements = self.match_triggers(event.id);
        for &event in &replacements {
            self.process(Observation { event, bins: Vec::new() }, Origin::Replacement);
        }
        let credit = event.motivator.filter(|_| replacements.is_empty()).and_then(|outcome| {
            let choice = self.client.pending.take()?;
            Some(Credit { learned: self.context.credit(&choice, outcome), choice, outcome })
        });
        if event.is_frame_boundary {
            self.client.frame.clear();
            self.client.pending = None;
        }
        let response = event.responds.then(|| self.respond(&observation));
        let opens_frame = event.is_frame_boundary;
        let record = Record { at_ms: self.client.now_ms, observation, origin, credit, opens_frame, response };
        if self.client.frame.len() >= limits::EVENT_DEPTH {
            self.client.frame.remove(0);
        }
        self.client.frame.push(record.clone());
        self.report.records.push(record);
    }

    /// Queues the events that this one adds, and returns those that replace it.
    fn match_triggers(&mut self, event: EventId) -> Vec<EventId> {
        let mut replacements = Vec::new();
        for (id, trigger) in self.config.triggers() {
            if self.client.triggers.entry(id).or_default().on_event(trigger, event, self.client.now_ms)
                && self.may_raise()
            {
                match trigger.effect {
                    Effect::ReplaceEvent => replacements.push(id),
                    Effect::AddToQueue => self.queue.push_back(id),
                }
            }
        }
        replacements
    }

    fn respond(&mut self, latest: &Observation) -> Choice {
        let client = &mut *self.client;
        let earlier = &client.frame[client.frame.len().saturating_sub(self.config.event_depth() - 1)..];
        let pattern = earlier.iter().map(|record| &record.observation).chain([latest]).cloned().collect();
        let strategy = &self.config.strategies()[self.context.automaton(&pattern).choose(client.dice.roll())];
        client.action_end_ms = client.now_ms.saturating_add(strategy.duration_ms());
        client.pending.insert(Choice { pattern, strategy: strategy.id }).clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Dice(Pcg32);

impl Dice {
    /// Uniform in [0, 1). Spelled out so that no release of `rand` can change a run.
    fn roll(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
