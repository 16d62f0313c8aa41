//! Published swarms do here what they are known to do, and don't once they are blind.

use photovore_sim::{Registry, Simulation, measure::Measures};

use super::candidate;
use crate::{
    sample::Sample,
    support::{built_in, over_seeds},
};

const SEEDS: u64 = 20;
/// Blind robots only circle where they start, so a few seeds tell all.
const BLIND_SEEDS: u64 = 2;
const BLIND: &str = "swarms.0.sensors.0.kind.reach=0";

/// A measure at the end of each run: of the scene, and of the same with blind robots.
fn seeing_and_blind(name: &str, seconds: f64, measure: fn(Measures) -> Option<f64>) -> [Sample; 2] {
    let cases: [(u64, &[&str]); 2] = [(SEEDS, &[]), (BLIND_SEEDS, &[BLIND])];
    cases.map(|(seeds, changes)| {
        Sample(over_seeds(1..=seeds, |seed| {
            let mut world = Simulation::with(built_in(name, seed, changes), Registry::default(), candidate()).unwrap();
            world.run_for(seconds);
            measure(world.measures()).unwrap()
        }))
    })
}

/// How many runs ended with every body in one chain.
fn count_whole(shares: &Sample) -> usize {
    shares.0.iter().filter(|&&share| share == 1.0).count()
}

#[test]
fn forty_e_pucks_gather_95_percent_into_one_cluster() {
    let [seeing, blind] = seeing_and_blind("aggregation", 900.0, |measures| measures.largest_cluster);
    println!("| largest cluster | {seeing} | whole in {} of {SEEDS} | blind {blind} |", count_whole(&seeing));
    assert!(seeing.mean() >= 0.95);
    assert!(blind.mean() < 0.5);
}

#[test]
fn pucks_end_as_one_heap_in_16_of_20_runs() {
    let [seeing, blind] = seeing_and_blind("puck-clustering", 300.0, |measures| measures.largest_heap);
    println!("| largest heap | {seeing} | whole in {} of {SEEDS} | blind {blind} |", count_whole(&seeing));
    assert!(count_whole(&seeing) >= 16);
    assert!(blind.mean() < 0.5);
}
