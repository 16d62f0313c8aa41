//! The chip decides as the original sketches did, and as the simulator's brain does.

use photovore_brain::{Agent, InteractionPair, Merwil, Merwol, Policy, Pulses, Reading, Settings, Turn};
use photovore_emulator::Chip;
use photovore_image::Program;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{flashed, random_settings};

/// Runs one interaction, whose first frame must convert four times and whose others must only repeat its pulses.
fn interact(chip: &mut Chip, conversions: [u16; 4], settings: &Settings) -> Pulses {
    let mut conversions = conversions.into_iter();
    let pulses = chip.run_frame_with(|| conversions.next().expect("a fifth conversion")).pulses;
    assert_eq!(conversions.len(), 0, "conversions were left over");
    for _ in 1..settings.frames_per_interaction {
        assert_eq!(chip.run_frame_with(|| panic!("a conversion within an interaction")).pulses, pulses);
    }
    pulses
}

fn replay_sketch(program: Program, trace: &str) {
    let settings = Settings::DEFAULT;
    let mut chip = flashed(program, &settings);
    let rows: Vec<_> = trace.lines().skip(1).collect();
    assert_eq!(rows.len(), 299);
    for row in rows {
        let [_, reading, action] = row.split(',').collect::<Vec<_>>()[..] else { panic!("malformed row {row}") };
        let expected = match action {
            "r" => Pulses { left_us: 2000, right_us: 1500 },
            _ => Pulses { left_us: 1500, right_us: 1000 },
        };
        assert_eq!(interact(&mut chip, [reading.parse().unwrap(); 4], &settings), expected, "row {row}");
    }
    assert_eq!(chip.resets(), 0);
}

#[test]
fn merwol_makes_every_decision_of_its_sketch() {
    replay_sketch(Program::Merwol, include_str!("../../../../tests/data/traces/merwol-sketch.csv"));
}

#[test]
fn merwil_makes_every_decision_of_its_sketch() {
    replay_sketch(Program::Merwil, include_str!("../../../../tests/data/traces/merwil-sketch.csv"));
}

/// Mostly a step about as big as the dead band, where a count decides; sometimes a jump, or an end of the scale.
fn next_light(light: u16, dead_band: u8, random: &mut Pcg64) -> u16 {
    let reach = 2 * i16::from(dead_band) + 3;
    match random.random_range(0..20) {
        0 => 0,
        1 => Reading::MAX.0,
        2..6 => random.random_range(0..=Reading::MAX.0),
        _ => nudged(light, reach, random),
    }
}

fn nudged(counts: u16, reach: i16, random: &mut Pcg64) -> u16 {
    counts.saturating_add_signed(random.random_range(-reach..=reach)).min(Reading::MAX.0)
}

fn compare_with_host(program: Program, policy: impl Policy + Clone) {
    const INTERACTIONS: usize = 200;
    const RUNS: usize = 25;
    let mut left_turns = 0;
    for seed in 0..RUNS {
        let mut random = Pcg64::seed_from_u64(seed as u64);
        let published = Settings { frames_per_interaction: 1, ..Settings::DEFAULT };
        let settings = if seed < 5 { published } else { random_settings(&mut random) };
        let (mut chip, mut host) = (flashed(program, &settings), Agent::new(policy.clone()));
        let mut light = 500;
        for step in 0..INTERACTIONS {
            light = next_light(light, settings.dead_band, &mut random);
            let conversions = [(); 4].map(|()| nudged(light, 2, &mut random));
            let turn = host.step(Reading(conversions.iter().sum::<u16>() / 4), &settings);
            let pulses = interact(&mut chip, conversions, &settings);
            assert_eq!(pulses, settings.servos.turning(turn), "seed {seed}, step {step}, {settings:?}");
            left_turns += usize::from(turn == Turn::Left);
        }
        assert_eq!(chip.resets(), 0);
    }
    let left_percent = 100 * left_turns / (RUNS * INTERACTIONS);
    assert!((20..80).contains(&left_percent), "{left_percent}% left turns is too one-sided to show much");
}

#[test]
fn merwol_agrees_with_the_host_on_random_light_and_settings() {
    compare_with_host(Program::Merwol, Merwol);
}

#[test]
fn merwil_agrees_with_the_host_on_random_light_and_settings() {
    compare_with_host(Program::Merwil, Merwil::new());
}

#[test]
fn merwil_agrees_with_the_host_through_fresh_starts() {
    let afresh = Settings { start_afresh: true, frames_per_interaction: 1, ..Settings::DEFAULT };
    for settings in [
        afresh,
        Settings { skip_first_scheme: true, ..afresh },
        Settings { valences: [-1, 1, -1, 1], ..afresh },
        Settings { afresh_below: 0, afresh_after: 1, ..afresh },
        Settings { afresh_below: 255, afresh_after: 250, ..afresh },
    ] {
        let mut random = Pcg64::seed_from_u64(0);
        let (mut chip, mut host) = (flashed(Program::Merwil, &settings), Agent::new(Merwil::new()));
        let (mut control, mut fresh_starts, mut other_turns) = (host.clone(), 0, 0);
        for step in 0..400 {
            let level = if (step < 40) == settings.is_shy_of_light() { 200 } else { 800 };
            let light = nudged(level, 15, &mut random);
            let turn = host.step(Reading(light), &settings);
            let pulses = interact(&mut chip, [light; 4], &settings);
            assert_eq!(pulses, settings.servos.turning(turn), "step {step}, {settings:?}");
            fresh_starts += usize::from(host.policy().has_just_started_afresh());
            other_turns +=
                usize::from(turn != control.step(Reading(light), &Settings { start_afresh: false, ..settings }));
        }
        println!("{fresh_starts} fresh starts changed {other_turns} turns");
        assert!(fresh_starts > 0 && other_turns > 0, "this shows nothing of {settings:?}");
        assert_eq!(chip.resets(), 0);
    }
}

#[test]
fn merwil_agrees_with_the_host_when_a_counter_fills_up() {
    const EMULATED_IN_THE_DARK: u16 = 300;
    const NEARLY_FULL: u16 = u16::MAX - 5;
    let settings = Settings { frames_per_interaction: 1, valences: [100, -100, 99, -100], ..Settings::DEFAULT };
    let (mut chip, mut host) = (flashed(Program::Merwil, &settings), Agent::new(Merwil::new()));

    // In the dark, each reading after the first adds one to the same counter.
    for _ in 0..=EMULATED_IN_THE_DARK {
        chip.run_frame(0);
    }
    chip.replace_word_in_ram(EMULATED_IN_THE_DARK, NEARLY_FULL);
    for _ in 0..=NEARLY_FULL {
        host.step(Reading(0), &settings);
    }

    let mut random = Pcg64::seed_from_u64(0);
    for step in 0..300 {
        let light = random.random_range(0..8);
        let turn = host.step(Reading(light), &settings);
        assert_eq!(chip.run_frame(light).pulses, settings.servos.turning(turn), "step {step}");
    }
    let fullest = InteractionPair::all().map(|scheme| host.policy().count(scheme)).max().unwrap();
    assert!((32_768..33_000).contains(&fullest), "the counter was not halved: {fullest}");
}

#[test]
fn the_longest_interaction_lasts_all_its_frames() {
    let settings = Settings { frames_per_interaction: *Settings::FRAMES_PER_INTERACTION.end(), ..Settings::DEFAULT };
    for program in [Program::Merwol, Program::Merwil] {
        let mut chip = flashed(program, &settings);
        for _ in 0..2 {
            assert_eq!(interact(&mut chip, [500; 4], &settings), settings.servos.turning(Turn::Right));
        }
    }
}
