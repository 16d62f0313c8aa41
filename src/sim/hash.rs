//! One number for the whole state of a world. Two runs that agree on it agree to the last bit.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use rand::Rng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::{
    Roster, Simulation,
    body::{Body, Identity, Pose},
    physics,
    sensors::Senses,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Simulation {
    pub fn state_hash(&self) -> StateHash {
        let hasher = &mut PortableHasher(Xxh3Default::new());
        self.tick().hash(hasher);
        let (roster, bodies) = (self.world.resource::<Roster>(), physics::bodies(&self.world));
        for &entity in roster.robots.iter().chain(&roster.pucks) {
            let (identity, body, Pose { at, facing }) =
                self.world.entity(entity).components::<(&Identity, &Body, &Pose)>();
            let (velocity, spin) = (bodies[body.0].linvel(), bodies[body.0].angvel());
            // Adding zero turns -0 into 0: platforms may differ in that sign, and nothing depends on it.
            let motion =
                [at.x, at.y, facing.x, facing.y, velocity.x, velocity.y, spin].map(|number| (number + 0.0).to_bits());
            (identity.id, motion).hash(hasher);
        }
        for robot in self.robots() {
            (robot.next_decision_tick(), robot.part::<Senses>().noise.clone().next_u64()).hash(hasher);
            robot.brain().hash_state(hasher);
        }
        for learner in self.learners() {
            learner.context.hash(hasher);
            learner.remote.iter().for_each(|remote| remote.hash(hasher));
        }
        self.pong().hash(hasher);
        StateHash(hasher.finish())
    }
}

/// Derived `Hash` writes lengths and tags as `usize`, which is narrower in a browser.
struct PortableHasher(Xxh3Default);

impl Hasher for PortableHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_isize(&mut self, number: isize) {
        self.write_i64(number as i64);
    }

    fn finish(&self) -> u64 {
        self.0.digest()
    }
}
