//! Runs gathered by condition and group.

use std::collections::{BTreeMap, BTreeSet};

use photovore_sim::{self as sim, measure::Quantity, summary::PongSummary};

use super::{
    estimate::{Estimate, Range, Tally},
    plan::RunId,
    results::{Group, Learning, RunResult, Score, mean_of, median_arrival_s},
    traces::Traces,
};

/// What the tables and the report call a scene's robots taken together.
const SWARM: &str = "All robots";

/// One number for each run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Arrived,
    ArrivalTime,
    LampDistance,
    Bumps,
    Returned,
    /// At the end of the run.
    Of(Quantity),
}

impl Measure {
    pub fn column(&self) -> String {
        let column = match self {
            Self::Arrived => "share_arrived",
            Self::ArrivalTime => "mean_capped_arrival_s",
            Self::LampDistance => "mean_lamp_distance_m",
            Self::Bumps => "mean_bumps",
            Self::Returned => "share_returned",
            Self::Of(quantity) => return quantity.to_string(),
        };
        column.into()
    }
}

/// One line for each run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curve {
    Learning,
    Arrived,
    LampDistance,
    Enacted,
    Of(Quantity),
}

impl Curve {
    pub fn column(&self) -> String {
        match self {
            Self::Learning => "share_successful".into(),
            Self::Arrived => Measure::Arrived.column(),
            Self::LampDistance => Measure::LampDistance.column(),
            Self::Enacted => "share_enacted".into(),
            Self::Of(quantity) => quantity.to_string(),
        }
    }
}

#[derive(Default)]
pub struct Summary {
    /// By condition, then in the scene's order.
    pub cells: Vec<Cell>,
    pub runs: Vec<RunSummary>,
    /// Those that lack a curve in a run in which others have one.
    pub groups_without_curves: BTreeSet<String>,
    /// Those that say something in some run, as the cluster of a lone robot does not.
    pub telling: BTreeSet<Quantity>,
    /// Runs with robots, from a release that had no measures.
    pub unmeasured_runs: usize,
    /// Each sentence, with the runs that said it.
    pub refused_events: BTreeMap<String, Vec<RunId>>,
    places: BTreeMap<(usize, String), usize>,
}

pub struct RunSummary {
    pub run: RunId,
    pub state_hash: String,
    pub score: Score,
    pub pong: Option<PongSummary>,
    /// The first measure that says something about this run, at its end.
    pub headline: Option<(Quantity, f32)>,
}

/// A group of robots, all robots together or a learner, in one condition.
#[derive(Default)]
pub struct Cell {
    pub condition: usize,
    pub name: String,
    pub runs: u32,
    pub robots: usize,
    pub measures: BTreeMap<Measure, Tally>,
    arrivals_s: Vec<f64>,
    /// By tick.
    pub over_time: BTreeMap<Curve, BTreeMap<u64, Tally>>,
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
        let headline = self.add_quantities(outcome, score.robots);
        for sentence in &outcome.refused_events {
            self.refused_events.entry(sentence.clone()).or_default().push(run);
        }
        self.runs.push(RunSummary { run, state_hash: outcome.state_hash.clone(), score, pong, headline });
    }

    /// Gives the run's headline.
    fn add_quantities(&mut self, outcome: &RunResult, robots: usize) -> Option<(Quantity, f32)> {
        let Some(quantities) = &outcome.quantities else {
            self.unmeasured_runs += usize::from(robots > 0);
            return None;
        };
        if !outcome.swarm.is_empty() {
            let cell = self.cell(outcome.run.condition, SWARM.into());
            cell.add_traces(&outcome.swarm);
            outcome.swarm.quantities().for_each(|quantity| cell.add_at_end(quantity, outcome.at_end(quantity)));
        }
        let is_telling = |it: &&Quantity| it.measure().is_none_or(|it| it.is_telling(robots, outcome.pucks));
        self.telling.extend(quantities.iter().filter(is_telling).cloned());
        let first = quantities.iter().find(is_telling)?;
        Some((first.clone(), outcome.at_end(first)?))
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
            self.add_point(Curve::Arrived, tick, arrival, distance_m.and(Some(arrived)));
            self.add_point(Curve::LampDistance, tick, Range::Amount, distance_m);
            self.add_point(Curve::Enacted, tick, Range::Share, enacted);
        }
        self.add_traces(&group.means);
        for quantity in BTreeSet::from_iter(group.robots.iter().flat_map(|robot| robot.own.keys())) {
            self.add_at_end(quantity, mean_of(quantity, group.robots.iter()));
        }
    }

    fn add_point(&mut self, curve: Curve, tick: u64, range: Range, value: Option<f32>) {
        tally(self.over_time.entry(curve).or_default(), tick, range, value);
    }

    fn add_traces(&mut self, traces: &Traces) {
        for (quantity, points) in traces.iter() {
            let (tallies, range) = (self.over_time.entry(Curve::Of(quantity.clone())).or_default(), quantity.into());
            points.iter().for_each(|&(tick, value)| tally(tallies, tick, range, Some(value)));
        }
    }

    fn add_at_end(&mut self, quantity: &Quantity, value: Option<f32>) {
        tally(&mut self.measures, Measure::Of(quantity.clone()), quantity.into(), value);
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
    pub fn curve(&self, curve: &Curve) -> Vec<(f64, Estimate)> {
        if *curve == Curve::Learning {
            // It ends with the shortest run: those that go on longer are not a fair sample.
            let bins = self.learning.iter().filter(|((size, _), it)| *size == self.largest_bin && it.runs == self.runs);
            return bins.map(|(&(_, end), it)| (end as f64, it.estimate())).collect();
        }
        let points = self.over_time.get(curve).into_iter().flatten();
        points.map(|(&tick, it)| (sim::seconds(tick), it.estimate())).collect()
    }
}
