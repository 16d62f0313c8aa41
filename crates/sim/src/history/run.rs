//! The saved run: all that is needed to repeat one, and hashes to prove that it was repeated.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    physics::Solver, registry::Registry, scene::Scene, simulation::Input, spacing::Spacing, state_list::StateHash,
    tick::TICKS_PER_SECOND,
};

/// Of the simulation. It rises whenever the same scene and inputs would give a different run.
pub const VERSION: u32 = 4;

const MOST_CHECKPOINTS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Run {
    /// Of this file format.
    pub(super) version: u32,
    /// The [`VERSION`] that made it.
    pub(super) simulation: u32,
    pub ticks: u64,
    pub(super) solver: Solver,
    /// The names of those that its registry added.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) systems: Vec<String>,
    /// As it was at the start.
    pub scene: Arc<Scene>,
    pub(super) inputs: Vec<(u64, Input)>,
    pub(super) checkpoints: Vec<(u64, StateHash)>,
    /// Whether its author may have seen other light than it now gets.
    #[serde(skip)]
    pub(super) light_may_differ: bool,
    /// Whether its author may have seen a script stop that now goes on.
    #[serde(skip)]
    pub(super) scripts_may_differ: bool,
}

impl Run {
    pub const VERSION: u32 = 3;
    /// Over two hours of dragging without a pause.
    pub const MOST_INPUTS: usize = 500_000;

    pub(super) fn new(scene: Arc<Scene>, registry: &Registry) -> Self {
        Self {
            version: Self::VERSION,
            simulation: VERSION,
            ticks: 0,
            solver: Solver::default(),
            systems: registry.system_names(),
            scene,
            inputs: Vec::new(),
            checkpoints: Vec::new(),
            light_may_differ: false,
            scripts_may_differ: false,
        }
    }

    pub(super) fn caveat(&self) -> Option<&'static str> {
        macro_rules! caveat {
            ($($change:literal)?) => {
                concat!(
                    "This run uses the old contacts, which glue robots together",
                    $(", and may end differently now that ", $change,)?
                    "."
                )
            };
        }
        let line = match (self.light_may_differ, self.scripts_may_differ) {
            (false, false) => caveat!(),
            (true, false) => caveat!("distant lamps give the right light"),
            (false, true) => caveat!("a script's functions take whole numbers"),
            (true, true) => caveat!("distant lamps give the right light and a script's functions take whole numbers"),
        };
        (self.solver.contact_reuse_m > 0.0).then_some(line)
    }

    /// Every second at first, and less often as the run grows.
    fn checkpoint_spacing(&self) -> Spacing {
        let mut ticks_apart = Spacing(TICKS_PER_SECOND);
        while ticks_apart.fills(MOST_CHECKPOINTS as u64, self.ticks) {
            ticks_apart.double();
        }
        ticks_apart
    }

    pub(super) fn wants_checkpoint(&self, tick: u64) -> bool {
        tick.is_multiple_of(TICKS_PER_SECOND) && self.checkpoint_spacing().includes(tick)
    }

    pub(super) fn add_checkpoint(&mut self, tick: u64, hash: StateHash) {
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            self.checkpoint_spacing().thin(&mut self.checkpoints, |(tick, _)| *tick);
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
