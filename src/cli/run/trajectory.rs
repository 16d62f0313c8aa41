//! `--csv`: rows that stream to disk as the run goes.

use std::{fs::File, path::Path};

use photovore_files::{AtomicFile, Csv, Diagnostic, as_cell};
use photovore_sim::{self as sim, Simulation};

pub struct Trajectory {
    out: AtomicFile,
    csv: Csv<File>,
    every_ticks: u64,
    balls_written: u64,
}

impl Trajectory {
    pub fn create(path: &Path, every_s: f64, simulation: &Simulation) -> Result<Self, Diagnostic> {
        let out = AtomicFile::create(path)?;
        let mut csv = Csv::new(out.file().try_clone().map_err(|error| out.failure(error))?);
        let headings: &[&str] = match simulation.pong() {
            Some(_) => &["time_s", "balls", "returns", "games_won", "games_lost"],
            None => &["time_s", "robot", "name", "brain", "x_m", "y_m", "heading_deg", "lux", "arrived_s"],
        };
        csv.row(headings).map_err(|error| out.failure(error))?;
        Ok(Self { out, csv, every_ticks: sim::ticks(every_s).max(1), balls_written: 0 })
    }

    pub fn is_due(&self, simulation: &Simulation) -> bool {
        simulation
            .pong_summary()
            .map_or(simulation.tick().is_multiple_of(self.every_ticks), |pong| pong.balls > self.balls_written)
    }

    pub fn write(&mut self, simulation: &Simulation) -> Result<(), Diagnostic> {
        let time_s = simulation.seconds();
        let written = match simulation.pong_summary() {
            Some(pong) => {
                self.balls_written = pong.balls;
                self.csv.row((time_s, pong))
            }
            None => simulation.robots().zip(simulation.robot_summaries()).try_for_each(|(robot, it)| {
                self.csv.row((
                    time_s,
                    robot.id(),
                    as_cell(&it.name),
                    it.brain,
                    it.x,
                    it.y,
                    it.heading_deg,
                    it.lux,
                    it.arrived_s,
                ))
            }),
        };
        written.map_err(|error| self.out.failure(error))
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.csv.finish().map_err(|error| self.out.failure(error))?;
        self.out.commit()
    }
}
