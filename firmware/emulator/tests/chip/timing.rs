//! Pulses and frames, measured in emulated cycles.

use photovore_brain::{Agent, FRAME_US, Merwil, Merwol, Policy, Pulses, Reading, Settings};
use photovore_emulator::Frame;
use photovore_image::Program;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{flashed, random_settings, with_neutrals};

/// The largest departures from the intended times on either pin. Each is checked against 1% as it is added.
#[derive(Debug, Default)]
struct WorstErrors {
    width_us: f64,
    period_us: f64,
}

impl WorstErrors {
    fn add(&mut self, frame: Frame, intended: Pulses) {
        let checked_error_us = |measured_us: f64, intended_us: u16| {
            let error_us = (measured_us - f64::from(intended_us)).abs();
            assert!(error_us < 0.01 * f64::from(intended_us), "{frame:?} is over 1% from {intended_us} µs");
            error_us
        };
        checked_error_us(frame.period_us, FRAME_US);
        for (pulse, intended_us) in [(frame.left, intended.left_us), (frame.right, intended.right_us)] {
            self.width_us = self.width_us.max(checked_error_us(pulse.width_us, intended_us));
            if let Some(period_us) = pulse.period_us {
                self.period_us = self.period_us.max(checked_error_us(period_us, FRAME_US));
            }
        }
    }
}

fn time_robot(program: Program, policy: impl Policy + Clone) {
    let mut random = Pcg64::seed_from_u64(1);
    let (&lowest_us, &highest_us) = (Settings::NEUTRAL_US.start(), Settings::NEUTRAL_US.end());
    let mut variants =
        vec![Settings::DEFAULT, with_neutrals(lowest_us, highest_us), with_neutrals(highest_us, lowest_us)];
    // A fresh start at nearly every reading.
    variants.push(Settings { start_afresh: true, afresh_below: 0, afresh_after: 1, ..Settings::DEFAULT });
    variants.extend((0..10).map(|_| random_settings(&mut random)));

    let mut errors = WorstErrors::default();
    for settings in variants {
        let (mut chip, mut host) = (flashed(program, &settings), Agent::new(policy.clone()));
        for _ in 0..30 {
            let light = random.random_range(0..=Reading::MAX.0);
            let intended = settings.servos.turning(host.step(Reading(light), &settings));
            for _ in 0..settings.frames_per_interaction {
                errors.add(chip.run_frame(light), intended);
            }
        }
    }
    println!("{}: {errors:.2?}", program.name());
}

#[test]
fn merwol_keeps_time_across_readings_and_turns() {
    time_robot(Program::Merwol, Merwol);
}

#[test]
fn merwil_keeps_time_across_readings_and_turns() {
    time_robot(Program::Merwil, Merwil::new());
}

/// Down to 1000 µs, up to 2000 and back, then still for two seconds.
fn sweep_us(neutral_us: u16) -> impl Iterator<Item = u16> {
    let down_from = |from_us: u16, to_us: u16| (to_us + 5..=from_us).rev().step_by(5);
    down_from(neutral_us, 1000)
        .chain((1000..2000).step_by(5))
        .chain(down_from(2000, neutral_us))
        .chain([neutral_us; 100])
}

#[test]
fn calibration_sweeps_each_servo_then_holds_its_neutral() {
    let mut errors = WorstErrors::default();
    for (left_neutral_us, right_neutral_us) in [(1500, 1500), (1450, 1620)] {
        let mut chip = flashed(Program::Calibrate, &with_neutrals(left_neutral_us, right_neutral_us));
        for (left_us, right_us) in sweep_us(left_neutral_us).zip(sweep_us(right_neutral_us)) {
            let (frame, intended) = (chip.run_frame(0), Pulses { left_us, right_us });
            assert_eq!(frame.pulses, intended);
            errors.add(frame, intended);
        }
        assert_eq!(chip.resets(), 0);
    }
    println!("calibrate: {errors:.2?}");
}
