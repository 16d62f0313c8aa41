//! Times each feature through the interface that users have, and prints Markdown. Run it with `scripts/bench`.
//!
//! To add a group: write a file here with a `pub fn group(&Bench)`, and list it in [`GROUPS`].

mod aggregation;
mod bench;
mod carriers;
mod frames;
mod loading;
mod memory;
mod pong;
mod recording;
mod rewind;
mod scripts;
mod senses;
mod serving;
mod swarm;
mod sweeps;
mod table;
mod thompson;
mod walls;
mod workload;

use std::process::ExitCode;

use bench::Bench;

const GROUPS: &[(&str, fn(&Bench))] = &[
    ("swarm", swarm::group),
    ("aggregation", aggregation::group),
    ("loading", loading::group),
    ("carriers", carriers::group),
    ("walls", walls::group),
    ("scripts", scripts::group),
    ("senses", senses::group),
    ("pong", pong::group),
    ("thompson", thompson::group),
    ("rewind", rewind::group),
    ("sweeps", sweeps::group),
    ("recording", recording::group),
    ("frames", frames::group),
    ("serving", serving::group),
];

fn main() -> ExitCode {
    // `cargo bench` adds this flag.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let names: Vec<&str> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: there is no group `{unknown}`; choose from {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, group) in GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        println!("### {name}");
        group(&Bench::new());
        println!();
    }
    ExitCode::SUCCESS
}
