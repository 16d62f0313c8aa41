//! The bumper robot: it drives straight, tells its learner of each bump, and does as it is told.

use std::collections::VecDeque;

use photovore_brain::Pulses;
use vsla::{Config, EventId, Strategy};

use super::{Advice, Brain, BrainConfig, BrainIo, BrainKind, Detail, Emblem, LearnerRules, Mark, Takes};
use crate::{
    learners::Reason,
    scene::Hardware,
    sensors::{Mount, bump},
    state_list::StateList,
    tick::TICK_MS,
};

pub static KIND: BrainKind = BrainKind {
    takes: Takes::Learner(&LearnerRules {
        check_fit,
        template: ("bumper", include_str!("../../../../scenes/learners/bumper.xml")),
    }),
    default_sensors: |_| vec![Mount::new("left", &bump::KIND, 45.0), Mount::new("right", &bump::KIND, -45.0)],
    usual_hardware: Hardware::bumper,
    emblem: Emblem { palette_slot: 5, mark: Mark::polygon(6, 0) },
    ..BrainKind::new("Bumper", |_| Box::new(Bumper::default()))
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

fn check_fit(config: &Config) -> Result<(), String> {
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
            let hint = photovore_files::did_you_mean(
                action.class_name.as_deref().unwrap_or(""),
                ACTIONS.map(|(name, _)| name),
            );
            misfit(format!("action {} needs a ClassName that the robot knows; {hint}", action.id.0))
        }
        None => Ok(()),
    }
}

#[derive(Clone)]
struct Bumper {
    bumps: u64,
    /// Frames since each switch was last closed.
    open_frames: [u8; 2],
    /// Moves still to make, each with the time at which it ends.
    plan: VecDeque<(Drive, u64)>,
    /// What it last bumped, and what it was told to do about it.
    doing: String,
}

impl Default for Bumper {
    fn default() -> Self {
        Self { bumps: 0, open_frames: [DEBOUNCE_FRAMES; 2], plan: VecDeque::new(), doing: String::new() }
    }
}

fn describe(&Advice { strategy, reason, context, .. }: &Advice) -> String {
    let config = context.config();
    let action = config.strategy_label(strategy.id);
    let label = |event: EventId| config.event(event).map_or("", |event| &event.label);
    match reason {
        Reason::Drawn(pattern) => {
            let automaton = context.automaton(pattern);
            let odds = config.strategy_index(strategy.id).map_or(0.0, |index| automaton.probabilities()[index]);
            let pattern = config.pattern_label(pattern);
            format!("After “{pattern}” it drew “{action}”, which had a chance of {:.0}%.", 100.0 * odds)
        }
        Reason::Server(event) => format!("After “{}” the server said “{action}”.", label(*event)),
        Reason::Habit(event) => format!("After “{}” no answer came, so it fell back on “{action}”.", label(*event)),
    }
}

impl Bumper {
    fn pulses(&self, config: &BrainConfig) -> Pulses {
        let (left, right) = self.plan.front().map_or(FORWARD, |(drive, _)| *drive);
        config.program.servos.driving(left, right)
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
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let now_ms = io.tick * TICK_MS;
        let is_closed = [io.read(0), io.read(1)].map(|reading| reading.0 > 0);
        self.plan.retain(|&(_, end_ms)| end_ms > now_ms + TICK_MS / 2);

        // A switch that is held against a wall fires again once the action is over.
        let fires =
            |side: usize| is_closed[side] && (self.open_frames[side] >= DEBOUNCE_FRAMES || self.plan.is_empty());
        if let Some(switch) = (0..2).find(|&side| fires(side)).map(|side| SWITCHES[side]) {
            self.bumps += 1;
            io.raise(switch, Vec::new());
        }
        self.open_frames =
            [0, 1].map(|side| if is_closed[side] { 0 } else { self.open_frames[side].saturating_add(1) });
        Some(self.pulses(io.config))
    }

    fn obey(&mut self, advice: &Advice, config: &BrainConfig) -> Option<Pulses> {
        self.doing = describe(advice);
        self.make_plan(advice.context.config(), advice.strategy, advice.now_ms);
        Some(self.pulses(config))
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.bumps).wholes(self.open_frames.map(u64::from)).count(self.plan.len());
        for &((left, right), end_ms) in &self.plan {
            list.signed(left).signed(right).whole(end_ms);
        }
    }

    fn explain(&self, _: &BrainConfig) -> String {
        if self.plan.is_empty() {
            "Nothing is touching its switches, so it drives straight on.".into()
        } else {
            self.doing.clone()
        }
    }

    fn inspect(&self, _: &BrainConfig) -> Vec<Detail> {
        vec![Detail::Sentence(format!("{} bumps so far. The Learner tab shows what it has learned.", self.bumps))]
    }

    fn bumps(&self) -> Option<u64> {
        Some(self.bumps)
    }

    fn heap_bytes(&self) -> usize {
        1000
    }
}
