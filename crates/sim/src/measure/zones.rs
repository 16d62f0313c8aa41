//! How many robots are in each of the scene's zones.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::neighbours::Member;
use crate::scene::Zone;

/// In the scene's order. A robot is in a zone if its centre is inside it or on its edge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeadCounts {
    names: Arc<[String]>,
    counts: Vec<u32>,
}

impl HeadCounts {
    /// Shares the names of `earlier` if they are the same, so that a series holds them once.
    pub(super) fn new(zones: &[Zone], robots: &[Member], earlier: Option<&Self>) -> Self {
        let names = || zones.iter().map(|zone| &zone.name);
        let same = earlier.filter(|earlier| earlier.names.iter().eq(names()));
        let count = |zone: &Zone| {
            let rect = zone.rect();
            robots.iter().filter(|robot| rect.contains(robot.pose.at)).count() as u32
        };
        Self {
            names: same.map_or_else(|| names().cloned().collect(), |earlier| earlier.names.clone()),
            counts: zones.iter().map(count).collect(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.names.iter().map(String::as_str).zip(self.counts.iter().copied())
    }

    /// None if the scene had no zone of this name.
    pub fn get(&self, name: &str) -> Option<u32> {
        self.iter().find(|(own, _)| *own == name).map(|(_, count)| count)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.counts[..])
    }
}

impl Serialize for HeadCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
