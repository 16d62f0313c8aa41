//! The bumper robot: it drives straight, tells its learner of each bump, and does as it is told.

use std::collections::VecDeque;

use photovore_brain::{Pulses, Settings};
use vsla::{Config, EventId, Outcome, Report, Strategy};

use super::{Brain, Front, Kind, Look, Mark, Surroundings};
use crate::{
    scene,
    sim::{
        StateList, TICK_MS,
        learners::{SharedLearner, remote::Order},
        sensors::{Percept, Sensor, switches},
    },
};

pub static KIND: Kind = Kind {
    make: |brain, seed| match brain {
        scene::Brain::Bumper(learner) => Box::new(Bumper::new(learner, seed)),
        other => unreachable!("{other:?} has a kind of its own"),
    },
    look: |_| Look { label: "Bumper", srgb: [60, 140, 220], mark: Mark::polygon(6, 0), front: Front::Bumpers },
};

/// The left switch, then the right.
const SWITCHES: [EventId; 2] = [EventId(1), EventId(2)];
/// A switch must stay open this many frames before it can close anew.
const DEBOUNCE_FRAMES: u8 = 5;
/// For an action whose XML gives it no time.
const DEFAULT_ACTION_MS: u64 = 1000;

/// The left and right wheel, in percent.
type Drive = (i8, i8);
const FORWARD: Drive = (100, 100);
const BACKWARD: Drive = (-100, -100);
/// 100° a second, on the default bumper body.
const LEFT: Drive = (-70, 70);
const RIGHT: Drive = (70, -70);

/// What each `ClassName` does. An action with two moves gives the first a quarter of its time.
const ACTIONS: [(&str, &[Drive]); 9] = [
    ("ARBackupTurnRightAction", &[BACKWARD, RIGHT]),
    ("ARForwardTurnLeftAction", &[FORWARD, LEFT]),
    ("ARForwardTurnRightAction", &[FORWARD, RIGHT]),
    ("ARGoBackwardAction", &[BACKWARD]),
    ("ARGoForwardAction", &[FORWARD]),
    ("ARStopAction", &[(0, 0)]),
    ("ARTurnLeftAction", &[LEFT]),
    ("ARTurnRightAction", &[RIGHT]),
    ("ARBackupTurnLeftAction", &[BACKWARD, LEFT]),
];

fn moves(action: &vsla::Action) -> Option<&'static [Drive]> {
    let class_name = action.class_name.as_deref()?;
    ACTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(class_name)).map(|(_, moves)| *moves)
}

#[derive(Clone)]
pub struct Bumper {
    learner: String,
    pub client: vsla::Client,
    pub bumps: u64,
    /// Frames since each switch was last closed.
    open_frames: [u8; 2],
    /// Moves still to make, each with the time at which it ends.
    plan: VecDeque<(Drive, u64)>,
    /// What it last bumped, and what it was told to do about it.
    doing: String,
}

impl Bumper {
    fn new(learner: &str, seed: u64) -> Self {
        let (client, open_frames) = (vsla::Client::new(seed), [DEBOUNCE_FRAMES; 2]);
        Self { learner: learner.into(), client, bumps: 0, open_frames, plan: VecDeque::new(), doing: String::new() }
    }

    pub(in crate::sim) fn check_fit(config: &Config) -> Result<(), String> {
        let misfit = |cause: String| Err(format!("this learner cannot drive a bumper robot: {cause}"));
        if !SWITCHES
            .iter()
            .all(|&id| config.event(id).is_some_and(|event| event.values.is_empty() && !event.is_triggered()))
        {
            return misfit(
                "it needs events with Id 1 (left switch) and 2 (right switch), with no values or triggers".into(),
            );
        }
        match config.actions().iter().find(|action| moves(action).is_none()) {
            Some(action) => {
                let hint = crate::files::did_you_mean(
                    action.class_name.as_deref().unwrap_or(""),
                    ACTIONS.map(|(name, _)| name),
                );
                misfit(format!("action {} needs a ClassName that the robot knows; {hint}", action.id.0))
            }
            None => Ok(()),
        }
    }

    fn obey(&mut self, report: &Report, learner: &mut SharedLearner, now_ms: u64) {
        report.credits().for_each(|credit| learner.curve.add(credit.outcome == Outcome::Reward));
        let config = learner.context.config();
        let Some((choice, strategy)) =
            report.response().and_then(|choice| Some((choice, config.strategy(choice.strategy)?)))
        else {
            return;
        };
        let odds = config
            .strategy_index(strategy.id)
            .map_or(0.0, |index| learner.context.automaton(&choice.pattern).probabilities()[index]);
        let (pattern, action) = (config.pattern_label(&choice.pattern), config.strategy_label(strategy.id));
        self.doing = format!("After “{pattern}” it drew “{action}”, which had a chance of {:.0}%.", 100.0 * odds);
        self.make_plan(config, strategy, now_ms);
    }

    fn obey_server(&mut self, order: Order, config: &Config, now_ms: u64) {
        let Some((event, strategy)) = config.event(order.event).zip(config.strategy(order.strategy)) else { return };
        let why = if order.is_answered { "the server said" } else { "no answer came, so it fell back on" };
        self.doing = format!("After “{}” {why} “{}”.", event.label, config.strategy_label(strategy.id));
        self.make_plan(config, strategy, now_ms);
    }

    fn make_plan(&mut self, config: &Config, strategy: &Strategy, now_ms: u64) {
        self.plan.clear();
        let mut start_ms = now_ms;
        for step in &strategy.steps {
            let length_ms = if step.parameters.is_empty() { DEFAULT_ACTION_MS } else { step.duration_ms() };
            match config.action(step.action).and_then(moves).unwrap_or_default() {
                [first, second] => {
                    self.plan.extend([(*first, start_ms + length_ms / 4), (*second, start_ms + length_ms)])
                }
                moves => self.plan.extend(moves.iter().map(|&only| (only, start_ms + length_ms))),
            }
            start_ms += length_ms;
        }
    }
}

impl Brain for Bumper {
    fn sensor(&self) -> &'static Sensor {
        &switches::BUMPER
    }

    fn decide(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Pulses {
        let &mut Surroundings { build, robot_id, tick, .. } = surroundings;
        let (now_ms, servos, is_closed) =
            (tick * TICK_MS, build.settings.servos, percept.map(|pin| pin == switches::CLOSED));
        let Some(learner) = surroundings.learners.named(&self.learner) else { return servos.stopped() };
        if let Some(remote) = &mut learner.remote {
            self.client.interrupt();
            if let Some(order) = remote.take_order(learner.context.config(), robot_id, tick) {
                self.obey_server(order, learner.context.config(), now_ms);
            } else if remote.keeps_waiting(robot_id) {
                return servos.stopped();
            }
        } else {
            let timers = self.client.advance(&mut learner.context, now_ms);
            self.obey(&timers, learner, now_ms);
        }
        self.plan.retain(|&(_, end_ms)| end_ms > now_ms + TICK_MS / 2);

        // A switch that is held against a wall fires again once the action is over.
        let fires =
            |side: usize| is_closed[side] && (self.open_frames[side] >= DEBOUNCE_FRAMES || self.plan.is_empty());
        if let Some(switch) = (0..2).find(|&side| fires(side)).map(|side| SWITCHES[side]) {
            self.bumps += 1;
            if let Some(remote) = &mut learner.remote {
                remote.ask(learner.context.config(), robot_id, tick, switch, Vec::new());
            } else if let Ok(report) = self.client.handle(&mut learner.context, now_ms, switch, &[]) {
                self.obey(&report, learner, now_ms);
            }
        }
        self.open_frames =
            [0, 1].map(|side| if is_closed[side] { 0 } else { self.open_frames[side].saturating_add(1) });

        let (left, right) = self.plan.front().map_or(FORWARD, |(drive, _)| *drive);
        servos.driving(left, right)
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.bumps).wholes(self.open_frames.map(u64::from)).count(self.plan.len());
        for &((left, right), end_ms) in &self.plan {
            list.signed(left).signed(right).whole(end_ms);
        }
        list.wholes(self.client.state());
    }

    fn explain(&self, _: &Settings) -> String {
        if self.plan.is_empty() {
            "Nothing is touching its switches, so it drives straight on.".into()
        } else {
            self.doing.clone()
        }
    }

    fn heap_bytes(&self) -> usize {
        1000
    }
}
