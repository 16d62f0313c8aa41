//! The one-sensor robots. Their logic is the firmware's: this only remembers enough to explain it.

use std::num::NonZeroU32;

use photovore_brain::{
    Agent, Interaction, InteractionPair, LightChange, Merwil, Merwol, Policy, Pulses, RandomTurns, Reading, Settings,
    Timeline, Turn,
};

use super::{Brain, Front, Kind, Look, Mark, Percept, Surroundings};
use crate::sim::StateList;

pub static MERWOL: Kind = Kind {
    make: |_, _| Box::new(Enactive::new(Merwol)),
    look: |_| one_eyed("MERWOL", [86, 180, 233], Mark::polygon(16, 0)),
};

pub static MERWIL: Kind = Kind {
    make: |_, _| Box::new(Enactive::new(Merwil::new())),
    look: |program| match program.valences.map(i16::from) {
        [right_up, right_down, left_up, left_down] if right_up + left_up < right_down + left_down => {
            one_eyed("MERWIL, shy of light", [214, 134, 186], Mark::star(3, 180, 20))
        }
        _ => one_eyed("MERWIL", [238, 110, 48], Mark::polygon(3, 0)),
    },
};

pub static RANDOM: Kind = Kind {
    make: |_, seed| Box::new(Enactive::new(RandomTurns::new(NonZeroU32::MIN | seed as u32))),
    look: |_| one_eyed("Random", [190, 194, 204], Mark::star(4, 45, 35)),
};

fn one_eyed(label: &'static str, srgb: [u8; 3], mark: Mark) -> Look {
    Look { label, srgb, mark, front: Front::OneEye }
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
pub struct Enactive<P> {
    pub agent: Agent<P>,
    reading: Option<Reading>,
    last: Option<Enactment>,
}

impl<P: Policy> Enactive<P> {
    pub fn new(policy: P) -> Self {
        Self { agent: Agent::new(policy), reading: None, last: None }
    }
}

impl<P: KnownPolicy + Clone + Send + Sync + 'static> Brain for Enactive<P> {
    fn decide(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Pulses {
        let (settings, reading, intended) = (&surroundings.build.settings, percept[0], self.agent.intended());
        let turn = self.agent.step(reading, settings);
        self.last = self.reading.replace(reading).map(|before| Enactment {
            intended,
            enacted: self.agent.timeline().last(),
            next: self.agent.intended(),
            timeline: self.agent.timeline(),
            count: self.last.map_or(1, |last| last.count + 1),
            light: [before, reading],
        });
        settings.servos.turning(turn)
    }

    fn list_state(&self, list: &mut StateList) {
        list.optional(self.reading.map(|reading| reading.0)).whole(self.last.is_some());
        list.whole(self.agent.intended().code() as u64).whole(self.agent.timeline().0);
        self.agent.policy().list_state(list);
    }

    fn explain(&self, settings: &Settings) -> String {
        match self.last {
            Some(last) => self.agent.policy().explain(last, settings),
            None => "It starts by turning right, as it has nothing to go on yet.".into(),
        }
    }

    fn enactment(&self) -> Option<Enactment> {
        self.last
    }
}

/// What the simulator needs of a policy, and the chip doesn't.
pub trait KnownPolicy: Policy {
    fn list_state(&self, list: &mut StateList);
    fn explain(&self, last: Enactment, settings: &Settings) -> String;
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
    fn list_state(&self, list: &mut StateList) {
        list.wholes(InteractionPair::all().map(|scheme| self.count(scheme).into()));
        for intended in Interaction::ALL {
            list.optional(self.alternative(intended).map(|other| other.code() as u64));
        }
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
