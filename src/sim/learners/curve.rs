/// The share of successes over a growing number of trials, in bounded memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve {
    trials: u64,
    successes: Vec<u64>,
    doublings: u32,
}

impl Curve {
    const BINS: usize = 64;

    fn bin_trials(&self) -> u64 {
        5 << self.doublings
    }

    pub(in crate::sim) fn add(&mut self, success: bool) {
        if self.trials == self.bin_trials() * Self::BINS as u64 {
            self.successes = self.successes.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.doublings += 1;
        }
        let bin = (self.trials / self.bin_trials()) as usize;
        self.successes.resize(bin + 1, 0);
        self.successes[bin] += u64::from(success);
        self.trials += 1;
    }

    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// For each full bin, the trials up to its end and its share of successes.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = (u64, f64)> {
        let size = self.bin_trials();
        let full = &self.successes[..(self.trials / size) as usize];
        full.iter().enumerate().map(move |(bin, &successes)| ((bin as u64 + 1) * size, successes as f64 / size as f64))
    }
}
