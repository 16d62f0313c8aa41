//! `--csv`: rows that are written as the run goes.

use std::path::Path;

use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, as_cell};
use photovore_sim::{self as sim, Simulation};

pub struct Trajectory {
    csv: CsvOutput,
    every_s: f64,
    balls_written: u64,
}

impl Trajectory {
    pub fn create(outputs: &mut Outputs, path: &Path, every_s: f64, world: &Simulation) -> Result<Self, Diagnostic> {
        let mut csv = CsvOutput::new(outputs.create(path, Kind::CSV.starting_with("time_s,"))?);
        let headings: &[&str] = match world.pong() {
            Some(_) => &["time_s", "balls", "returns", "games_won", "games_lost"],
            None => &["time_s", "robot", "name", "brain", "x_m", "y_m", "heading_deg", "lux", "arrived_s"],
        };
        csv.row(headings)?;
        Ok(Self { csv, every_s: every_s.max(sim::seconds(1)), balls_written: 0 })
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
            self.csv.row((time_s, robot.id(), as_cell(&it.name), it.brain, pose, it.lux, it.arrived_s))
        })
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.csv.finish()
    }
}
