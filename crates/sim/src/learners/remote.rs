//! A learner that is somewhere else. The world only asks: answers come back as inputs, so a replay needs no server.

use std::collections::BTreeMap;

use vsla::{Config, EventId, StrategyId};

use crate::state_list::StateList;

/// How long a robot waits for an answer before it does what it did last time.
const PATIENCE_TICKS: u64 = 5;

/// A robot's id, or a paddle's side.
pub type Asker = u32;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Counts from 0.
    pub number: u64,
    pub asker: Asker,
    pub tick: u64,
    pub event: EventId,
    pub values: Vec<f64>,
}

impl Question {
    /// The last tick before which an answer is still of use.
    pub fn deadline_tick(&self) -> u64 {
        self.tick + PATIENCE_TICKS
    }
}

/// What a robot is to do.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub event: EventId,
    pub strategy: StrategyId,
    pub is_answered: bool,
}

#[derive(Clone, Default)]
pub struct Remote {
    asked: u64,
    /// Those of the last tick that had any.
    latest: Vec<Question>,
    /// Each asker's newest question that needs an action, and the answer once it has come.
    open: BTreeMap<Asker, (Question, Option<StrategyId>)>,
    habits: BTreeMap<(Asker, EventId), StrategyId>,
}

impl Remote {
    /// How many events the robots have had.
    pub fn asked(&self) -> u64 {
        self.asked
    }

    /// Whoever carries them to the server must look after every tick.
    pub fn latest_questions(&self) -> &[Question] {
        &self.latest
    }

    pub fn awaits(&self, asker: Asker, question: u64) -> bool {
        self.open.get(&asker).is_some_and(|(open, answer)| open.number == question && answer.is_none())
    }

    pub(crate) fn keeps_waiting(&self, asker: Asker) -> bool {
        self.open.contains_key(&asker)
    }

    pub(crate) fn ask(&mut self, config: &Config, asker: Asker, tick: u64, event: EventId, values: Vec<f64>) {
        let question = Question { number: self.asked, asker, tick, event, values };
        self.asked += 1;
        if config.event(event).is_some_and(|event| event.responds) {
            self.open.insert(asker, (question.clone(), None));
        }
        if self.latest.last().is_some_and(|last| last.tick < tick) {
            self.latest.clear();
        }
        self.latest.push(question);
    }

    /// False if the asker has no open question.
    pub(crate) fn answer(&mut self, asker: Asker, strategy: StrategyId) -> bool {
        self.open.get_mut(&asker).map(|(_, answer)| *answer = Some(strategy)).is_some()
    }

    /// The answer if it has come or, once it is too late, the asker's last action for that event.
    pub(crate) fn take_order(&mut self, config: &Config, asker: Asker, tick: u64) -> Option<Order> {
        self.open.get(&asker).filter(|(question, answer)| answer.is_some() || tick >= question.deadline_tick())?;
        let (Question { number, event, .. }, answer) = self.open.remove(&asker)?;
        self.habits.extend(answer.map(|strategy| ((asker, event), strategy)));
        // With no habit yet, the actions take turns, so that a bad first one is not repeated for ever.
        let in_turn = || config.strategies()[(number % config.strategies().len() as u64) as usize].id;
        let strategy = self.habits.get(&(asker, event)).copied().unwrap_or_else(in_turn);
        Some(Order { event, strategy, is_answered: answer.is_some() })
    }

    pub(crate) fn list_state(&self, list: &mut StateList) {
        list.whole(self.asked).count(self.open.len());
        for (question, answer) in self.open.values() {
            list.whole(question.asker).whole(question.number).whole(question.tick).whole(question.event.0);
            list.optional(answer.map(|strategy| strategy.0));
        }
        list.count(self.habits.len());
        for (&(asker, event), strategy) in &self.habits {
            list.whole(asker).whole(event.0).whole(strategy.0);
        }
    }
}
