//! Measures, zones, charge and logs over the time of one run.

use std::collections::{BTreeMap, BTreeSet};

use photovore_sim::{
    Simulation,
    measure::{Measures, Quantity, Series},
};
use serde::{Deserialize, Serialize};

/// The most samples kept of a curve over time.
const CURVE_POINTS: usize = 60;

/// Counts back from the last sample, so that a curve reaches the end of its run.
pub fn thinned<T>(samples: &[T]) -> impl Iterator<Item = &T> {
    samples.iter().rev().step_by(samples.len().div_ceil(CURVE_POINTS).max(1)).rev()
}

/// For each quantity, the ticks at which it has a value, and those values.
#[derive(Default, Serialize, Deserialize)]
pub struct Traces(BTreeMap<Quantity, Vec<(u64, f32)>>);

impl Traces {
    pub fn of_swarm(at_start: &Measures, simulation: &Simulation) -> Self {
        let (end, at_end) = (simulation.tick(), simulation.measures());
        let samples = thinned(&simulation.statistics().measures).map(|(tick, measures)| (*tick, measures));
        let before_end = [(0, at_start)].into_iter().chain(samples).filter(|(tick, _)| *tick < end);
        let mut traces = Self::default();
        for (tick, measures) in before_end.chain([(end, &at_end)]) {
            measures.quantities().for_each(|(quantity, value)| traces.push(quantity, tick, value));
        }
        traces
    }

    pub fn of_group(series: &Series) -> Self {
        let mut traces = Self::default();
        for quantity in series.quantities() {
            for sample in thinned(&series.samples) {
                if let Some(mean) = series.mean(&quantity, sample) {
                    traces.push(quantity.clone(), sample.tick, mean);
                }
            }
        }
        traces
    }

    /// A log may be too large for single precision, and JSON has no infinity.
    fn push(&mut self, quantity: Quantity, tick: u64, value: f64) {
        if (value as f32).is_finite() {
            self.0.entry(quantity).or_default().push((tick, value as f32));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Quantity, &[(u64, f32)])> {
        self.0.iter().map(|(quantity, points)| (quantity, &points[..]))
    }

    pub fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.keys()
    }

    pub fn ticks(&self) -> BTreeSet<u64> {
        self.0.values().flatten().map(|(tick, _)| *tick).collect()
    }

    pub fn at(&self, quantity: &Quantity, tick: u64) -> Option<f32> {
        let points = self.0.get(quantity)?;
        Some(points[points.binary_search_by_key(&tick, |(tick, _)| *tick).ok()?].1)
    }
}
