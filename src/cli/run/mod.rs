mod columns;
mod report;
mod state;
mod trajectory;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};
use photovore_files::{Diagnostic, Kind, Output, Outputs, has_extension, interrupt, is_same_file};
use photovore_sim::{Goal, Playback, Run, history::Opened};
use state::State;
use trajectory::Trajectory;

use super::{
    options::{self, SceneOptions},
    progress, refused_events, stopped_scripts, terminal,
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
    /// Write each robot's pose, light, charge and logs over time, or Pong's score after each ball. `-` is stdout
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
    /// The first learner in use starts from this file if it exists, and is saved to it at the end
    #[arg(long, value_name = "FILE.json")]
    state: Option<PathBuf>,
}

/// The length of the progress bar.
const STEPS: u64 = 1000;

pub fn main(args: Args) -> anyhow::Result<()> {
    let Opened { playback, paths, .. } = args.options.open(&args.scene)?;
    let mut playback = playback.forward_only();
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
    ensure!(args.state.is_none() || !is_saved_run, "--state cannot be used with a saved run, which holds its own");

    // Every output is opened first, so that a bad path costs no waiting.
    let mut outputs = Outputs::sparing(&paths);
    let saved_run = match &args.save_run {
        Some(path) if is_saved_run && is_same_file(path, &args.scene) => Some(outputs.update(path, Kind::RUN)?),
        Some(path) => Some(outputs.create(path, Kind::RUN)?),
        None => None,
    };
    let create_csv = |path| Trajectory::create(&mut outputs, path, args.every, &playback);
    let mut trajectory = args.csv.as_deref().map(create_csv).transpose()?;
    // Not sooner: opening a named pipe waits for its reader, and Ctrl-C must end that.
    interrupt::watch()?;
    let state = args.state.as_deref().map(|path| State::resume(&mut outputs, path, &mut playback)).transpose()?;

    let is_only_for_rows = saved_run.is_none() && state.is_none() && outputs.use_stdout();
    let played = play(&mut playback, goal, trajectory.as_mut(), is_only_for_rows);
    if let Some(divergence) = playback.divergence() {
        bail!("{}: {divergence}", args.scene.display());
    }

    // One output that fails costs no other.
    let state_saved = state.map(|state| state.save(playback.simulation())).transpose();
    let run_saved = saved_run.map(|out| save_run(&playback, out)).transpose();
    let rows_saved = played.and_then(|wall| trajectory.map(Trajectory::finish).transpose().map(|_| wall));
    let wall_seconds = state_saved.and(run_saved).and(rows_saved)?.as_secs_f64();

    let simulation = playback.simulation();
    stopped_scripts::warn(simulation);
    refused_events::warn(simulation);
    if interrupt::is_asked() {
        terminal::tell(format_args!("Interrupted at {} s. What was done until then is kept.", simulation.seconds()));
    }
    if args.json {
        terminal::print(report::json(simulation, wall_seconds)?)?;
    } else if outputs.use_stdout() {
        terminal::tell(report::text(simulation, wall_seconds));
    } else {
        terminal::print(report::text(simulation, wall_seconds))?;
    }
    Ok(())
}

/// Steps until the goal, an interrupt or a divergence, or until no one wants the result. Gives the time spent stepping.
fn play(
    playback: &mut Playback,
    goal: Goal,
    mut trajectory: Option<&mut Trajectory>,
    is_only_for_rows: bool,
) -> Result<Duration, Diagnostic> {
    let bar = progress::bar(STEPS);
    let (started, mut writing) = (Instant::now(), Duration::ZERO);
    loop {
        let progress = goal.progress(playback.simulation(), STEPS);
        let mut is_over = progress >= STEPS || interrupt::is_asked() || playback.divergence().is_some();
        if let Some(trajectory) = trajectory.as_mut().filter(|it| is_over || it.is_due(playback.simulation())) {
            let started = Instant::now();
            trajectory.write(playback.simulation())?;
            writing += started.elapsed();
            is_over |= is_only_for_rows && trajectory.is_unread();
        }
        if is_over {
            return Ok(started.elapsed().saturating_sub(writing));
        } else if progress != bar.position() {
            bar.set_position(progress);
        }
        playback.step();
    }
}

fn save_run(playback: &Playback, out: Output) -> Result<(), Diagnostic> {
    let text = playback.to_run().to_file_text(&out.name().display().to_string())?;
    out.fill(text)
}
