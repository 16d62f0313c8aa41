//! Every random number comes from the scene's seed, through a generator that is the same on all platforms.

use rand::{Rng, SeedableRng};
pub use rand_pcg::Pcg32 as Generator;

/// Each use has streams of its own, so that adding a thing doesn't change what others draw.
#[derive(Clone, Copy)]
pub enum Stream {
    LampPlace = 1,
    MemberPlace = 2,
    Robot = 3,
    Pong = 4,
}

impl Stream {
    pub fn generator(self, seed: u64, index: u64) -> Generator {
        let key = [seed, self as u64, index].map(u64::to_le_bytes);
        Generator::seed_from_u64(xxhash_rust::xxh3::xxh3_64(key.as_flattened()))
    }
}

/// One draw of noise, with a mean of 0 and this standard deviation.
pub fn deviation(standard: f32, noise: &mut Generator) -> f32 {
    // The sum of four uniform bytes is near enough to normal, and the same on every platform.
    const MEAN: f32 = 510.0;
    const DEVIATION: f32 = 147.8;
    let sum: u16 = noise.next_u32().to_le_bytes().into_iter().map(u16::from).sum();
    standard * (f32::from(sum) - MEAN) / DEVIATION
}

/// The value of `draw` that stands for the entry's own number.
pub(super) const OWN_NUMBER: u32 = 0;
