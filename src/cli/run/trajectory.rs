//! `--csv`: rows that are written as the run goes.

use std::{collections::BTreeMap, path::Path};

use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, as_cell};
use photovore_sim::{self as sim, Playback, Simulation, measure::Quantity};

use super::columns;

pub struct Trajectory {
    csv: CsvOutput,
    every_s: f64,
    balls_written: u64,
    /// The last columns of a robot's row.
    quantities: Vec<Quantity>,
}

impl Trajectory {
    pub fn create(outputs: &mut Outputs, path: &Path, every_s: f64, playback: &Playback) -> Result<Self, Diagnostic> {
        let mut csv = CsvOutput::new(outputs.create(path, Kind::CSV.starting_with("time_s,"))?);
        let (headings, quantities): (&[&str], _) = match playback.simulation().pong() {
            Some(_) => (&["time_s", "balls", "returns", "games_won", "games_lost"], Vec::new()),
            None => (
                &["time_s", "robot", "name", "brain", "x_m", "y_m", "heading_deg", "lux", "arrived_s"],
                Vec::from_iter(columns::of_whole_run(playback)),
            ),
        };
        csv.row((headings, Vec::from_iter(quantities.iter().map(|it| as_cell(&it.to_string()).into_owned()))))?;
        Ok(Self { csv, every_s: every_s.max(sim::seconds(1)), balls_written: 0, quantities })
    }

    /// Robots get rows in the tick nearest each multiple of the interval, so that rounding doesn't add up.
    pub fn is_due(&self, simulation: &Simulation) -> bool {
        match simulation.pong_summary() {
            Some(pong) => pong.balls > self.balls_written,
            None => sim::ticks((simulation.seconds() / self.every_s).round() * self.every_s) == simulation.tick(),
        }
    }

    pub fn is_unread(&self) -> bool {
        self.csv.is_unread()
    }

    pub fn write(&mut self, simulation: &Simulation) -> Result<(), Diagnostic> {
        let time_s = simulation.seconds();
        if let Some(pong) = simulation.pong_summary() {
            self.balls_written = pong.balls;
            return self.csv.row((time_s, pong));
        }
        simulation.robots().zip(simulation.robot_summaries()).try_for_each(|(robot, it)| {
            let pose = (it.x, it.y, it.heading_deg);
            let own = BTreeMap::from_iter(it.quantities());
            let own = Vec::from_iter(self.quantities.iter().map(|quantity| own.get(quantity)));
            self.csv.row((time_s, robot.id(), as_cell(&it.name), it.brain, pose, it.lux, it.arrived_s, own))
        })
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.csv.finish()
    }
}
