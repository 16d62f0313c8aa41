use std::path::{Path, PathBuf};

use photovore_files::{Diagnostic, Source, has_extension};
use photovore_sim::{
    Playback, Registry,
    history::Opened,
    scene::{limits, xml_diagnostic},
};

use super::{progress, terminal};

/// Validate scenes, saved runs, learner XML and scripts
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore check my-scene.ron my-learner.xml")]
pub struct Args {
    /// Files, or names of built-in scenes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let mut failures = 0;
    for path in &args.files {
        match check(path, &Registry::default()) {
            Ok(warnings) => {
                warnings.iter().for_each(terminal::warn);
                terminal::print(format_args!("{}: ok", path.display()))?;
            }
            Err(error) => {
                terminal::tell(format_args!("error: {error}"));
                failures += 1;
            }
        }
    }
    anyhow::ensure!(failures == 0, "{failures} of {} files failed the check", args.files.len());
    Ok(())
}

/// Gives the warnings of a valid file.
fn check(path: &Path, registry: &Registry) -> Result<Vec<Diagnostic>, Diagnostic> {
    if has_extension(path, "xml") {
        return check_part(&Source::read(path, limits::XML)?, registry);
    } else if let Some(rules) = registry.rules_for_file(&path.to_string_lossy()) {
        let source = Source::read(path, rules.limit)?;
        (rules.check_total_bytes)(source.text.len()).map_err(|cause| Diagnostic::new(path.display(), cause))?;
        return check_part(&source, registry);
    } else if has_extension(path, "json") {
        let cause = "learned state belongs to a learner: check the scene that names it as its `state`";
        return Err(Diagnostic::new(path.display(), cause));
    }
    let playback = Opened::open(path, &[], registry)?.playback;
    let mut warnings = Vec::from_iter(playback.caveat().map(|caveat| Diagnostic::new(path.display(), caveat)));
    for (name, text) in &playback.simulation().scene().files {
        // It has opened, so a file with a mistake is one that nothing runs, or one in a saved run.
        let part = Source::new(format!("{} > {name}", path.display()), &**text);
        warnings.extend(check_part(&part, registry).unwrap_or_else(|mistake| vec![mistake]));
    }
    play_to_its_end(playback.forward_only()).map_err(|cause| Diagnostic::new(path.display(), cause))?;
    Ok(warnings)
}

/// Only playing a saved run shows that it repeats. A scene is at its end already.
fn play_to_its_end(mut playback: Playback) -> Result<(), String> {
    let bar = progress::bar(playback.last_tick());
    while playback.divergence().is_none() && playback.tick() < playback.last_tick() {
        playback.step();
        bar.inc(1);
    }
    playback.divergence().map_or(Ok(()), |divergence| Err(divergence.to_string()))
}

fn check_part(source: &Source, registry: &Registry) -> Result<Vec<Diagnostic>, Diagnostic> {
    if has_extension(&source.name, "xml") {
        let learners = vsla::Learners::parse(&source.text).map_err(|found| xml_diagnostic(source, &found))?;
        return Ok(learners.warnings().iter().map(|found| xml_diagnostic(source, found)).collect());
    }
    registry.check_file(source).map(|()| Vec::new())
}
