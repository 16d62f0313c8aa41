//! Snapshots along a run. When they pass their budget, every other one goes.

use crate::{
    simulation::{Simulation, Snapshot},
    spacing::Spacing,
    tick::TICKS_PER_SECOND,
};

const BUDGET_BYTES: usize = 256 << 20;
const MOST: usize = 512;

pub(super) struct Keyframes {
    frames: Vec<Keyframe>,
    ticks_apart: Spacing,
}

struct Keyframe {
    snapshot: Snapshot,
    inputs_applied: usize,
    bytes: usize,
}

impl Default for Keyframes {
    fn default() -> Self {
        Self { frames: Vec::new(), ticks_apart: Spacing(5 * TICKS_PER_SECOND) }
    }
}

impl Keyframes {
    pub fn none() -> Self {
        Self { frames: Vec::new(), ticks_apart: Spacing(u64::MAX) }
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| frame.bytes).sum()
    }

    pub fn offer(&mut self, simulation: &Simulation, inputs_applied: usize) {
        let tick = simulation.tick();
        if !self.ticks_apart.includes(tick) {
            return;
        }
        let Err(place) = self.frames.binary_search_by_key(&tick, |frame| frame.snapshot.tick()) else { return };
        let snapshot = simulation.snapshot();
        self.frames.insert(place, Keyframe { bytes: snapshot.approximate_bytes(), snapshot, inputs_applied });
        while self.frames.len() > MOST || self.bytes() > BUDGET_BYTES {
            self.ticks_apart.double();
            self.ticks_apart.thin(&mut self.frames, |frame| frame.snapshot.tick());
        }
    }

    /// With how many of the run's inputs it has had.
    pub fn at_or_before(&self, tick: u64) -> Option<(&Snapshot, usize)> {
        self.frames
            .iter()
            .rfind(|frame| frame.snapshot.tick() <= tick)
            .map(|frame| (&frame.snapshot, frame.inputs_applied))
    }

    pub fn drop_after(&mut self, tick: u64) {
        self.frames.retain(|frame| frame.snapshot.tick() <= tick);
    }
}
