//! The numbers that a group's brains log, averaged over its robots.

use std::collections::BTreeMap;

use crate::spacing::Spacing;

/// Over the robots that have a finite number to give.
#[derive(Clone, Copy, Default)]
pub(super) struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    pub fn add(&mut self, number: f64) {
        if number.is_finite() {
            self.sum += number;
            self.count += 1;
        }
    }

    pub fn get(self) -> Option<f64> {
        Some(self.sum / f64::from(self.count)).filter(|mean| mean.is_finite())
    }
}

/// For each name, its mean at each sample at which some robot of the group had logged it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogMeans(BTreeMap<String, Vec<(u64, f64)>>);

impl LogMeans {
    /// Twice what a script can log. Edits, or a brain in Rust, could otherwise add names without end.
    pub const MOST_NAMES: usize = 32;

    /// In order of name, each with its ticks and means.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[(u64, f64)])> {
        self.0.iter().map(|(name, means)| (name.as_str(), &means[..]))
    }

    pub fn at(&self, name: &str, tick: u64) -> Option<f64> {
        let means = self.0.get(name)?;
        Some(means[means.binary_search_by_key(&tick, |(tick, _)| *tick).ok()?].1)
    }

    pub(super) fn push(&mut self, tick: u64, now: &BTreeMap<&str, Mean>) {
        for (&name, mean) in now {
            let Some(mean) = mean.get() else { continue };
            if let Some(means) = self.0.get_mut(name) {
                means.push((tick, mean));
                continue;
            }
            if self.0.len() == Self::MOST_NAMES {
                // Names that are no longer logged make room.
                self.0.retain(|name, _| now.contains_key(name.as_str()));
            }
            if self.0.len() < Self::MOST_NAMES {
                self.0.insert(name.to_owned(), vec![(tick, mean)]);
            }
        }
    }

    pub(super) fn thin(&mut self, ticks_apart: Spacing) {
        self.0.retain(|_, means| {
            ticks_apart.thin(means, |(tick, _)| *tick);
            !means.is_empty()
        });
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.iter().map(|(name, means)| name.len() + size_of_val(means)).sum()
    }
}
