//! The swarm workload, on Enki and on `photovore run` in turn.

use std::process::Command;

use crate::{
    bench::{Bench, least_of_each, output},
    table::{Table, figure, ratio},
    workload,
};

/// Robots, simulated seconds, and those for Enki, whose time grows with the square of the robots.
const SIZES: [(u32, f64, f64); 5] =
    [(1, 5000.0, 5000.0), (10, 1200.0, 1200.0), (100, 120.0, 120.0), (1000, 40.0, 40.0), (10_000, 10.0, 0.1)];

pub fn group(bench: &Bench) {
    let enki = bench.build_on_enki(include_str!("enki_swarm.cpp"));

    let table = Table::new("Robot-seconds per second.", ["robots", "simulated s", "Photovore", "Enki", "ratio"]);
    for (robots, seconds, enki_seconds) in SIZES {
        bench.write("swarm.ron", &workload::swarm(robots));
        let enki_s = || {
            let json = output(Command::new(&enki).args([robots.to_string(), enki_seconds.to_string()]));
            let report: serde_json::Value = serde_json::from_slice(&json).expect("it prints JSON");
            report["wall_s"].as_f64().expect("it reports its time")
        };
        let [our_s, their_s] =
            least_of_each(|| [bench.stepping_s(&format!("swarm.ron --seconds {seconds}")), enki_s()]);
        let [ours, theirs] = [seconds / our_s, enki_seconds / their_s].map(|rate| rate * f64::from(robots));
        let length =
            figure(seconds) + &*if enki_seconds < seconds { format!(" (Enki {enki_seconds})") } else { String::new() };
        table.row([figure(robots), length, figure(ours), figure(theirs), ratio(ours / theirs)]);
    }
}
