//! Brings a run from an earlier format up to date, so that it still shows what its author saw.

use std::sync::Arc;

use serde::Deserialize;

use super::{Run, VERSION};
use crate::{
    light::LEAF_LAMPS,
    physics::Solver,
    scene::{Problem, Scene},
    simulation::Input,
    state_list::StateHash,
};

/// The physics of every run that was saved in version 1 of the format.
const SOLVER_OF_VERSION_1: Solver = Solver {
    contact_reuse_m: 0.004,
    substeps: 1,
    passes: 3,
    passes_for_few: 1,
    hardness: 1.0,
    most_steps: 1,
    saves_remainders: false,
};

/// A run's file, of any version.
#[derive(Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub(super) struct StoredRun {
    pub version: u32,
    simulation: u32,
    ticks: u64,
    /// From version 2.
    solver: Option<Solver>,
    #[serde(default)]
    systems: Vec<String>,
    scene: Arc<Scene>,
    inputs: Vec<(u64, Input)>,
    checkpoints: Vec<(u64, StateHash)>,
}

impl TryFrom<StoredRun> for Run {
    type Error = Problem;

    fn try_from(stored: StoredRun) -> Result<Self, Problem> {
        let StoredRun { version, mut simulation, ticks, mut solver, systems, scene, inputs, mut checkpoints } = stored;
        let light_may_differ = version == 1 && ever_has_a_cluster_of_lamps(&scene, &inputs);
        if version == 1 {
            solver = Some(SOLVER_OF_VERSION_1);
            // They hashed other values. Those that are taken from now on are this simulation's.
            checkpoints.clear();
            simulation = VERSION;
        }
        let solver = solver.ok_or_else(|| Problem::new("the field `solver` is missing"))?;
        Ok(Self {
            version: Self::VERSION,
            simulation,
            ticks,
            solver,
            systems,
            scene,
            inputs,
            checkpoints,
            light_may_differ,
        })
    }
}

/// Version 1 summed large, distant clusters of lamps wrongly, and no setting can repeat that.
fn ever_has_a_cluster_of_lamps(scene: &Scene, inputs: &[(u64, Input)]) -> bool {
    let has_cluster = |scene: &Scene| {
        let on_robots = scene.robots.iter().filter(|robot| robot.lamp.is_some()).map(|_| 1);
        let on_swarms = scene.swarms.iter().filter(|swarm| swarm.lamp.is_some()).map(|swarm| swarm.count.into());
        scene.lamps.len() as u64 + on_robots.chain(on_swarms).sum::<u64>() > LEAF_LAMPS as u64
    };
    let mut scene = scene.clone();
    let mut edits = inputs.iter().flat_map(|(_, input)| match input {
        Input::Edits(edits) => &edits[..],
        _ => &[],
    });
    has_cluster(&scene) || edits.any(|edit| scene.apply(edit.clone()).is_some() && has_cluster(&scene))
}
