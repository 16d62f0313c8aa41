//! Every random number comes from the scene's seed, through a generator that is the same on all platforms.

use rand::SeedableRng;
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

/// The value of `draw` that stands for the entry's own number.
pub(super) const OWN_NUMBER: u32 = 0;
