//! The condition that ends a run, for `run`, `sweep` and the playground alike.

use crate::{simulation::Simulation, tick::ticks};

/// A run stops at whichever of the two comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub tick: Option<u64>,
    /// In Pong, how many have reached the learner.
    pub balls: Option<u64>,
}

impl Goal {
    /// How long a scene runs if nothing is said.
    pub const USUAL_S: f64 = 60.0;

    pub fn new(seconds: Option<f64>, balls: Option<u64>) -> Self {
        Self { tick: seconds.map(ticks), balls }
    }

    pub const fn at_tick(tick: u64) -> Self {
        Self { tick: Some(tick), balls: None }
    }

    pub fn check(self, simulation: &Simulation) -> Result<(), &'static str> {
        if self.balls.is_some() && simulation.pong().is_none() {
            return Err("--balls is for Pong, and this scene has none");
        }
        Ok(())
    }

    /// How many of this many parts of the way are done. All are only at the goal, or if it can never be reached.
    pub fn progress(self, simulation: &Simulation, parts: u64) -> u64 {
        let parts_done = |done: u64, goal: u64| done.saturating_mul(parts).checked_div(goal).unwrap_or(parts);
        let by_time = self.tick.map(|goal| parts_done(simulation.tick(), goal));
        let by_balls = self.balls.and_then(|goal| Some(parts_done(simulation.pong_summary()?.balls, goal)));
        by_time.max(by_balls).map_or(parts, |done| done.min(parts))
    }

    pub fn is_reached(self, simulation: &Simulation) -> bool {
        self.progress(simulation, 1) == 1
    }
}
