//! `--state`: learning that carries on from one run to the next.

use std::path::Path;

use anyhow::Context;
use photovore_files::{Diagnostic, Kind, Output, Outputs, Source};
use photovore_sim::{Input, Playback, Simulation, scene::limits};

pub struct State {
    out: Output,
    /// Its place in the scene's list.
    learner: usize,
}

impl State {
    /// Loads the file into the learner if it exists. A file that is refused is never written to.
    pub fn resume(outputs: &mut Outputs, path: &Path, playback: &mut Playback) -> anyhow::Result<Self> {
        let learner = first_learner_in_use(playback.simulation());
        let learner = learner.context("--state is for a scene with a learner in use, and this one has none")?;
        // The lock comes first, or another program could save between this reading and it.
        let out = outputs.update(path, Kind::LEARNED_STATE)?;
        if path.exists() {
            let saved = Source::read(path, limits::LEARNED_STATE)?;
            let edits = playback.simulation().scene().learned_state_edits(learner, &saved)?;
            playback.send(Input::Edits(edits)).with_context(|| path.display().to_string())?;
        }
        Ok(Self { out, learner })
    }

    pub fn save(self, simulation: &Simulation) -> Result<(), Diagnostic> {
        self.out.fill(simulation.learners()[self.learner].context.save())
    }
}

fn first_learner_in_use(simulation: &Simulation) -> Option<usize> {
    let scene = simulation.scene();
    let players = scene.pong.iter().flat_map(|pong| pong.learners());
    let of_paddles = players.filter_map(|(_, name)| Some(scene.learner_named(name).ok()?.0));
    let of_robots = simulation.robots().filter_map(|robot| Some(robot.learner()?.learner));
    of_paddles.chain(of_robots).min()
}
