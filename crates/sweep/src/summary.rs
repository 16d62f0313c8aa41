//! Runs gathered by condition and group.

use std::collections::{BTreeMap, BTreeSet};

use photovore_sim::{self as sim, summary::PongSummary};

use super::{
    estimate::{Estimate, Range, Tally},
    plan::RunId,
    results::{Group, Learning, RunResult, Score, median_arrival_s},
};

/// One number for each run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Arrived,
    ArrivalTime,
    LampDistance,
    Bumps,
    Returned,
}

impl Measure {
    pub fn column(self) -> &'static str {
        match self {
            Self::Arrived => "share_arrived",
            Self::ArrivalTime => "mean_capped_arrival_s",
            Self::LampDistance => "mean_lamp_distance_m",
            Self::Bumps => "mean_bumps",
            Self::Returned => "share_returned",
        }
    }
}

/// One line for each run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curve {
    Learning,
    Arrived,
    LampDistance,
    Enacted,
}

#[derive(Default)]
pub struct Summary {
    /// By condition, then in the scene's order.
    pub cells: Vec<Cell>,
    pub runs: Vec<RunSummary>,
    /// Those that lack a curve in a run in which others have one.
    pub groups_without_curves: BTreeSet<String>,
    places: BTreeMap<(usize, String), usize>,
}

pub struct RunSummary {
    pub run: RunId,
    pub state_hash: String,
    pub score: Score,
    pub pong: Option<PongSummary>,
}

/// A group of robots or a learner, in one condition.
#[derive(Default)]
pub struct Cell {
    pub condition: usize,
    pub name: String,
    pub runs: u32,
    pub robots: usize,
    pub measures: BTreeMap<Measure, Tally>,
    arrivals_s: Vec<f64>,
    /// By tick.
    over_time: BTreeMap<(Curve, u64), Tally>,
    /// By a bin's size and its end, in trials. Runs with more trials have larger bins.
    learning: BTreeMap<(u64, u64), Tally>,
    largest_bin: u64,
}

impl Summary {
    pub fn add(&mut self, outcome: &RunResult) {
        let RunResult { run, seconds, pong, .. } = *outcome;
        for group in &outcome.groups {
            self.cell(run.condition, group.name.clone()).add_group(group, seconds);
        }
        if outcome.groups.iter().any(|group| !group.curve.is_empty()) {
            let without = outcome.groups.iter().filter(|group| group.curve.is_empty());
            self.groups_without_curves.extend(without.map(|group| group.name.clone()));
        }
        for learner in &outcome.learners {
            self.cell(run.condition, format!("Learner {}", learner.name)).add_learner(learner);
        }
        if let Some(pong) = pong {
            let cell = self.cell(run.condition, "Pong".into());
            let returned = (pong.balls > 0).then(|| pong.returns as f64 / pong.balls as f64);
            tally(&mut cell.measures, Measure::Returned, Range::Share, returned);
        }
        let score = Score::of(outcome.robots(), seconds);
        self.runs.push(RunSummary { run, state_hash: outcome.state_hash.clone(), score, pong });
    }

    /// Counts one more run in it.
    fn cell(&mut self, condition: usize, name: String) -> &mut Cell {
        let place = *self.places.entry((condition, name.clone())).or_insert(self.cells.len());
        if place == self.cells.len() {
            self.cells.push(Cell { condition, name, ..Cell::default() });
        }
        self.cells[place].runs += 1;
        &mut self.cells[place]
    }
}

fn tally<K: Ord>(tallies: &mut BTreeMap<K, Tally>, key: K, range: Range, value: Option<impl Into<f64>>) {
    if let Some(value) = value {
        tallies.entry(key).or_insert(Tally::new(range)).add(value.into());
    }
}

impl Cell {
    fn add_group(&mut self, group: &Group, seconds: f64) {
        let score = Score::of(group.robots.iter(), seconds);
        let arrival = if score.robots == 1 { Range::YesOrNo } else { Range::Share };
        let share_arrived = score.mean_lamp_distance_m.map(|_| score.arrived as f64 / score.robots as f64);
        self.robots += score.robots;
        self.arrivals_s.extend(group.robots.iter().filter_map(|robot| robot.arrived_s));
        tally(&mut self.measures, Measure::Arrived, arrival, share_arrived);
        tally(&mut self.measures, Measure::ArrivalTime, Range::Amount, score.mean_capped_arrival_s);
        tally(&mut self.measures, Measure::LampDistance, Range::Amount, score.mean_lamp_distance_m);
        tally(&mut self.measures, Measure::Bumps, Range::Amount, score.mean_bumps);
        for &(time_s, distance_m, arrived, enacted) in &group.curve {
            let tick = sim::ticks(time_s);
            tally(&mut self.over_time, (Curve::Arrived, tick), arrival, distance_m.and(Some(arrived)));
            tally(&mut self.over_time, (Curve::LampDistance, tick), Range::Amount, distance_m);
            tally(&mut self.over_time, (Curve::Enacted, tick), Range::Share, enacted);
        }
    }

    fn add_learner(&mut self, Learning { curve, .. }: &Learning) {
        self.largest_bin = self.largest_bin.max(curve.first().map_or(0, |(trials, _)| *trials));
        let mut curve = curve.clone();
        while let Some(&(size, _)) = curve.first() {
            for &(end, share) in &curve {
                tally(&mut self.learning, (size, end), Range::Share, Some(share));
            }
            curve = curve.chunks_exact(2).map(|pair| (pair[1].0, pair[0].1.midpoint(pair[1].1))).collect();
        }
    }

    pub fn never_arrived(&self) -> usize {
        self.robots - self.arrivals_s.len()
    }

    pub fn median_arrival_s(&self) -> Option<f64> {
        median_arrival_s(self.arrivals_s.iter().copied(), self.robots)
    }

    /// Against seconds, or for learning against trials.
    pub fn curve(&self, curve: Curve) -> Vec<(f64, Estimate)> {
        if curve == Curve::Learning {
            // It ends with the shortest run: those that go on longer are not a fair sample.
            let bins = self.learning.iter().filter(|((size, _), it)| *size == self.largest_bin && it.runs == self.runs);
            return bins.map(|(&(_, end), it)| (end as f64, it.estimate())).collect();
        }
        let points = self.over_time.range((curve, 0)..=(curve, u64::MAX));
        points.map(|(&(_, tick), it)| (sim::seconds(tick), it.estimate())).collect()
    }
}
