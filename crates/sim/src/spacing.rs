//! How a series that grows with a run stays bounded: when it is full, every other entry goes.

/// A series has an entry at each multiple of this many ticks or trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spacing(pub u64);

impl Spacing {
    pub fn includes(self, place: u64) -> bool {
        place.is_multiple_of(self.0)
    }

    /// Whether a series from zero up to `place` would have this many entries or more.
    pub fn fills(self, entries: u64, place: u64) -> bool {
        place / self.0 >= entries
    }

    pub fn double(&mut self) {
        self.0 = self.0.saturating_mul(2);
    }

    /// Drops the entries that lie between the multiples.
    pub fn thin<T>(self, series: &mut Vec<T>, place_of: impl Fn(&T) -> u64) {
        series.retain(|entry| self.includes(place_of(entry)));
    }
}
