use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use photovore_files::{Diagnostic, Source};
use photovore_sim::scene::{built_in, limits, xml_diagnostic};

use super::terminal;

/// Serve a learner over HTTP, for real robots and the playground
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore serve bumper.xml")]
pub struct Args {
    /// A learner's XML file. With no such file, bumper.xml, pong.xml and pong-article.xml are built in
    #[arg(value_name = "CONFIG.xml")]
    config: PathBuf,
    #[command(flatten)]
    options: photovore_server::Options,
    /// Taken here because clap would repeat them, and they may be the rest of an unquoted password.
    #[arg(hide = true)]
    strays: Vec<OsString>,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    anyhow::ensure!(args.strays.is_empty(), "serve takes one XML file: quote any value that has a space in it");
    let source = read(&args.config)?;
    let learners = vsla::Learners::parse(&source.text).map_err(|found| xml_diagnostic(&source, &found))?;
    learners.warnings().iter().for_each(|found| terminal::warn(xml_diagnostic(&source, found)));
    Ok(photovore_server::serve(&source.name, learners, args.options)?)
}

fn read(path: &Path) -> Result<Source, Diagnostic> {
    match built_in::file(&format!("learners/{}", path.display())) {
        Ok(text) if !path.exists() => {
            terminal::tell(format_args!("There is no {} here, so this is the built-in one.", path.display()));
            Ok(Source::new(path.display().to_string(), text))
        }
        _ => Source::read(path, limits::XML),
    }
}
