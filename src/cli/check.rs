use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    files::{Diagnostic, Source, has_extension},
    scene::limits,
    sim::{brains::script, history::Opened},
};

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
        match check(path) {
            Ok(warnings) => {
                warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
                writeln!(io::stdout(), "{}: ok", path.display())?;
            }
            Err(error) => {
                eprintln!("error: {error}");
                failures += 1;
            }
        }
    }
    anyhow::ensure!(failures == 0, "{failures} of {} files failed the check", args.files.len());
    Ok(())
}

/// Gives the warnings of a valid file.
fn check(path: &Path) -> Result<Vec<Diagnostic>, Diagnostic> {
    if has_extension(path, "xml") {
        return check_part(&Source::read(path, limits::XML)?);
    } else if has_extension(path, "rhai") {
        let source = Source::read(path, limits::SCRIPT)?;
        limits::check_script_bytes(source.text.len()).map_err(|cause| Diagnostic::new(path.display(), cause))?;
        return check_part(&source);
    } else if has_extension(path, "json") {
        let cause = "learned state belongs to a learner: check the scene that names it as its `state`";
        return Err(Diagnostic::new(path.display(), cause));
    }
    let playback = Opened::open(path, &[])?.playback;
    if let Some(divergence) = playback.divergence() {
        return Err(Diagnostic::new(path.display(), divergence.to_string()));
    }
    let mut warnings = Vec::from_iter(playback.caveat().map(|caveat| Diagnostic::new(path.display(), caveat)));
    for (name, text) in &playback.simulation().scene().files {
        warnings.extend(check_part(&Source::new(format!("{} > {name}", path.display()), &**text))?);
    }
    Ok(warnings)
}

fn check_part(source: &Source) -> Result<Vec<Diagnostic>, Diagnostic> {
    if has_extension(&source.name, "xml") {
        let learners = vsla::Learners::parse(&source.text).map_err(|found| source.learner_error(&found))?;
        return Ok(learners.warnings().iter().map(|found| source.learner_error(found)).collect());
    }
    match has_extension(&source.name, "rhai").then(|| script::syntax_error(&source.text)).flatten() {
        Some(script::ScriptError { place, cause }) => {
            let at = place.map_or(0, |(line, column)| source.offset(line, column));
            Err(source.error(at..at, cause))
        }
        None => Ok(Vec::new()),
    }
}
