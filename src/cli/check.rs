use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use photovore_files::{Diagnostic, Source, has_extension};
use photovore_sim::{
    Registry,
    brains::Fault,
    history::Opened,
    scene::{limits, xml_diagnostic},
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
        match check(path, &Registry::default()) {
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
    if let Some(divergence) = playback.divergence() {
        return Err(Diagnostic::new(path.display(), divergence.to_string()));
    }
    let mut warnings = Vec::from_iter(playback.caveat().map(|caveat| Diagnostic::new(path.display(), caveat)));
    for (name, text) in &playback.simulation().scene().files {
        warnings.extend(check_part(&Source::new(format!("{} > {name}", path.display()), &**text), registry)?);
    }
    Ok(warnings)
}

fn check_part(source: &Source, registry: &Registry) -> Result<Vec<Diagnostic>, Diagnostic> {
    if has_extension(&source.name, "xml") {
        let learners = vsla::Learners::parse(&source.text).map_err(|found| xml_diagnostic(source, &found))?;
        return Ok(learners.warnings().iter().map(|found| xml_diagnostic(source, found)).collect());
    }
    match registry.rules_for_file(&source.name).and_then(|rules| (rules.find_fault)(&source.text)) {
        Some(Fault { line, column, cause }) => {
            let at = line.map_or(0, |line| source.offset(line, column));
            Err(source.error(at..at, cause))
        }
        None => Ok(Vec::new()),
    }
}
