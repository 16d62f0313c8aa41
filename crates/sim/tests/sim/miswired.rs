//! MERWIL on a body that is not the one its program was written for, and what starting afresh does for it.

use std::ops::RangeInclusive;

use photovore_sim::{Playback, Registry};

use crate::support::{assert_it_repeats, assert_says, first, start};

const MISWIRED: &str = "(right_servo: (reversed: true), sensor: (heading_deg: 90.0))";
const HEALTHY: &str = "()";
const KEEPS: &str = "brain: Merwil, program: (skip_first_scheme: true)";
const AFRESH: &str = "brain: Merwil, program: (skip_first_scheme: true, start_afresh: true)";

const SEEDS: RangeInclusive<u64> = 1..=20;
const NEAR_M: f32 = 0.3;
/// How long a robot has from its birth, or from its fault.
const TRIAL_S: u64 = 120;
const TICKS_PER_S: u64 = 50;

/// The trial of `docs/robots.md`.
fn born(seed: u64, robot: &str, hardware: &str) -> Playback {
    let scene = format!(
        "(seed: {seed}, lamps: [(at: (1, 1), scatter: 0.6)], swarms: [({robot}, hardware: {hardware},
            count: 1, region: (from: (0.2, 0.2), to: (1.8, 1.8)), lamp_clearance: 0.5)])"
    );
    start(&Registry::default(), &scene)
}

fn miswired_at(fault_s: u64, seed: u64, robot: &str) -> Playback {
    let mut playback = born(seed, robot, HEALTHY);
    playback.seek(fault_s * TICKS_PER_S);
    playback.set("swarms.0.hardware", MISWIRED).unwrap();
    playback
}

fn distance_after_trial_m(mut playback: Playback) -> f32 {
    playback.seek(playback.tick() + TRIAL_S * TICKS_PER_S);
    first(&playback).lamp_distance_m().unwrap()
}

fn end_near(robot: impl Fn(u64) -> Playback) -> usize {
    SEEDS.filter(|&seed| distance_after_trial_m(robot(seed)) < NEAR_M).count()
}

#[test]
fn merwil_learns_a_body_that_was_miswired_from_birth_and_merwol_cannot() {
    let [merwil, merwol] = [KEEPS, "brain: Merwol"].map(|robot| end_near(|seed| born(seed, robot, MISWIRED)));
    println!("miswired from birth: {merwil} MERWILs and {merwol} MERWOLs end near the lamp");
    assert!(merwil >= 16 && merwol <= 2);
}

#[test]
fn starting_afresh_brings_back_a_merwil_that_is_miswired_on_its_way_or_under_the_lamp() {
    for fault_s in [8, 60] {
        let [afresh, control] = [AFRESH, KEEPS].map(|robot| end_near(|seed| miswired_at(fault_s, seed, robot)));
        println!("miswired at {fault_s} s: {afresh} end near the lamp if they start afresh, and {control} if not");
        assert!(afresh >= 16 && afresh >= control + 10);
    }
}

#[test]
fn a_healthy_merwil_that_starts_afresh_still_ends_near_the_lamp() {
    let [afresh, control] = [AFRESH, KEEPS].map(|robot| end_near(|seed| born(seed, robot, HEALTHY)));
    println!("healthy: {afresh} end near the lamp if they start afresh, and {control} if not");
    assert!(afresh >= 19);
}

#[test]
fn the_inspector_tells_of_a_fresh_start_and_then_only_counts_it() {
    let mut playback = miswired_at(8, 1, AFRESH);
    let mut sentence_once = |is_awaited: fn(&str) -> bool| {
        while !is_awaited(&first(&playback).explain()) {
            assert!(playback.tick() < TRIAL_S * TICKS_PER_S, "it still says: {}", first(&playback).explain());
            playback.step();
        }
        (first(&playback).explain(), playback.tick())
    };
    let (fresh, fresh_tick) = sentence_once(|sentence| sentence.contains("afresh"));
    assert_says(fresh, &["It has just started afresh (once so far)", "below its best", "turns"]);
    let (later, later_tick) = sentence_once(|sentence| !sentence.contains("just"));
    assert_says(later, &["turns", "It has started afresh once."]);
    assert_eq!(later_tick - fresh_tick, 5 * TICKS_PER_S);
    sentence_once(|sentence| sentence.contains("just started afresh (twice so far)"));
}

#[test]
fn a_run_repeats_through_a_fresh_start() {
    let mut playback = miswired_at(8, 1, AFRESH);
    playback.seek(12 * TICKS_PER_S);
    assert!(!first(&playback).explain().contains("afresh"));
    assert_it_repeats(&mut playback, 60 * TICKS_PER_S);
    assert_says(first(&playback).explain(), &["started afresh"]);
}

#[test]
fn a_setback_is_in_the_state_hash_only_of_a_merwil_that_may_start_afresh() {
    // The reading falls by over 20 counts and under 255, too late for a fresh start. So all of them move alike.
    let hash = |brain: &str, program: &str| {
        let mut playback = born(1, &format!("brain: {brain}, program: ({program})"), HEALTHY);
        playback.seek(8 * TICKS_PER_S);
        playback.set("lamps.0.candela", "40").unwrap();
        playback.seek(9 * TICKS_PER_S);
        playback.simulation().state_hash()
    };
    assert_eq!(hash("Merwil", "afresh_below: 0, afresh_after: 1"), hash("Merwil", ""));
    assert_eq!(hash("Merwol", "start_afresh: true"), hash("Merwol", ""));
    assert_ne!(hash("Merwil", "start_afresh: true"), hash("Merwil", ""));
    assert_ne!(hash("Merwil", "start_afresh: true"), hash("Merwil", "start_afresh: true, afresh_below: 255"));
}
