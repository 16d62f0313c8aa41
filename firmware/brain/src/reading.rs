use crate::LightChange;

/// Light as the chip knows it: counts of the 10-bit ADC, higher when brighter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reading(pub u16);

impl Reading {
    pub const MAX: Self = Self(1023);

    /// The mean of four conversions, rounded down.
    pub fn averaged(mut convert: impl FnMut() -> u16) -> Self {
        let mut sum = 0;
        for _ in 0..4u8 {
            sum += convert();
        }
        Self(sum >> 2)
    }

    /// Darker only if the light fell by more than `dead_band` counts.
    pub const fn outcome_since(self, earlier: Self, dead_band: u8) -> LightChange {
        if self.0 + (dead_band as u16) < earlier.0 { LightChange::Darker } else { LightChange::Brighter }
    }
}
