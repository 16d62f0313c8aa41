//! The CSV files. Rows stream to disk, and each starts with its condition's values.

use std::path::Path;

use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, as_cell};
use serde::Serialize;

use super::{
    Plan,
    estimate::Estimate,
    plan::RunId,
    results::{RunResult, Score, median_arrival_s},
    summary::Summary,
};

pub const UNSTARTED: &str = "unstarted.csv";
pub const FILES: [&str; 6] = ["runs.csv", "robots.csv", "curves.csv", "learning.csv", "summary.csv", UNSTARTED];

const COLUMNS: [&str; 6] = [
    "seed state_hash time_s robot_count arrived never_arrived median_arrival_s mean_capped_arrival_s \
     mean_lamp_distance_m mean_bumps stopped_scripts balls returns games_won games_lost command",
    "seed robot robot_name group brain x_m y_m heading_deg lux arrived_s lamp_distance_m bumps fault",
    "seed group time_s mean_lamp_distance_m share_arrived share_enacted",
    "seed learner trials share_successful",
    "group measure runs mean ci95_low ci95_high",
    "seed cause",
];

pub struct Tables<'a> {
    plan: &'a Plan,
    /// In the order of [`FILES`].
    tables: [Table; 6],
}

struct Table(CsvOutput);

impl Table {
    fn create(outputs: &mut Outputs, path: &Path, plan: &Plan, columns: &str) -> Result<Self, Diagnostic> {
        let mut table = Self(CsvOutput::new(outputs.create(path, Kind::CSV)?));
        let factors: Vec<String> = plan.settings.vary.iter().map(|factor| as_cell(&factor.path).into()).collect();
        table.row(&factors, columns.split(' ').collect::<Vec<_>>())?;
        Ok(table)
    }

    fn row(&mut self, values: &[String], cells: impl Serialize) -> Result<(), Diagnostic> {
        self.0.row((values, cells))
    }
}

/// Sums leave digits that mean nothing.
fn short(number: Option<f64>) -> Option<f32> {
    number.map(|number| number as f32)
}

impl<'a> Tables<'a> {
    pub fn new(outputs: &mut Outputs, folder: &Path, plan: &'a Plan) -> Result<Self, Diagnostic> {
        let mut table = |index: usize| Table::create(outputs, &folder.join(FILES[index]), plan, COLUMNS[index]);
        Ok(Self { plan, tables: [table(0)?, table(1)?, table(2)?, table(3)?, table(4)?, table(5)?] })
    }

    fn values(&self, condition: usize) -> Vec<String> {
        self.plan.values(condition).iter().map(|it| as_cell(&it.value).into()).collect()
    }

    pub fn add(&mut self, outcome: &RunResult) -> Result<(), Diagnostic> {
        let (values, seed) = (&self.values(outcome.run.condition), outcome.run.seed);
        let [runs, robots, curves, learning, ..] = &mut self.tables;

        let score = Score::of(outcome.robots(), outcome.seconds);
        let counts = (score.robots, score.arrived, score.robots - score.arrived);
        let median_s = median_arrival_s(outcome.robots().filter_map(|robot| robot.arrived_s), score.robots);
        let averages = [median_s, score.mean_capped_arrival_s, score.mean_lamp_distance_m, score.mean_bumps].map(short);
        let pong = outcome.pong.map_or([None; 4], |it| [it.balls, it.returns, it.games_won, it.games_lost].map(Some));
        let command = self.plan.command(outcome.run);
        runs.row(values, (seed, &outcome.state_hash, outcome.seconds, counts, averages, score.faults, pong, command))?;

        for group in &outcome.groups {
            let name = &as_cell(&group.name);
            for it in &group.robots {
                let results = (it.lux, it.arrived_s, it.lamp_distance_m, it.bumps, it.fault.as_deref().map(as_cell));
                robots.row(values, (seed, it.id, as_cell(&it.name), name, as_cell(&it.brain), it.pose, results))?;
            }
            group.curve.iter().try_for_each(|moment| curves.row(values, (seed, name, moment)))?;
        }
        for learner in &outcome.learners {
            learner.curve.iter().try_for_each(|bin| learning.row(values, (seed, as_cell(&learner.name), bin)))?;
        }
        Ok(())
    }

    pub fn add_unstarted(&mut self, run: RunId, cause: &str) -> Result<(), Diagnostic> {
        let (values, [.., table]) = (self.values(run.condition), &mut self.tables);
        table.row(&values, (run.seed, as_cell(cause)))
    }

    pub fn finish(mut self, summary: &Summary) -> Result<(), Diagnostic> {
        for cell in &summary.cells {
            let (values, [.., table, _]) = (self.values(cell.condition), &mut self.tables);
            for (measure, tally) in &cell.measures {
                let Estimate { mean, interval } = tally.estimate();
                let ends = interval.map_or([None; 2], |ends| ends.map(Some)).map(short);
                table.row(&values, (as_cell(&cell.name), measure.column(), tally.runs, mean as f32, ends))?;
            }
        }
        self.tables.into_iter().try_for_each(|Table(csv)| csv.finish())
    }
}
