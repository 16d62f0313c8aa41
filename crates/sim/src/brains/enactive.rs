//! The one-sensor robots. Their logic is the firmware's: this only remembers enough to explain it.

use std::num::NonZeroU32;

use photovore_brain::{
    Agent, Interaction, InteractionPair, LightChange, Merwil, Merwol, Policy, Pulses, RandomTurns, Reading, Setback,
    Settings, Timeline, Turn,
};

use super::{Brain, BrainConfig, BrainIo, BrainKind, Cadence, Detail, Emblem, Mark};
use crate::{scene::Program, state_list::StateList};

/// How long the inspector calls a fresh start recent: 5 s, with the usual frames.
const RECENT_INTERACTIONS: u64 = 25;
/// Its number among the parts of the state hash, in `simulation/hash.rs`.
const SETBACK_PART: u64 = 13;

pub static MERWOL: BrainKind = BrainKind {
    label: "MERWOL",
    cadence: Cadence::EachInteraction,
    firmware: Some(photovore_image::Program::Merwol),
    emblem: Emblem { palette_slot: 0, mark: Mark::polygon(16, 0) },
    ..BrainKind::new("Merwol", |_| Box::new(Enactive::new(Merwol)))
};

pub static MERWIL: BrainKind = BrainKind {
    label: "MERWIL",
    cadence: Cadence::EachInteraction,
    own_program_fields: &["valences", "skip_first_scheme", "start_afresh", "afresh_below", "afresh_after"],
    firmware: Some(photovore_image::Program::Merwil),
    emblem: Emblem { palette_slot: 1, mark: Mark::polygon(3, 0) },
    variant: shy_of_light,
    ..BrainKind::new("Merwil", |_| Box::new(Enactive::new(Merwil::new())))
};

pub static RANDOM: BrainKind = BrainKind {
    cadence: Cadence::EachInteraction,
    emblem: Emblem { palette_slot: 3, mark: Mark::star(4, 45, 35) },
    ..BrainKind::new("Random", |seed| Box::new(Enactive::new(RandomTurns::new(NonZeroU32::MIN | seed as u32))))
};

fn shy_of_light(program: &Program) -> Option<(&'static str, Emblem)> {
    let emblem = Emblem { palette_slot: 2, mark: Mark::star(3, 180, 20) };
    program.settings().is_shy_of_light().then_some(("MERWIL, shy of light", emblem))
}

/// A figure for the inspector. None before the first interaction.
pub struct LastEnactment(pub Option<Enactment>);

/// A figure for the inspector: the 16 schemes, and the 4 interactions that they propose.
pub struct MerwilTables {
    pub agent: Agent<Merwil>,
    pub has_enacted: bool,
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enactment {
    pub intended: Interaction,
    pub enacted: Interaction,
    pub next: Interaction,
    pub timeline: Timeline,
    /// How many interactions it has had, counting this one.
    pub count: u64,
    /// The readings before and after.
    pub light: [Reading; 2],
}

#[derive(Clone)]
struct Enactive<P> {
    agent: Agent<P>,
    reading: Option<Reading>,
    last: Option<Enactment>,
    /// Whether it last decided with [`Settings::start_afresh`].
    may_start_afresh: bool,
    fresh_starts: Option<FreshStarts>,
}

#[derive(Clone, Copy)]
struct FreshStarts {
    count: u64,
    /// The [`Enactment::count`] of the latest.
    at_interaction: u64,
}

impl FreshStarts {
    /// Adds them to `choice`, the sentence on the turn after `last`.
    fn explain(self, choice: &str, last: Enactment, settings: &Settings) -> String {
        let times = match self.count {
            1 => "once".into(),
            2 => "twice".into(),
            count => format!("{count} times"),
        };
        if last.count - self.at_interaction >= RECENT_INTERACTIONS {
            return format!("{choice} It has started afresh {times}.");
        }
        let cause = if settings.is_shy_of_light() { "above its darkest" } else { "below its best" };
        format!("It has just started afresh ({times} so far), as the light stayed far {cause}. {choice}")
    }
}

impl<P: Policy> Enactive<P> {
    fn new(policy: P) -> Self {
        Self { agent: Agent::new(policy), reading: None, last: None, may_start_afresh: false, fresh_starts: None }
    }
}

impl<P: KnownPolicy + Clone + Send + Sync + 'static> Brain for Enactive<P> {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let (settings, reading, intended) = (&io.config.program, io.read(0), self.agent.intended());
        let turn = self.agent.step(reading, settings);
        self.last = self.reading.replace(reading).map(|before| Enactment {
            intended,
            enacted: self.agent.timeline().last(),
            next: self.agent.intended(),
            timeline: self.agent.timeline(),
            count: self.last.map_or(1, |last| last.count + 1),
            light: [before, reading],
        });
        self.may_start_afresh = settings.start_afresh;
        if let Some(last) = self.last {
            if self.agent.policy().has_just_started_afresh() {
                let count = self.fresh_starts.map_or(1, |earlier| earlier.count + 1);
                self.fresh_starts = Some(FreshStarts { count, at_interaction: last.count });
            }
            io.count_intention(last.intended == last.enacted);
        }
        Some(settings.servos.turning(turn))
    }

    fn list_state(&self, list: &mut StateList) {
        list.optional(self.reading.map(|reading| reading.0)).whole(self.last.is_some());
        list.whole(self.agent.intended().code() as u64).whole(self.agent.timeline().0);
        self.agent.policy().list_state(list);
        if self.may_start_afresh
            && let Some(setback) = self.agent.policy().setback()
        {
            list.whole(SETBACK_PART).whole(setback.best.0).whole(setback.interactions);
        }
    }

    fn explain(&self, config: &BrainConfig) -> String {
        let Some(last) = self.last else {
            return "It starts by turning right, as it has nothing to go on yet.".into();
        };
        let choice = self.agent.policy().explain(last, &config.program);
        match self.fresh_starts {
            Some(fresh_starts) => fresh_starts.explain(&choice, last, &config.program),
            None => choice,
        }
    }

    fn inspect(&self, config: &BrainConfig) -> Vec<Detail> {
        let mut details = vec![Detail::Figure(Box::new(LastEnactment(self.last)))];
        details.extend(P::inspect(self, &config.program));
        details
    }
}

/// What the simulator needs of a policy, and the chip doesn't.
trait KnownPolicy: Policy + Sized {
    fn list_state(&self, list: &mut StateList);
    fn explain(&self, last: Enactment, settings: &Settings) -> String;

    fn inspect(_: &Enactive<Self>, _: &Settings) -> Option<Detail> {
        None
    }

    fn setback(&self) -> Option<Setback> {
        None
    }

    fn has_just_started_afresh(&self) -> bool {
        false
    }
}

pub(super) fn side(turn: Turn) -> &'static str {
    match turn {
        Turn::Right => "right",
        Turn::Left => "left",
    }
}

impl KnownPolicy for Merwol {
    fn list_state(&self, _: &mut StateList) {}

    fn explain(&self, Enactment { enacted, next, light: [before, after], .. }: Enactment, _: &Settings) -> String {
        let (effect, choice) = match enacted.outcome() {
            LightChange::Darker => ("made it darker", "switches to"),
            LightChange::Brighter if after > before => ("made it brighter", "keeps turning"),
            LightChange::Brighter => ("changed too little to count", "keeps turning"),
        };
        format!(
            "Turning {} {effect} ({} to {}), so it {choice} {}.",
            side(enacted.turn()),
            before.0,
            after.0,
            side(next.turn())
        )
    }
}

impl KnownPolicy for Merwil {
    fn inspect(brain: &Enactive<Self>, &settings: &Settings) -> Option<Detail> {
        let tables = MerwilTables { agent: brain.agent.clone(), has_enacted: brain.last.is_some(), settings };
        Some(Detail::Figure(Box::new(tables)))
    }

    fn list_state(&self, list: &mut StateList) {
        list.wholes(InteractionPair::all().map(|scheme| self.count(scheme).into()));
        for intended in Interaction::ALL {
            list.optional(self.alternative(intended).map(|other| other.code() as u64));
        }
    }

    fn setback(&self) -> Option<Setback> {
        Some(Merwil::setback(self))
    }

    fn has_just_started_afresh(&self) -> bool {
        Merwil::has_just_started_afresh(self)
    }

    fn explain(&self, Enactment { enacted, next, .. }: Enactment, settings: &Settings) -> String {
        let value = |candidate| self.final_value(enacted, candidate, settings);
        let rival = Interaction::ALL
            .into_iter()
            .filter(|other| other.turn() != next.turn())
            .map(value)
            .max()
            .unwrap_or_default();
        let (context, best, turn, other) =
            (enacted.symbol(), next.symbol(), side(next.turn()), side(next.turn().opposite()));
        if value(next) == rival {
            format!(
                "After {context}, both turns are worth {rival}, so it takes the lowest code, {best}, and turns {turn}."
            )
        } else {
            format!(
                "After {context}, trying {best} is worth {} and turning {other} at best {rival}, so it turns {turn}.",
                value(next)
            )
        }
    }
}

impl KnownPolicy for RandomTurns {
    fn list_state(&self, list: &mut StateList) {
        list.whole(self.state());
    }

    fn explain(&self, last: Enactment, _: &Settings) -> String {
        format!("It tossed a coin and turns {}, whatever the light does.", side(last.next.turn()))
    }
}
