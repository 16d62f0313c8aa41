//! Each brain from 500 random starts, at least 0.5 m from the lamp and 0.2 m from the walls.

use crate::{
    sample::Sample,
    support::{first, median, over_seeds, world},
};

const STARTS: u64 = 500;

/// Whether each came within 0.15 m of the lamp in two minutes, and whether it was within 0.3 m of it at the end.
fn trial(brain: &str) -> [Sample; 2] {
    let runs = over_seeds(1..=STARTS, |seed| {
        let mut world = world(&format!(
            "(seed: {seed}, lamps: [(at: (1, 1), scatter: 0.6)], swarms: [
                (brain: {brain}, count: 1, region: (from: (0.2, 0.2), to: (1.8, 1.8)), lamp_clearance: 0.5)])"
        ));
        assert!(first(&world).lamp_distance_m().unwrap() >= 0.5);
        world.run_for(120.0);
        (first(&world).arrived_s(), first(&world).lamp_distance_m().unwrap() < 0.3)
    });
    let arrived = Sample(runs.iter().map(|run| run.0.is_some().into()).collect());
    let stayed = Sample(runs.iter().map(|run| run.1.into()).collect());
    let median_s = median(runs.iter().map(|run| run.0.unwrap_or(f64::INFINITY)));
    println!("{brain}: {arrived} arrived, half of all by {median_s:.1} s, and {stayed} stayed");
    [arrived, stayed]
}

#[test]
fn light_seekers_beat_random_turns_and_merwil_misses_by_its_bad_habit() {
    let [random, merwol, merwil, cured] =
        ["Random", "Merwol", "Merwil", "Merwil, program: (skip_first_scheme: true)"].map(trial);
    for (claim, better, control) in [
        ("MERWOL over random turns", &merwol, &random),
        ("MERWIL over random turns", &merwil, &random),
        ("MERWIL without its first scheme over MERWIL", &cured, &merwil),
    ] {
        let [arriving, staying] = [0, 1].map(|figure| better[figure].sure_margin_over(&control[figure]));
        println!("{claim}: at least {arriving:.3} in arriving, and {staying:.3} in staying");
        assert!(arriving > 0.0 && staying > 0.0);
    }
}
