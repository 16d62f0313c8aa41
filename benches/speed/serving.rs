//! The learner service under 256 robots, against its own `/health`.

#[path = "../../tests/server/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::{
    fs::File,
    io::Write,
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use support::{
    server::Site,
    swarm::{Swarm, choose_and_judge},
    wire::request,
};

use crate::{
    bench::{Bench, time_s},
    memory::megabytes,
    table::{Table, figure},
};

const ROBOTS: usize = 256;
const ROUNDS: u64 = 5;
const CALLS_PER_ROUND: u64 = 200;

pub fn group(_: &Bench) {
    let table = Table::new(
        &format!("{ROBOTS} robots. The median of {ROUNDS} rounds of each call, taken in turns, and latency over all."),
        ["store", "`/health` a second", "events a second", "share", "median ms", "p99 ms"],
    );
    table.row(rates("file", &Site::embedded(), 1));
    table.row(rates("PostgreSQL", &Site::postgres(), 1));
    table.row(rates("PostgreSQL, 2 replicas", &Site::postgres(), 2));
    println!("\nWriting 4 KB and waiting for the disk takes {} ms.", figure(sync_ms()));
    memory();
}

fn rates(name: &str, site: &Site, replicas: usize) -> [String; 6] {
    let servers: Vec<_> = (0..replicas).map(|_| site.serve("")).collect();
    let addresses: Vec<SocketAddr> = servers.iter().map(|server| server.address).collect();
    let (pings, robots) =
        (Swarm::new(ROBOTS, |_, _| request("GET", "/health", "")), Swarm::new(ROBOTS, choose_and_judge));
    let (mut ping_rates, mut event_rates, mut latencies) = (Vec::new(), Vec::new(), Vec::new());
    for round in 1..=ROUNDS {
        let run = |swarm: &Swarm, rates: &mut Vec<f64>| {
            let started = Instant::now();
            let answered = swarm.run(&addresses, round * CALLS_PER_ROUND);
            rates.push(answered.len() as f64 / started.elapsed().as_secs_f64());
            answered
        };
        run(&pings, &mut ping_rates);
        latencies.extend(run(&robots, &mut event_rates).iter().map(Duration::as_secs_f64));
    }
    assert_eq!(servers[0].updates("doors"), ROBOTS as u64 * ROUNDS * CALLS_PER_ROUND / 2);
    let (pings, events) = (percentile(&mut ping_rates, 50), percentile(&mut event_rates, 50));
    let [median_ms, p99_ms] = [50, 99].map(|percent| figure(percentile(&mut latencies, percent) * 1000.0));
    [name.into(), figure(pings), figure(events), format!("{:.0}%", 100.0 * events / pings), median_ms, p99_ms]
}

fn memory() {
    let table = Table::new("One server on a file.", ["events", "connections so far", "resident MB", "file MB"]);
    let (site, swarm) = (Site::embedded(), Swarm::new(ROBOTS, choose_and_judge));
    let server = site.serve("");
    let events = || swarm.acknowledged().sum::<u64>();
    let row = |connections: usize| {
        let resident = megabytes(server.process_id(), "VmRSS").map_or("unknown".into(), figure);
        let file_bytes = site.path("learners.redb").metadata().expect("the store is there").len();
        table.row([figure(events() as f64), figure(connections as f64), resident, figure(file_bytes as f64 / 1e6)]);
    };
    let last_seq = 4000;
    thread::scope(|scope| {
        let load = scope.spawn(|| swarm.run(&[server.address], last_seq));
        for mark in [100_000, 500_000, 1_000_000] {
            while events() < mark && !load.is_finished() {
                thread::sleep(Duration::from_millis(5));
            }
            row(ROBOTS);
        }
    });
    // Small robots connect anew for each event.
    for reconnections in 1..=400 {
        swarm.run(&[server.address], last_seq + reconnections as u64);
        if [100, 200, 400].contains(&reconnections) {
            row(ROBOTS * (1 + reconnections));
        }
    }
}

/// The floor under every commit, which differs a hundredfold between disks.
fn sync_ms() -> f64 {
    let site = Site::embedded();
    let mut file = File::create(site.path("probe")).expect("the folder is writable");
    let mut write = || file.write_all(&[1; 4096]).and_then(|()| file.sync_data()).expect("the disk has room");
    percentile(&mut [(); 101].map(|()| time_s(&mut write)), 50) * 1000.0
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}
