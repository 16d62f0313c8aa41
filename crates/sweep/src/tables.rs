//! The CSV files. Rows stream to disk, and each starts with its condition's values.

use std::{collections::BTreeSet, path::Path};

use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, as_cell};
use photovore_sim::{self as sim, measure::Quantity};
use serde::Serialize;

use super::{
    Plan,
    estimate::{Estimate, Tally},
    plan::RunId,
    results::{RunResult, Score, median_arrival_s},
    summary::{Measure, Summary},
};

const RUNS: &str = "runs.csv";
const ROBOTS: &str = "robots.csv";
const CURVES: &str = "curves.csv";
const LEARNING: &str = "learning.csv";
const SUMMARY: &str = "summary.csv";
pub const UNSTARTED: &str = "unstarted.csv";
const MEASURES: &str = "measures.csv";
const SUMMARY_OVER_TIME: &str = "summary_over_time.csv";
pub const FILES: [&str; 8] = [RUNS, ROBOTS, CURVES, LEARNING, SUMMARY, UNSTARTED, MEASURES, SUMMARY_OVER_TIME];

const RUNS_COLUMNS: &str = "seed state_hash time_s robot_count arrived never_arrived median_arrival_s \
    mean_capped_arrival_s mean_lamp_distance_m mean_bumps stopped_scripts balls returns games_won games_lost command";
const ROBOTS_COLUMNS: &str =
    "seed robot robot_name group brain x_m y_m heading_deg lux arrived_s lamp_distance_m bumps fault";
const CURVES_COLUMNS: &str = "seed group time_s mean_lamp_distance_m share_arrived share_enacted";

pub struct Tables<'a> {
    plan: &'a Plan,
    runs: Table<'a>,
    robots: Table<'a>,
    curves: Table<'a>,
    learning: Table<'a>,
    summary: Table<'a>,
    unstarted: Table<'a>,
    measures: Table<'a>,
    summary_over_time: Table<'a>,
}

struct Table<'a> {
    csv: CsvOutput,
    /// Its last columns.
    quantities: Vec<&'a Quantity>,
}

impl Table<'_> {
    fn row(&mut self, values: &[String], cells: impl Serialize) -> Result<(), Diagnostic> {
        self.csv.row((values, cells))
    }

    fn row_with_quantities<T: Serialize>(
        &mut self,
        values: &[String],
        cells: impl Serialize,
        value_of: impl Fn(&Quantity) -> Option<T>,
    ) -> Result<(), Diagnostic> {
        self.csv.row((values, cells, Vec::from_iter(self.quantities.iter().copied().map(value_of))))
    }
}

/// Sums leave digits that mean nothing.
fn short(number: Option<f64>) -> Option<f32> {
    number.map(|number| number as f32)
}

/// The runs, the mean, and the ends of its interval.
fn figures(tally: &Tally) -> impl Serialize {
    let Estimate { mean, interval } = tally.estimate();
    (tally.runs, mean as f32, interval.map_or([None; 2], |ends| ends.map(Some)).map(short))
}

impl<'a> Tables<'a> {
    /// Only `quantities` get columns, so results that have none give the tables that they always gave.
    pub fn new(
        outputs: &mut Outputs,
        folder: &Path,
        plan: &'a Plan,
        quantities: &'a BTreeSet<Quantity>,
    ) -> Result<Self, Diagnostic> {
        let mut table = |file: &str, columns: &str, quantities: &[&'a Quantity]| -> Result<Table<'a>, Diagnostic> {
            let mut csv = CsvOutput::new(outputs.create(&folder.join(file), Kind::CSV)?);
            let factors = plan.settings.vary.iter().map(|factor| factor.path.clone());
            let headings = factors.chain(columns.split(' ').map(String::from));
            let headings = headings.chain(quantities.iter().map(ToString::to_string));
            csv.row(Vec::from_iter(headings.map(|heading| as_cell(&heading).into_owned())))?;
            Ok(Table { csv, quantities: quantities.to_vec() })
        };
        let (of_robots, of_swarm): (Vec<_>, Vec<_>) = quantities.iter().partition(|it| it.is_each_robots_own());
        Ok(Self {
            plan,
            runs: table(RUNS, RUNS_COLUMNS, &Vec::from_iter(quantities))?,
            robots: table(ROBOTS, ROBOTS_COLUMNS, &of_robots)?,
            curves: table(CURVES, CURVES_COLUMNS, &of_robots)?,
            learning: table(LEARNING, "seed learner trials share_successful", &[])?,
            summary: table(SUMMARY, "group measure runs mean ci95_low ci95_high", &[])?,
            unstarted: table(UNSTARTED, "seed cause", &[])?,
            measures: table(MEASURES, "seed time_s", &of_swarm)?,
            summary_over_time: table(SUMMARY_OVER_TIME, "group measure time_s runs mean ci95_low ci95_high", &[])?,
        })
    }

    fn values(&self, condition: usize) -> Vec<String> {
        self.plan.values(condition).iter().map(|it| as_cell(&it.value).into()).collect()
    }

    pub fn add(&mut self, outcome: &RunResult) -> Result<(), Diagnostic> {
        let (values, seed) = (&self.values(outcome.run.condition), outcome.run.seed);

        let score = Score::of(outcome.robots(), outcome.seconds);
        let counts = (score.robots, score.arrived, score.robots - score.arrived);
        let median_s = median_arrival_s(outcome.robots().filter_map(|robot| robot.arrived_s), score.robots);
        let averages = [median_s, score.mean_capped_arrival_s, score.mean_lamp_distance_m, score.mean_bumps].map(short);
        let pong = outcome.pong.map_or([None; 4], |it| [it.balls, it.returns, it.games_won, it.games_lost].map(Some));
        let command = self.plan.command(outcome.run);
        let cells = (seed, &outcome.state_hash, outcome.seconds, counts, averages, score.faults, pong, command);
        self.runs.row_with_quantities(values, cells, |quantity| outcome.at_end(quantity))?;

        for group in &outcome.groups {
            let name = &as_cell(&group.name);
            for it in &group.robots {
                let results = (it.lux, it.arrived_s, it.lamp_distance_m, it.bumps, it.fault.as_deref().map(as_cell));
                let cells = (seed, it.id, as_cell(&it.name), name, as_cell(&it.brain), it.pose, results);
                self.robots.row_with_quantities(values, cells, |quantity| it.own.get(quantity))?;
            }
            for moment @ &(time_s, ..) in &group.curve {
                let mean = |quantity: &Quantity| group.means.at(quantity, sim::ticks(time_s));
                self.curves.row_with_quantities(values, (seed, name, moment), mean)?;
            }
        }
        for tick in outcome.swarm.ticks() {
            self.measures.row_with_quantities(values, (seed, sim::seconds(tick)), |it| outcome.swarm.at(it, tick))?;
        }
        for learner in &outcome.learners {
            learner.curve.iter().try_for_each(|bin| self.learning.row(values, (seed, as_cell(&learner.name), bin)))?;
        }
        Ok(())
    }

    pub fn add_unstarted(&mut self, run: RunId, cause: &str) -> Result<(), Diagnostic> {
        let values = self.values(run.condition);
        self.unstarted.row(&values, (run.seed, as_cell(cause)))
    }

    pub fn finish(mut self, summary: &Summary) -> Result<(), Diagnostic> {
        let at_end = summary.cells.iter().flat_map(|cell| cell.measures.iter().map(move |it| (cell, it)));
        let mut at_end = Vec::from_iter(at_end);
        // Quantities go last, so that every other row is where a script that counts rows expects it.
        at_end.sort_by_key(|(_, (measure, _))| matches!(measure, Measure::Of(_)));
        for (cell, (measure, tally)) in at_end {
            let values = self.values(cell.condition);
            self.summary.row(&values, (as_cell(&cell.name), as_cell(&measure.column()), figures(tally)))?;
        }
        for cell in &summary.cells {
            let values = self.values(cell.condition);
            for (curve, tallies) in &cell.over_time {
                let column = curve.column();
                for (&tick, tally) in tallies {
                    let cells = (as_cell(&cell.name), as_cell(&column), sim::seconds(tick), figures(tally));
                    self.summary_over_time.row(&values, cells)?;
                }
            }
        }
        let Self { plan: _, runs, robots, curves, learning, summary, unstarted, measures, summary_over_time } = self;
        let all = [runs, robots, curves, learning, summary, unstarted, measures, summary_over_time];
        all.into_iter().try_for_each(|table| table.csv.finish())
    }
}
