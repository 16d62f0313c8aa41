use crate::spacing::Spacing;

/// The share of successes over a growing number of trials, in bounded memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    so_far: Count,
    /// At the end of each full bin.
    bin_ends: Vec<Count>,
    bin_trials: Spacing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Count {
    trials: u64,
    successes: u64,
}

impl Default for Curve {
    fn default() -> Self {
        Self { so_far: Count::default(), bin_ends: Vec::new(), bin_trials: Spacing(5) }
    }
}

impl Curve {
    const BINS: u64 = 64;

    pub(crate) fn add(&mut self, success: bool) {
        if self.bin_trials.fills(Self::BINS, self.so_far.trials) {
            self.bin_trials.double();
            self.bin_trials.thin(&mut self.bin_ends, |count| count.trials);
        }
        self.so_far.trials += 1;
        self.so_far.successes += u64::from(success);
        if self.bin_trials.includes(self.so_far.trials) {
            self.bin_ends.push(self.so_far);
        }
    }

    pub fn trials(&self) -> u64 {
        self.so_far.trials
    }

    /// For each full bin, the trials up to its end and its share of successes.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (u64, f64)> {
        self.bin_ends.iter().enumerate().map(|(bin, end)| {
            let before = self.bin_ends[..bin].last().map_or(0, |start| start.successes);
            (end.trials, (end.successes - before) as f64 / self.bin_trials.0 as f64)
        })
    }
}
