//! A robot at the other end of a network, where calls are repeated, arrive late, or stop.

use std::{
    cmp::Ordering,
    hash::{BuildHasher, RandomState},
};

use serde::{Deserialize, Serialize};
use vsla::{Client, Context, EventId, Report, StrategyId};

use crate::{api::EventRequest, refusal::Refusal};

#[derive(Serialize, Deserialize)]
pub struct RemoteRobot {
    robot: Client,
    /// By the context's clock.
    last_event_ms: u64,
    /// The last `at_ms`, for a robot that keeps its own time.
    own_clock_ms: Option<u64>,
    /// The last `seq`, and its answer.
    last_answer: Option<(u64, Option<StrategyId>)>,
    /// A response to a timer's event, which waits for the robot's next call.
    undelivered: Option<StrategyId>,
}

impl RemoteRobot {
    pub fn new() -> Self {
        Self { robot: unseen_robot(), last_event_ms: 0, own_clock_ms: None, last_answer: None, undelivered: None }
    }

    /// The answer to repeat, or None for a new event.
    ///
    /// A late copy of an old event looks just like a robot that counts from the start again. So both are refused, and
    /// the robot, which alone reads the refusal, can go on from `next_seq`.
    pub fn earlier_answer(&self, seq: Option<u64>) -> Result<Option<Option<StrategyId>>, Refusal> {
        let Some((given, (last, answer))) = seq.zip(self.last_answer) else { return Ok(None) };
        match given.cmp(&last) {
            Ordering::Greater => Ok(None),
            Ordering::Equal => Ok(Some(answer)),
            Ordering::Less => Err(Refusal::OldSeq { given, last }),
        }
    }

    pub fn handle(
        &mut self,
        context: &mut Context,
        now_ms: u64,
        request: &EventRequest,
    ) -> Result<(Option<StrategyId>, Report), Refusal> {
        let is_same_clock = match (self.own_clock_ms, request.at_ms) {
            (Some(last_ms), Some(at_ms)) => last_ms <= at_ms,
            (last_ms, at_ms) => last_ms == at_ms,
        };
        // Timers from another clock mean nothing on this one.
        let carries_on = is_same_clock && !request.interrupted;
        let mut restarted = (!carries_on).then(unseen_robot);
        let robot = restarted.as_mut().unwrap_or(&mut self.robot);
        let report = robot.handle(context, request.at_ms.unwrap_or(now_ms), EventId(request.event), &request.values);
        let report = report.map_err(|error| Refusal::Invalid(format!("in `{}`, {error}", request.context)))?;

        let undelivered = self.undelivered.take().filter(|_| carries_on);
        let answer = response(&report).or(undelivered);
        if let Some(restarted) = restarted {
            self.robot = restarted;
        }
        self.last_event_ms = now_ms;
        self.own_clock_ms = request.at_ms;
        self.last_answer = request.seq.map(|seq| (seq, answer)).or(self.last_answer);
        Ok((answer, report))
    }

    /// When the context's clock next has a timer to fire.
    pub fn next_due_ms(&self) -> Option<u64> {
        self.robot.next_due_ms().filter(|_| self.own_clock_ms.is_none())
    }

    pub fn fire_timers(&mut self, context: &mut Context, now_ms: u64) -> Report {
        let report = self.robot.advance(context, now_ms);
        self.undelivered = response(&report).or(self.undelivered);
        report
    }

    pub fn last_event_ms(&self) -> u64 {
        self.last_event_ms
    }

    pub fn is_idle_since(&self, cutoff_ms: u64) -> bool {
        self.last_event_ms < cutoff_ms && self.next_due_ms().is_none()
    }
}

fn response(report: &Report) -> Option<StrategyId> {
    report.response().map(|choice| choice.strategy)
}

/// Each has its own luck: the standard library's hash keys are random, and can't fail to be made.
fn unseen_robot() -> Client {
    Client::new(RandomState::new().hash_one(()))
}
