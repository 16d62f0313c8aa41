//! The saved run: all that is needed to repeat one, and hashes to prove that it was repeated.

use std::sync::Arc;

use serde::Serialize;

use super::migrate::StoredRun;
use crate::{
    files::{Diagnostic, Limit, Source},
    scene::{self, Problem, Scene, syntax},
    sim::{self, Input, Solver, StateHash},
};

const MOST_CHECKPOINTS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    /// Of this file format.
    pub(super) version: u32,
    /// The [`sim::VERSION`] that made it.
    pub(super) simulation: u32,
    pub ticks: u64,
    pub(super) solver: Solver,
    /// As it was at the start.
    pub scene: Arc<Scene>,
    pub(super) inputs: Vec<(u64, Input)>,
    pub(super) checkpoints: Vec<(u64, StateHash)>,
    /// Whether its author may have seen other light than it now gets.
    #[serde(skip)]
    pub(super) light_may_differ: bool,
}

impl Run {
    pub const VERSION: u32 = 2;
    pub const EXTENSION: &str = "run";
    pub const LIMIT: Limit = Limit { megabytes: 256, kind: "a saved run" };
    /// Over two hours of dragging without a pause.
    pub const MOST_INPUTS: usize = 500_000;

    pub fn new(scene: Arc<Scene>) -> Self {
        Self {
            version: Self::VERSION,
            simulation: sim::VERSION,
            ticks: 0,
            solver: Solver::default(),
            scene,
            inputs: Vec::new(),
            checkpoints: Vec::new(),
            light_may_differ: false,
        }
    }

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        Self::LIMIT.check(&source.name, source.text.len())?;
        let stored = syntax::parse(source, Self::VERSION, |run: &StoredRun| run.version)?;
        let run = Self::try_from(stored).map_err(|problem| problem.report(source))?;
        run.validate().map_err(|problem| problem.report(source))?;
        Ok(run)
    }

    fn validate(&self) -> Result<(), Problem> {
        let disordered = |field: &str| {
            Err(Problem::new("these must be in order of tick, and not after the run's end").within(field))
        };
        if self.scene.version > scene::VERSION {
            return Err(Problem::new("this scene is from a later version; update Photovore")
                .within("version")
                .within("scene"));
        } else if self.inputs.len() > Self::MOST_INPUTS {
            return Err(Problem::new(format!("this passes the limit of {} inputs", Self::MOST_INPUTS)).within("inputs"));
        } else if !self.inputs.iter().map(|(tick, _)| tick).chain([&self.ticks]).is_sorted() {
            return disordered("inputs");
        } else if !self.checkpoints.iter().map(|(tick, _)| tick).chain([&self.ticks]).is_sorted() {
            return disordered("checkpoints");
        }
        self.solver.validate().map_err(|problem| problem.within("solver"))?;
        self.scene.validate().map_err(|problem| problem.within("scene"))
    }

    pub(super) fn caveat(&self) -> Option<&'static str> {
        let line = if self.light_may_differ {
            "This run uses the old contacts, which glue robots together, and may end differently now that distant lamps \
             give the right light."
        } else {
            "This run uses the old contacts, which glue robots together."
        };
        (self.solver.contact_reuse_m > 0.0).then_some(line)
    }

    pub fn to_ron(&self) -> String {
        syntax::write(self, 2)
    }

    /// Every second at first, and less often as the run grows.
    fn checkpoint_interval(&self) -> u64 {
        sim::TICKS_PER_SECOND * (self.ticks / sim::TICKS_PER_SECOND / MOST_CHECKPOINTS as u64 + 1).next_power_of_two()
    }

    pub(super) fn wants_checkpoint(&self, tick: u64) -> bool {
        tick.is_multiple_of(sim::TICKS_PER_SECOND) && tick.is_multiple_of(self.checkpoint_interval())
    }

    pub(super) fn add_checkpoint(&mut self, tick: u64, hash: StateHash) {
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            let interval = self.checkpoint_interval();
            self.checkpoints.retain(|(tick, _)| tick.is_multiple_of(interval));
        }
        if tick > self.checkpoints.last().map_or(0, |(last, _)| *last) {
            self.checkpoints.push((tick, hash));
        }
    }

    /// The hash saved for `tick`, after the tick of the checkpoint before it.
    pub(super) fn checkpoint(&self, tick: u64) -> Option<(u64, StateHash)> {
        let index = self.checkpoints.binary_search_by_key(&tick, |(tick, _)| *tick).ok()?;
        Some((index.checked_sub(1).map_or(0, |before| self.checkpoints[before].0), self.checkpoints[index].1))
    }

    /// Ends the run at `tick`, with its first `kept` inputs and then `input`.
    pub(super) fn branch(&mut self, tick: u64, kept: usize, input: Input) {
        self.ticks = tick;
        self.checkpoints.truncate(self.checkpoints.partition_point(|(own, _)| *own <= tick));
        self.inputs.truncate(kept);
        self.inputs.pop_if(|(own, earlier)| *own == tick && input.overwrites(earlier));
        self.inputs.push((tick, input));
    }
}
