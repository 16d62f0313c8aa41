//! One number for the state of a world. Two runs that agree on it agree to the last bit.
//!
//! Each value is listed by hand, in the order that `docs/architecture.md` gives. Settings, names, explanations and
//! whatever follows from other values stay out, so only a change in behaviour changes a hash.

use std::fmt;

use bevy::math::Vec2;
use rand::Rng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Roster, Simulation,
    body::{Body, Identity, Pose, Wheels},
    measure::Record,
    physics::{self, Remainder},
    sensors::Senses,
};
use crate::scene::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Each part of the list starts with its number. A part that a world doesn't have adds nothing.
#[derive(Clone, Copy)]
enum Part {
    Clock = 1,
    Body = 2,
    Robot = 3,
    Torch = 4,
    Learner = 5,
    Server = 6,
    Pong = 7,
}

impl Simulation {
    pub fn state_hash(&self) -> StateHash {
        let list = &mut StateList(Xxh3Default::new());
        let (roster, bodies) = (self.world.resource::<Roster>(), physics::bodies(&self.world));
        list.begin(Part::Clock).whole(self.tick()).whole(roster.next_id);
        for &entity in roster.robots.iter().chain(&roster.pucks) {
            let (identity, body, pose, remainder) =
                self.world.entity(entity).components::<(&Identity, &Body, &Pose, &Remainder)>();
            list.begin(Part::Body).whole(identity.id).vector(pose.at).vector(pose.facing);
            list.vector(bodies[body.0].linvel()).real(bodies[body.0].angvel()).vector(remainder.owed_m);
        }
        for robot in self.robots() {
            let [left_m_s, right_m_s] = robot.part::<Wheels>().speed_m_s;
            list.begin(Part::Robot).real(left_m_s).real(right_m_s).whole(robot.next_decision_tick());
            list.generator(&robot.part::<Senses>().noise).optional(robot.part::<Record>().arrived_tick);
            robot.brain().list_state(list);
        }
        if let Some(torch) = self.lighting().torch {
            list.begin(Part::Torch).vector(torch);
        }
        for learner in self.learners() {
            list.begin(Part::Learner).wholes(learner.context.state());
            if let Some(remote) = &learner.remote {
                remote.list_state(list.begin(Part::Server));
            }
        }
        if let Some(game) = self.pong() {
            game.list_state(list.begin(Part::Pong));
        }
        StateHash(list.0.digest())
    }
}

/// Takes a world's state, one value at a time. Each becomes eight bytes, lowest first, whatever its type.
pub struct StateList(Xxh3Default);

impl StateList {
    fn begin(&mut self, part: Part) -> &mut Self {
        self.whole(part as u64)
    }

    pub fn whole(&mut self, number: impl Into<u64>) -> &mut Self {
        self.0.update(&number.into().to_le_bytes());
        self
    }

    pub fn wholes(&mut self, numbers: impl IntoIterator<Item = u64>) -> &mut Self {
        for number in numbers {
            self.whole(number);
        }
        self
    }

    pub fn signed(&mut self, number: impl Into<i64>) -> &mut Self {
        self.whole(number.into().cast_unsigned())
    }

    /// Goes before the entries of a list whose length can change.
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.whole(count as u64)
    }

    pub fn optional(&mut self, number: Option<impl Into<u64>>) -> &mut Self {
        self.whole(number.is_some()).wholes(number.map(Into::into))
    }

    pub fn real(&mut self, number: impl Into<f64>) -> &mut Self {
        // Platforms differ in a NaN's bits and in the sign of a zero. Adding zero turns -0 into 0.
        let number = number.into() + 0.0;
        self.whole(if number.is_nan() { u64::MAX } else { number.to_bits() })
    }

    pub fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.real(vector.x).real(vector.y)
    }

    /// For text that is itself state, as in a script's memory.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.chars().count()).wholes(text.chars().map(u64::from))
    }

    /// A generator hides its state, so its next output stands for it.
    pub fn generator(&mut self, generator: &Generator) -> &mut Self {
        self.whole(generator.clone().next_u64())
    }
}
