//! `--state`: learning that carries on from one run to the next.

use std::path::Path;

use anyhow::{Context, ensure};
use photovore_files::{AtomicFile, Source};
use photovore_sim::{Input, Playback, scene::limits};

/// Loads the file into the first learner if it exists. A file that is refused is never written to.
pub fn resume(path: &Path, playback: &mut Playback) -> anyhow::Result<AtomicFile> {
    let scene = playback.simulation().scene().clone();
    ensure!(!scene.learners.is_empty(), "--state is for a scene with a learner, and this one has none");
    if path.exists() {
        let edits = scene.learned_state_edits(0, &Source::read(path, limits::LEARNED_STATE)?)?;
        playback.send(Input::Edits(edits)).with_context(|| path.display().to_string())?;
    }
    Ok(AtomicFile::create(path)?)
}
