//! Rays, against light.

use crate::{
    bench::Bench,
    table::{Table, figure, ratio},
    workload,
};

/// It reads its sensor and then ignores it, so both swarms go exactly the same way.
const SCRIPT: &str = "let seen = sensors.eye; left = if dice < 500 { 100 } else { 0 }; right = 100 - left;";

pub fn group(bench: &Bench) {
    let about = "Robot-seconds per second under one script, with a light sensor and with a sight sensor. \
        The sparse arena is ten times as wide, so rays go far.";
    let table = Table::new(about, ["robots", "floor", "simulated s", "Light", "Sight", "ratio"]);
    for (floor, widening) in [("dense", 1.0), ("sparse", 10.0)] {
        for (robots, seconds) in [(100, 100.0), (1000, 10.0), (10_000, 2.0)] {
            let side_m = widening * workload::side_m(robots);
            let [light, sight] = ["Light", "Sight"].map(|kind| {
                format!(
                    r#"(arena: (size: ({side_m}, {side_m})), lamps: [(at: (0.5, 0.5))], files: {{"a.rhai": "{SCRIPT}"}},
                    swarms: [(brain: Script("a.rhai"), count: {robots}, sensors: [(name: "eye", kind: {kind})])])"#
                )
            });
            let [light, sight] = bench.rates([&light, &sight], robots, seconds);
            table.row([
                figure(robots),
                floor.into(),
                figure(seconds),
                figure(light),
                figure(sight),
                ratio(sight / light),
            ]);
        }
    }
}
