//! A context in memory: what it has learned, its robots, and which of its rows have changed.

use std::{
    collections::{HashMap, HashSet},
    mem,
    sync::Arc,
};

use postcard::from_bytes;
use vsla::{Config, Context, Learned, LoadError, Report, StrategyId};

use super::{
    clock::{Clock, Reading},
    robot::RemoteRobot,
    rows::{Key, decode_updates, encode},
};
use crate::{
    api::EventRequest,
    refusal::Refusal,
    store::{Change, Row},
};

#[derive(Clone, Copy)]
pub struct Limits {
    pub robots: usize,
    pub robot_idle_ms: u64,
}

/// Why stored rows can't be used.
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error(transparent)]
    State(#[from] LoadError),
    #[error("a stored row is damaged: {0}")]
    Damaged(#[from] postcard::Error),
}

pub struct Live {
    context: Context,
    robots: HashMap<String, RemoteRobot>,
    limits: Limits,
    clock: Clock,
    changed: HashSet<Key>,
    /// Whether every stored row is out of date.
    is_replaced: bool,
}

impl Live {
    /// Knows nothing, and replaces whatever is stored.
    pub(super) fn new(config: Arc<Config>, limits: Limits) -> Self {
        let context = Context::new(config);
        Self {
            context,
            robots: HashMap::new(),
            limits,
            clock: Clock::default(),
            changed: HashSet::new(),
            is_replaced: true,
        }
    }

    pub(super) fn from_rows(config: Arc<Config>, limits: Limits, rows: &[Row]) -> Result<Self, Misfit> {
        let mut live = Self { is_replaced: false, ..Self::new(config, limits) };
        live.amend(rows).map(|()| live)
    }

    /// After an error, it is of no more use.
    pub(super) fn amend(&mut self, rows: &[Row]) -> Result<(), Misfit> {
        let mut learned = Learned { updates: self.context.updates(), patterns: Vec::new() };
        for (key, value) in rows {
            match from_bytes(key)? {
                Key::Configuration => self.blank().load(from_bytes(value)?)?,
                Key::Updates => {
                    let (updates, setting) = decode_updates(value)?;
                    learned.updates = updates;
                    self.clock.adopt(setting);
                }
                Key::Pattern(pattern) => learned.patterns.push((pattern, from_bytes(value)?)),
                Key::Robot(name) => {
                    let robot: RemoteRobot = from_bytes(value)?;
                    self.clock.witness(robot.last_event_ms());
                    self.robots.insert(name, robot);
                }
            }
        }
        Ok(self.context.amend(learned)?)
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn robot_count(&self) -> usize {
        self.robots.len()
    }

    /// Forgets the robots too: their pending choices were made under the old state.
    pub fn replace(&mut self, context: Context) {
        self.context = context;
        self.robots.clear();
        self.changed.clear();
        self.is_replaced = true;
    }

    /// The strategy to answer with. A refused event changes nothing.
    pub fn handle(&mut self, request: EventRequest) -> Result<Option<StrategyId>, Refusal> {
        let is_full = self.robots.len() >= self.limits.robots;
        let mut newcomer = None;
        let robot = match self.robots.get_mut(&request.robot) {
            Some(robot) => robot,
            None if is_full => return Err(Refusal::TooManyRobots(self.limits.robots)),
            None => newcomer.insert(RemoteRobot::new()),
        };
        if let Some(answer) = robot.earlier_answer(request.seq)? {
            return Ok(answer);
        }
        let (answer, report) = robot.handle(&mut self.context, self.clock.now_ms(), &request)?;
        if let Some(newcomer) = newcomer {
            self.robots.insert(request.robot.clone(), newcomer);
        }
        self.note(request.robot, &report);
        Ok(answer)
    }

    /// Fires the timers that are due, and forgets idle robots.
    pub(super) fn advance(&mut self, reading: Reading) {
        if self.clock.advance(reading) {
            self.touch();
        }
        let now_ms = self.clock.now_ms();
        let due = self.robots.iter().filter_map(|(name, robot)| {
            robot.next_due_ms().filter(|&due_ms| due_ms <= now_ms).map(|due_ms| (due_ms, name.clone()))
        });
        let mut due: Vec<(u64, String)> = due.collect();
        due.sort();
        for (_, name) in due {
            if let Some(robot) = self.robots.get_mut(&name) {
                let report = robot.fire_timers(&mut self.context, now_ms);
                self.note(name, &report);
            }
        }

        // A removal makes other replicas read the whole context again, so robots expire in groups.
        let idle_ms = self.limits.robot_idle_ms;
        let cutoff_ms = (now_ms - now_ms % (idle_ms / 10)).saturating_sub(idle_ms);
        let expired = self.robots.extract_if(|_, robot| robot.is_idle_since(cutoff_ms));
        self.changed.extend(expired.map(|(name, _)| Key::Robot(name)));
    }

    /// Has its count of updates and its clock written again.
    pub(super) fn touch(&mut self) {
        self.changed.insert(Key::Updates);
    }

    /// What the store must do to match, if anything.
    pub(super) fn take_change(&mut self) -> Option<Change> {
        let (mut keys, removes_all) = (mem::take(&mut self.changed), mem::take(&mut self.is_replaced));
        let mut written = Vec::new();
        if removes_all {
            let patterns = self.context.patterns();
            written.extend(patterns.map(|(key, automaton)| (encode(&Key::Pattern(key.clone())), encode(automaton))));
            keys.retain(|key| !matches!(key, Key::Pattern(_)));
            keys.extend([Key::Configuration, Key::Updates]);
        } else if keys.is_empty() {
            return None;
        }
        let mut removed_keys = Vec::new();
        for key in keys {
            match self.value(&key) {
                Some(value) => written.push((encode(&key), value)),
                None => removed_keys.push(encode(&key)),
            }
        }
        Some(Change { context: self.context.config().context_name(), removes_all, removed_keys, written })
    }

    fn value(&self, key: &Key) -> Option<Vec<u8>> {
        match key {
            Key::Configuration => Some(encode(&self.blank().save())),
            Key::Updates => Some(encode(&(self.context.updates(), self.clock.setting))),
            Key::Pattern(pattern) => Some(encode(&self.context.automaton(pattern))),
            Key::Robot(name) => self.robots.get(name).map(encode),
        }
    }

    fn note(&mut self, robot: String, report: &Report) {
        self.changed.insert(Key::Robot(robot));
        for credit in report.credits().filter(|credit| credit.learned) {
            self.changed.extend([Key::Updates, Key::Pattern(credit.choice.pattern.clone())]);
        }
    }

    fn blank(&self) -> Context {
        Context::new(self.context.config().clone())
    }
}
