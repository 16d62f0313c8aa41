//! The statistics as a CSV file, with a row for each group at each sample.

use std::{collections::BTreeSet, io};

use photovore_files::{Csv, as_cell};

use super::{Quantity, Sample, Series, Statistics};
use crate::tick::seconds;

const HEADINGS: [&str; 8] =
    ["group", "time_s", "robots", "mean_lamp_distance_m", "share_arrived", "share_enacted", "arrived", "seed"];

impl Statistics {
    /// The swarm's measures are about all robots together, so each group's row repeats them.
    pub fn to_csv(&self, seed: u64) -> Vec<u8> {
        self.write_csv(seed).expect("writing to memory cannot fail")
    }

    fn write_csv(&self, seed: u64) -> io::Result<Vec<u8>> {
        let (mut csv, quantities) = (Csv::new(Vec::new()), self.quantities());
        csv.row((HEADINGS, Vec::from_iter(quantities.iter().map(|it| as_cell(&it.to_string()).into_owned()))))?;
        for series in &self.series {
            for sample in &series.samples {
                let Sample { tick, robots, mean_lamp_distance_m, share_arrived, share_enacted, .. } = *sample;
                let progress = (robots, mean_lamp_distance_m, share_arrived, share_enacted, sample.arrived());
                let values = Vec::from_iter(quantities.iter().map(|quantity| self.value(quantity, series, sample)));
                csv.row((as_cell(&series.build.group), seconds(tick), progress, seed, values))?;
            }
        }
        csv.finish()
    }

    /// All that have a value at some sample.
    pub fn quantities(&self) -> BTreeSet<Quantity> {
        let of_swarm = self.measures.iter().flat_map(|(_, measures)| measures.quantities()).map(|(it, _)| it);
        let mut quantities = BTreeSet::new();
        for quantity in of_swarm.chain(self.series.iter().flat_map(Series::quantities)) {
            quantities.insert(quantity);
        }
        quantities
    }

    fn value(&self, quantity: &Quantity, series: &Series, sample: &Sample) -> Option<f64> {
        if quantity.is_each_robots_own() {
            return series.mean(quantity, sample);
        }
        let place = self.measures.binary_search_by_key(&sample.tick, |(tick, _)| *tick).ok()?;
        self.measures[place].1.get(quantity)
    }
}
