mod report;
mod state;
mod trajectory;

use std::{path::PathBuf, time::Instant};

use anyhow::{bail, ensure};
use photovore_files::{AtomicFile, Diagnostic, has_extension};
use photovore_sim::{Goal, Run};

use super::{
    options::{self, SceneOptions},
    progress,
};

/// Simulate a scene, or replay a saved run, with no window or GPU
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore run race --seconds 120 --seed 7 --set arena.ambient_lux=300 --json")]
pub struct Args {
    /// A scene file, a saved run, a share link, or the name of a built-in scene
    scene: PathBuf,
    /// Simulated time at which to stop [default: 60, or a saved run's length]
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// In Pong, stop when this many balls have reached the learner
    #[arg(long, value_name = "N")]
    balls: Option<u64>,
    #[command(flatten)]
    options: SceneOptions,
    /// Write each robot's pose and light over time, or Pong's score after each ball
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Simulated time between a robot's rows in the CSV
    #[arg(long, value_name = "S", default_value = "1", value_parser = options::seconds, requires = "csv")]
    every: f64,
    /// Print the final state as one JSON object
    #[arg(long)]
    json: bool,
    /// Save the run, to replay it, open it in the playground or continue it
    #[arg(long, value_name = "FILE.run")]
    save_run: Option<PathBuf>,
    /// The first learner starts from this file if it exists, and is saved to it at the end
    #[arg(long, value_name = "FILE.json")]
    state: Option<PathBuf>,
}

/// The length of the progress bar.
const STEPS: u64 = 1000;

pub fn main(args: Args) -> anyhow::Result<()> {
    let mut playback = args.options.open(&args.scene)?.playback.forward_only();
    if args.save_run.is_none() {
        playback = playback.without_checkpoints();
    }
    let is_saved_run = has_extension(&args.scene, Run::EXTENSION);
    let goal = match (args.seconds, args.balls) {
        (None, None) if is_saved_run => Goal::at_tick(playback.last_tick()),
        (None, None) => Goal::new(Some(Goal::USUAL_S), None),
        (seconds, balls) => Goal::new(seconds, balls),
    };
    goal.check(playback.simulation()).map_err(|cause| Diagnostic::new(args.scene.display(), cause))?;

    // Every output is opened first, so that a bad path costs no waiting.
    if let Some(path) = &args.save_run {
        ensure!(has_extension(path, Run::EXTENSION), "{}: a saved run's name must end in .run", path.display());
    }
    let saved_run = args.save_run.as_deref().map(AtomicFile::create).transpose()?;
    ensure!(args.state.is_none() || !is_saved_run, "--state cannot be used with a saved run, which holds its own");
    let state = args.state.as_deref().map(|path| state::resume(path, &mut playback)).transpose()?;
    let mut trajectory = args
        .csv
        .as_deref()
        .map(|path| trajectory::Trajectory::create(path, args.every, playback.simulation()))
        .transpose()?;

    let bar = progress::bar(STEPS);
    let (started, mut writing) = (Instant::now(), std::time::Duration::ZERO);
    loop {
        let progress = goal.progress(playback.simulation(), STEPS);
        if let Some(trajectory) = trajectory.as_mut().filter(|it| progress >= STEPS || it.is_due(playback.simulation()))
        {
            let started = Instant::now();
            trajectory.write(playback.simulation())?;
            writing += started.elapsed();
        }
        if let Some(divergence) = playback.divergence() {
            bail!("{}: {divergence}", args.scene.display());
        } else if progress >= STEPS {
            break;
        } else if progress != bar.position() {
            bar.set_position(progress);
        }
        playback.step();
    }
    let wall_seconds = started.elapsed().saturating_sub(writing).as_secs_f64();
    drop(bar);

    trajectory.map(trajectory::Trajectory::finish).transpose()?;
    state.map(|file| file.fill(playback.simulation().learners()[0].context.save())).transpose()?;
    if let Some((file, path)) = saved_run.zip(args.save_run) {
        file.fill(playback.to_run().to_file_text(&path.display().to_string())?)?;
    }
    Ok(report::print(playback.simulation(), wall_seconds, args.json)?)
}
