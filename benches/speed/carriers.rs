//! Swarms in which every robot carries a lamp.

use crate::{
    bench::Bench,
    table::{Table, figure, ratio},
    workload,
};

pub fn group(bench: &Bench) {
    let about = "Robot-seconds per second for robots that turn at random, without and with a lamp on each.";
    let table = Table::new(about, ["robots", "simulated s", "without", "with", "ratio"]);
    for (robots, seconds) in [(100, 60.0), (1000, 40.0), (10_000, 2.0)] {
        let plain = workload::wandering(&workload::swarm(robots));
        let [without, with] = bench.rates([&plain, &workload::with_carried_lamps(&plain)], robots, seconds);
        table.row([figure(robots), figure(seconds), figure(without), figure(with), ratio(with / without)]);
    }
}
