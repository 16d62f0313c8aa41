//! The scene `aggregation`, on Photovore and on Enki in turn: how the cluster grows, and what that costs.

use std::{path::Path, process::Command};

use photovore_sim::{Simulation, scene::Scene};
use serde::Deserialize;

use crate::{
    bench::{Bench, output, time_s},
    table::{Table, figure},
};

const TIMES_S: [f64; 11] = [0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 90.0, 120.0, 300.0, 900.0];
const SEEDS: u64 = 20;
/// Student's t for a 95% interval from that many seeds.
const STUDENTS_T: f64 = 2.093;

#[derive(Default, Deserialize)]
struct Run {
    /// At each of [`TIMES_S`].
    largest_cluster: Vec<f64>,
    wall_s: f64,
}

pub fn group(bench: &Bench) {
    let enki = bench.build_on_enki(include_str!("enki_aggregation.cpp"));
    let (ours, theirs): (Vec<Run>, Vec<Run>) =
        (1..=SEEDS).map(|seed| (on_photovore(seed), on_enki(&enki, seed))).unzip();

    let about = format!("The share of robots in the largest cluster: the mean of {SEEDS} seeds, and its 95% interval.");
    let table = Table::new(&about, ["simulated s", "Photovore", "Enki"]);
    for (index, seconds) in TIMES_S.into_iter().enumerate() {
        table.row([figure(seconds), interval(&ours, index), interval(&theirs, index)]);
    }
    let wall_s = |runs: &[Run]| figure(runs.iter().map(|run| run.wall_s).sum::<f64>());
    table.row(["wall time of all runs, s".into(), wall_s(&ours), wall_s(&theirs)]);
}

fn on_photovore(seed: u64) -> Run {
    let scene = Scene::open("aggregation", &[]).expect("it is built in").scene;
    let mut world = Simulation::new(Scene { seed, ..scene }).expect("the swarm has room");
    let mut run = Run::default();
    for seconds in TIMES_S {
        run.wall_s += time_s(|| world.run_for(seconds - world.seconds()));
        run.largest_cluster.push(world.measures().largest_cluster.expect("it has robots"));
    }
    run
}

fn on_enki(program: &Path, seed: u64) -> Run {
    let json = output(Command::new(program).arg(seed.to_string()).args(TIMES_S.map(|seconds| seconds.to_string())));
    serde_json::from_slice(&json).expect("it prints JSON")
}

fn interval(runs: &[Run], index: usize) -> String {
    let (shares, count) = (runs.iter().map(|run| run.largest_cluster[index]), runs.len() as f64);
    let mean = shares.clone().sum::<f64>() / count;
    let variance = shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.3} ± {:.3}", STUDENTS_T * (variance / count).sqrt())
}
