use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use indicatif::HumanDuration;
use photovore_files::interrupt;
use photovore_sim::{Goal, scene::Override};
use photovore_sweep::{self as sweep, Factor, Plan, Settings, Shard, Store};

use super::{options, progress, terminal};

const EXAMPLES: &str = "\
Examples:
  photovore sweep race --seeds 30 --vary 'lamps.*.candela=3,100' --vary 'robots.*.program.dead_band=0,8' --out dim
  photovore sweep pong --seeds 20 --balls 3000 --vary 'learners.0.scheme=Pursuit(rate: 0.9),Random' --out schemes";

/// Run a scene with many seeds and values, and write CSV files and a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    experiment: Option<Experiment>,
    /// Run nothing, and gather the results in these shards' folders
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with = "Experiment")]
    merge: Vec<PathBuf>,
    /// The folder for the results. If it holds part of the same sweep, that carries on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(clap::Args)]
struct Experiment {
    /// A scene file, or the name of a built-in scene
    #[arg(required = false, required_unless_present = "merge")]
    scene: PathBuf,
    /// How many seeds each combination of values is run with
    #[arg(long, value_name = "N", required = false, required_unless_present = "merge")]
    seeds: usize,
    /// Seeds count up from this
    #[arg(long, value_name = "N", default_value = "1")]
    first_seed: u64,
    /// Try each of these values. Repeat it to try every combination
    #[arg(long, value_name = "PATH=A,B,C")]
    vary: Vec<Factor>,
    /// Change a value of the scene in every run
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<Override>,
    /// Simulated time at which each run stops [default: 60]
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// In Pong, stop each run when this many balls have reached the learner
    #[arg(long, value_name = "N")]
    balls: Option<u64>,
    /// How many runs at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Do only one of N parts of the sweep. I may count from 0 or from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

pub fn main(Args { experiment, merge, out }: Args) -> anyhow::Result<()> {
    let mut store = match experiment {
        Some(experiment) => run(experiment, &out)?,
        None => {
            interrupt::watch()?;
            Store::merge(&merge, &out)?
        }
    };
    sweep::publish(&mut store)?.iter().for_each(terminal::warn);
    let (done, planned, report) = (store.run_count(), store.plan().run_count(), out.join(sweep::REPORT));
    terminal::tell(format_args!("The folder holds {done} of {planned} runs. The report is {}", report.display()));
    if interrupt::is_asked() && done < planned {
        terminal::tell("Interrupted. The same command carries on.");
    }
    Ok(())
}

fn run(experiment: Experiment, out: &Path) -> anyhow::Result<Store> {
    let Experiment { scene, seeds, first_seed, vary, set, seconds, balls, threads, shard } = experiment;
    let seconds = seconds.or(balls.is_none().then_some(Goal::USUAL_S));
    let plan = Plan::new(&scene, &set, Settings { first_seed, seeds, vary, seconds, balls })?;
    interrupt::watch()?;
    let mut store = Store::create(out, plan)?;
    if store.run_count() > 0 {
        terminal::tell(format_args!("Carrying on from {} of {} runs.", store.run_count(), store.plan().run_count()));
    }
    let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let started = Instant::now();
    let done = sweep::work(&mut store, shard, threads.map_or(cores, usize::from), progress_display(started))?;
    terminal::tell(format_args!("Ran {done} in {:.1} s.", started.elapsed().as_secs_f64()));
    Ok(store)
}

/// A bar in a terminal. A cluster's log gets lines, further and further apart.
fn progress_display(started: Instant) -> impl FnMut(f64) {
    const STEPS: u64 = 10_000;
    let (bar, mut next_line) = (progress::bar(STEPS), Duration::from_secs(2));
    move |share| {
        bar.set_position((share * STEPS as f64) as u64);
        let elapsed = started.elapsed();
        if bar.is_hidden() && share > 0.0 && elapsed >= next_line {
            let left = HumanDuration(elapsed.mul_f64((1.0 - share) / share));
            terminal::tell(format_args!("{:.0}% done, {left} left", share * 100.0));
            next_line = elapsed + elapsed.min(Duration::from_secs(60));
        }
    }
}
