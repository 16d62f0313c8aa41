//! The swarm's measures: worked examples, brute force on random scenes, and their series over time.

use std::collections::BTreeSet;

use photovore_sim::{
    Playback, Registry, Simulation,
    bevy::math::{DVec2, Vec2},
    measure::{Measures, Quantity},
    ticks,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::support::{saved_and_opened, start};

fn playing(fields: &str) -> Playback {
    start(&Registry::default(), &format!("({fields})"))
}

fn at_start(fields: &str) -> Measures {
    playing(fields).simulation().measures()
}

fn robot(at: (f32, f32), length_m: f32, heading_deg: f32) -> String {
    let hardware = format!("(round: true, length: {length_m})");
    format!("(brain: External, at: {at:?}, heading_deg: {heading_deg}, hardware: {hardware}),")
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64) {
    // Places are in single precision.
    assert!((found.unwrap() - expected).abs() <= 1e-6 * expected.max(1.0), "{found:?} is not {expected}");
}

#[test]
fn four_robots_worked_by_hand() {
    // A chain of three, each link exactly two lengths, and one on its own.
    let robots = [((0.2, 1.0), 0.0), ((0.4, 1.0), 0.0), ((0.6, 1.0), 90.0), ((1.6, 1.0), 180.0)];
    let robots = robots.map(|(at, heading_deg)| robot(at, 0.1, heading_deg)).concat();
    let zones = r#"(name: "west", from: (0.6, 2), to: (0, 0)), (name: "all", from: (0, 0), to: (2, 2)), (name: "none", from: (0, 0), to: (2, 0.5))"#;
    let measures = at_start(&format!("robots: [{robots}], zones: [{zones}]"));
    assert_eq!(measures.largest_cluster, Some(0.75));
    assert_near(measures.dispersion_m2, (0.25 + 0.09 + 0.01 + 0.81) / 4.0);
    assert_near(measures.alignment, 2.0_f64.sqrt() / 4.0);
    assert_near(measures.nearest_neighbour_m, (0.2 + 0.2 + 0.2 + 1.0) / 4.0);
    assert_eq!((measures.coverage, measures.largest_heap), (Some(4.0 / 400.0), None));
    assert_eq!(Vec::from_iter(measures.zones.iter()), [("west", 3), ("all", 4), ("none", 0)]);
}

#[test]
fn unequal_bodies_link_at_the_sum_of_their_lengths() {
    for (apart_m, share) in [(0.449, 1.0), (0.451, 0.5)] {
        let robots = [robot((0.5, 1.0), 0.4, 0.0), robot((0.5 + apart_m, 1.0), 0.05, 0.0)].concat();
        let pucks = format!("(at: (0.5, 0.3), radius: 0.2), (at: ({}, 0.3), radius: 0.025)", 0.5 + apart_m);
        let measures = at_start(&format!("robots: [{robots}], pucks: [{pucks}]"));
        assert_eq!((measures.largest_cluster, measures.largest_heap), (Some(share), Some(share)));
    }
}

#[test]
fn what_has_no_meaning_has_no_value() {
    let keys = |fields: &str| Vec::from_iter(at_start(fields).quantities().map(|(quantity, _)| quantity.to_string()));
    assert_eq!(keys(""), [""; 0]);
    assert_eq!(keys("pucks: [(at: (1, 1))]"), ["largest_heap"]);
    assert_eq!(
        keys("robots: [(brain: Merwol, at: (1, 1))]"),
        ["largest_cluster", "dispersion_m2", "alignment", "coverage"]
    );
}

/// Of bodies with these places and lengths, by flooding from each in turn.
fn share_in_largest_chain(bodies: &[(DVec2, f64)]) -> f64 {
    let (mut unreached, mut largest) = (bodies.to_vec(), 0);
    while let Some(first) = unreached.pop() {
        let (mut frontier, mut size) = (vec![first], 0);
        while let Some((at, length_m)) = frontier.pop() {
            size += 1;
            frontier.extend(unreached.extract_if(.., |(other, other_m)| at.distance(*other) <= length_m + *other_m));
        }
        largest = largest.max(size);
    }
    largest as f64 / bodies.len() as f64
}

#[track_caller]
fn assert_brute_force_agrees(world: &Simulation) {
    let robots = world.robots().map(|it| (it.pose().at.as_dvec2(), f64::from(it.build().design.hardware.length)));
    let pucks = world.pucks().map(|(index, it)| (it.at.as_dvec2(), 2.0 * f64::from(world.scene().pucks[index].radius)));
    let (robots, pucks, measures) = (Vec::from_iter(robots), Vec::from_iter(pucks), world.measures());
    assert_eq!(measures.largest_cluster, Some(share_in_largest_chain(&robots)));
    assert_eq!(measures.largest_heap, Some(share_in_largest_chain(&pucks)));

    let (count, mut nearest_m, mut squares_m2) = (robots.len() as f64, 0.0, 0.0);
    for (index, (at, _)) in robots.iter().enumerate() {
        let others = robots.iter().enumerate().filter(|(other, _)| *other != index);
        let distances_m = Vec::from_iter(others.map(|(_, (other, _))| at.distance(*other)));
        nearest_m += distances_m.iter().copied().fold(f64::MAX, f64::min);
        squares_m2 += distances_m.iter().map(|distance_m| distance_m * distance_m).sum::<f64>();
    }
    assert_near(measures.nearest_neighbour_m, nearest_m / count);
    // The mean square between all pairs is twice that from the centroid.
    assert_near(measures.dispersion_m2, squares_m2 / (2.0 * count * count));
}

#[test]
fn brute_force_agrees_on_piles_outliers_lines_and_mixed_sizes() {
    let mut shares = BTreeSet::new();
    for seed in 0..100 {
        let mut random = Pcg32::seed_from_u64(seed);
        let (is_a_line, has_giants, has_outliers) = (seed % 5 == 0, seed % 2 == 0, seed % 3 == 0);
        let count = random.random_range(2..if is_a_line { 30 } else { 200 });
        let side_m = random.random_range(1.5..5.0);
        let mut body = |index: usize| {
            // Giants come first and pucks stand aside, since a body may start on only so many earlier ones.
            let side_m = if has_outliers && index % 40 == 1 { 190.0 } else { side_m };
            let (x, y): (f32, f32) = (random.random_range(1.0..1.0 + side_m), random.random_range(1.0..1.0 + side_m));
            let longest_m = if has_giants && index < 4 { 1.0 } else { 0.15 };
            ((x, if is_a_line { 1.0 } else { y }), random.random_range(0.02..longest_m))
        };
        let robots: String = (0..count).map(&mut body).map(|(at, length_m)| robot(at, length_m, 0.0)).collect();
        let pucks: String = (0..count)
            .map(body)
            .map(|((x, y), length_m)| format!("(at: ({}, {y}), radius: {}),", x + 7.0, length_m / 2.0))
            .collect();
        let playback = playing(&format!("arena: (size: (200, 200)), robots: [{robots}], pucks: [{pucks}]"));
        assert_brute_force_agrees(playback.simulation());
        shares.insert((10.0 * playback.simulation().measures().largest_cluster.unwrap()) as u32);
    }
    assert!(shares.contains(&0) && shares.contains(&5) && shares.contains(&9), "too easy: {shares:?}");
}

const CROWD: &str = r#"lamps: [(at: (1, 1))], swarms: [(brain: Merwol, count: 60)],
    pucks: [(at: (0.9, 1)), (at: (1.1, 1)), (at: (1, 0.7))], zones: [(name: "middle", from: (0.7, 0.7), to: (1.3, 1.3))]"#;

#[test]
fn a_crowds_series_holds_what_was_measured_at_each_second() {
    let (mut playback, mut visited) = (playing(CROWD), BTreeSet::new());
    for tick in 0..=ticks(30.0) {
        playback.seek(tick);
        let world = playback.simulation();
        visited.extend(world.robots().map(|robot| (robot.pose().at * Vec2::splat(10.0)).as_uvec2().to_array()));
        assert_eq!(world.measures().coverage, Some(visited.len() as f64 / 400.0));
        if tick > 0 && tick.is_multiple_of(ticks(1.0)) {
            assert_brute_force_agrees(world);
            assert_eq!(world.statistics().measures.last(), Some(&(tick, world.measures())));
        }
    }
}

#[test]
fn measures_rewind_and_replay_exactly() {
    let all = |playback: &Playback| (playback.simulation().measures(), playback.simulation().statistics().to_csv(1));
    let mut playback = playing(CROWD);
    playback.seek(ticks(7.3));
    let early = all(&playback);
    playback.seek(ticks(9.0));
    playback.set("zones.0.name", "centre").unwrap();
    playback.seek(ticks(20.0));
    let late = all(&playback);
    assert!(late.0.coverage > early.0.coverage);
    for playback in [&mut saved_and_opened(&playback), &mut playback] {
        for (time_s, expected) in [(7.3, &early), (20.0, &late), (7.3, &early)] {
            playback.seek(ticks(time_s));
            assert_eq!(all(playback), *expected);
        }
    }
}

#[test]
fn a_large_floor_has_coarser_cells_and_a_new_floor_begins_afresh() {
    let mut playback = playing("robots: [(brain: Random, at: (1, 1))]");
    playback.seek(ticks(60.0));
    assert!(playback.simulation().measures().coverage > Some(1.0 / 400.0));
    playback.set("arena.size", "(200, 200)").unwrap();
    assert_eq!(playback.simulation().measures().coverage, Some(1.0 / 40_000.0));
}

#[test]
fn series_stay_bounded_and_in_step() {
    let script = r#"robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {"a.rhai": "log.step = step;"}"#;
    let mut playback = playing(script).forward_only();
    playback.seek(ticks(1000.0));
    let statistics = playback.simulation().statistics();
    let expected = Vec::from_iter((1..=125).map(|sample| sample * ticks(8.0)));
    assert_eq!(Vec::from_iter(statistics.measures.iter().map(|(tick, _)| *tick)), expected);
    let (_, steps) = statistics.series[0].logs.iter().next().unwrap();
    assert_eq!(Vec::from_iter(steps.iter().map(|(tick, _)| *tick)), expected);

    let mut playback = playing("pucks: [(at: (1, 1))]").forward_only();
    playback.seek(ticks(1000.0));
    assert_eq!(playback.simulation().statistics().measures.len(), expected.len());
}

#[test]
fn a_groups_log_is_the_mean_over_the_robots_that_have_one() {
    let robot =
        |x: f32, gain: f32| format!(r#"(brain: Script("a.rhai"), at: ({x}, 1), params: {{"gain": {gain:?}}}),"#);
    let robots = [robot(0.5, -1.0), robot(1.0, -4.0), robot(1.5, 0.0)].concat();
    let script = "if params.gain != 0.0 { log.gain = params.gain; }";
    let mut playback =
        playing(&format!(r#"robots: [{robots} (brain: Merwol, at: (1, 0.2))], files: {{"a.rhai": "{script}"}}"#));
    playback.seek(ticks(1.0));
    let statistics = playback.simulation().statistics();
    let means = statistics.series.iter().map(|it| it.mean(&Quantity::Log("gain".into()), &it.samples[0]));
    assert_eq!(Vec::from_iter(means), [Some(-2.5), None]);

    let csv = String::from_utf8(statistics.to_csv(1)).unwrap();
    let rows = Vec::from_iter(csv.lines());
    assert!(rows[0].ends_with(",seed,largest_cluster,dispersion_m2,alignment,nearest_neighbour_m,coverage,log.gain"));
    assert!(rows[1].ends_with(",-2.5") && rows[2].ends_with(','), "{csv}");
}
