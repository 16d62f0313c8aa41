use core::num::NonZeroU32;

use crate::{Interaction, LightChange, Policy, Settings, Timeline, Turn};

/// The control: it tosses a coin for each turn, whatever the light does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RandomTurns {
    xorshift: u32,
}

impl RandomTurns {
    pub const fn new(seed: NonZeroU32) -> Self {
        Self { xorshift: seed.get() }
    }

    /// All that its later tosses depend on.
    pub const fn state(self) -> u32 {
        self.xorshift
    }
}

impl Policy for RandomTurns {
    fn intend(&mut self, _: Interaction, _: Timeline, _: &Settings) -> Interaction {
        self.xorshift ^= self.xorshift << 13;
        self.xorshift ^= self.xorshift >> 17;
        self.xorshift ^= self.xorshift << 5;
        let turn = if self.xorshift >> 31 == 0 { Turn::Right } else { Turn::Left };
        Interaction::new(turn, LightChange::Brighter)
    }
}
