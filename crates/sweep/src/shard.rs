//! `--shard I/N`.

use std::str::FromStr;

/// Every `count`th run. Shard 0 is shard `count`, so a job array may count from either 0 or 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    pub fn has(self, run: usize) -> bool {
        (run + 1) % self.count == self.index % self.count
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.count > 0 && shard.index <= shard.count);
        shard.ok_or("expected I/N with I at most N, such as 3/8")
    }
}
