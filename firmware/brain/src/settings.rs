use core::ops::RangeInclusive;

use crate::{Servo, Servos};

/// All that a user can tune in a robot's program, on screen and on the chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// The valences come first, where the chip reaches them on its stack in one instruction.
#[repr(C)]
pub struct Settings {
    /// How much MERWIL likes `r+`, `r-`, `l+` and `l-`.
    pub valences: [i8; 4],
    pub servos: Servos,
    /// The fall in ADC counts that still isn't "darker".
    pub dead_band: u8,
    pub frames_per_interaction: u8,
    /// The published MERWIL counts its first scheme, though that scheme's first half never happened.
    pub skip_first_scheme: bool,
    /// MERWIL forgets what it has learned after a long [`Setback`](crate::Setback). The published one never does.
    pub start_afresh: bool,
    /// The ADC counts by which a reading can be worse than the best, and still not be a setback.
    pub afresh_below: u8,
    /// The interactions that a setback must last.
    pub afresh_after: u8,
}

impl Settings {
    /// The published robots.
    pub const DEFAULT: Self = Self {
        servos: Servos { left: Servo::DEFAULT, right: Servo::DEFAULT },
        dead_band: 2,
        frames_per_interaction: 10,
        valences: [1, -1, 1, -1],
        skip_first_scheme: false,
        start_afresh: false,
        afresh_below: 20,
        afresh_after: 50,
    };

    pub const NEUTRAL_US: RangeInclusive<u16> = 1200..=1800;
    pub const FRAMES_PER_INTERACTION: RangeInclusive<u8> = 1..=250;
    pub const VALENCE: RangeInclusive<i8> = -100..=100;
    pub const AFRESH_AFTER: RangeInclusive<u8> = 1..=250;

    /// Whether MERWIL likes "darker" more than "brighter", and so flees the light.
    pub const fn is_shy_of_light(&self) -> bool {
        let [right_brighter, right_darker, left_brighter, left_darker] = self.valences;
        (right_brighter as i16 + left_brighter as i16) < right_darker as i16 + left_darker as i16
    }
}
