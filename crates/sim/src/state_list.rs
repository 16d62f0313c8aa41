//! One number for the state of a world. Two runs that agree on it agree to the last bit.

use std::fmt;

use bevy::math::Vec2;
use rand::Rng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::scene::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Takes a world's state, one value at a time. Each becomes eight bytes, lowest first, whatever its type.
pub struct StateList(Xxh3Default);

impl StateList {
    pub(crate) fn new() -> Self {
        Self(Xxh3Default::new())
    }

    pub(crate) fn hash(&self) -> StateHash {
        StateHash(self.0.digest())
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
