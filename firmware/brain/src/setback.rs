use crate::{Reading, Settings};

/// How long the reading has stayed far from the best one, which tells MERWIL when to start afresh.
///
/// The best reading is the brightest, or the darkest for a robot that is shy of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setback {
    pub best: Reading,
    /// In a row, each more than [`Settings::afresh_below`] counts worse than the best.
    pub interactions: u8,
}

impl Setback {
    pub const fn new(best: Reading) -> Self {
        Self { best, interactions: 0 }
    }

    /// Takes the reading at the end of an interaction, and says whether it is time to start afresh.
    pub const fn add(&mut self, reading: Reading, settings: &Settings) -> bool {
        let (low, high) = if settings.is_shy_of_light() { (self.best.0, reading.0) } else { (reading.0, self.best.0) };
        if high < low {
            self.best = reading;
        }
        if high <= low + settings.afresh_below as u16 {
            self.interactions = 0;
            return false;
        }
        self.interactions += 1;
        if self.interactions < settings.afresh_after {
            return false;
        }
        // With its best forgotten, a robot that now learns a bad habit would keep it.
        // With its best kept, a robot whose lamp was dimmed would start afresh for ever.
        *self = Self::new(Reading((low + high) / 2));
        true
    }
}
