//! `photovore firmware`, and its images at the wheel of a simulated robot.

use std::collections::BTreeMap;

use photovore_brain::{Servo, Servos, Settings};
use photovore_emulator::Chip;
use photovore_image::{Program, file_name};
use photovore_sim::{Input, Simulation, light::ldr, scene::Generator};
use rand::{RngExt, SeedableRng};

use crate::support::{Sandbox, assert_says, first, over_seeds, world};

fn exported(sandbox: &Sandbox, options: &str) -> String {
    let (instructions, _) = sandbox.succeeds(&format!("firmware {options} --out a.hex"));
    assert_says(&instructions, &["Unplug the cell first", "micronucleus --run a.hex"]);
    sandbox.read("a.hex")
}

/// The chip's pins drive the first robot's servos, and that robot's LDR feeds the chip's ADC.
fn drive(hex: &str, world: &mut Simulation, seconds: f64) {
    let (mut chip, mut noise) = (Chip::load(hex), Generator::seed_from_u64(1));
    let sensor = first(world).build().design.hardware.sensor.clone();
    while world.seconds() < seconds {
        let counts = ldr::counts(&sensor, first(world).lux(&world.light()));
        let pulses = chip.run_frame_with(|| ldr::convert(&sensor, counts, &mut noise)).pulses;
        world.apply(&Input::Pulses { robot: 0, left_us: pulses.left_us, right_us: pulses.right_us }).unwrap();
        world.step();
    }
}

#[test]
fn the_emulated_chip_drives_the_robot_to_the_lamp() {
    for program in ["merwol", "merwil"] {
        let hex = exported(&Sandbox::new(), program);
        let times = over_seeds(0..=2, |start| {
            let mut world = world(&format!(
                "(lamps: [(at: (1.3, 1.2))], robots: [(brain: Random, at: (0.6, 0.8), heading_deg: {})])",
                start * 110
            ));
            drive(&hex, &mut world, 30.0);
            assert!(first(&world).lamp_distance_m().unwrap() < 0.3, "{program} from start {start}");
            first(&world).arrived_s().unwrap()
        });
        println!("{program} in the emulator arrived after {times:?} s");
    }
}

const ODD_ROBOT: &str = r#"(lamps: [(at: (1.3, 1.2))], robots: [(name: "Ada", brain: Merwil, at: (0.6, 0.8),
    hardware: (left_servo: (neutral_us: 1450), right_servo: (reversed: true)),
    program: (left_neutral_us: 1450, reverse_right: true, dead_band: 3, frames: 8, valences: (2, -1, 2, -1), skip_first_scheme: true))])"#;

#[test]
fn settings_come_from_a_robot_in_a_scene_and_suit_its_body() {
    let sandbox = Sandbox::new().with("a.ron", ODD_ROBOT);
    let flags = "merwil --left-neutral-us 1450 --reverse-right --frames 8 --valences 2,-1,2,-1 --skip-first-scheme";
    let hex = exported(&sandbox, "merwil --scene a.ron --robot Ada");
    assert_eq!(hex, exported(&sandbox, &format!("{flags} --dead-band 3")));
    assert_eq!(exported(&sandbox, "merwil --scene a.ron --robot Ada --dead-band 2"), exported(&sandbox, flags));

    let arrives = |hex: &str| {
        let mut world = world(ODD_ROBOT);
        drive(hex, &mut world, 25.0);
        first(&world).arrived_s().is_some()
    };
    assert!(arrives(&hex) && !arrives(&exported(&sandbox, "merwil")));
}

#[test]
fn starting_afresh_comes_from_flags_or_from_a_scene() {
    let program = "(start_afresh: true, afresh_below: 30, afresh_after: 40)";
    let scene = format!(r#"(robots: [(name: "Ada", brain: Merwil, at: (1, 1), program: {program})])"#);
    let sandbox = Sandbox::new().with("a.ron", scene);
    let hex = exported(&sandbox, "merwil --scene a.ron --robot Ada");
    assert_eq!(hex, exported(&sandbox, "merwil --start-afresh --afresh-below 30 --afresh-after 40"));
    assert_ne!(hex, exported(&sandbox, "merwil --afresh-below 30 --afresh-after 40"));
}

#[test]
fn a_bad_setting_is_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new().with("old.hex", "old");
    for (options, cause) in [
        ("--left-neutral-us 1100", "from 1200 to 1800"),
        ("--right-neutral-us 1801", "from 1200 to 1800"),
        ("--frames 0", "from 1 to 250"),
        ("--afresh-after 0", "from 1 to 250"),
        ("--dead-band 256", "256"),
        ("--valences 1,-1,1,101", "from -100 to 100"),
        ("--scene workshop --robot Helthy", "did you mean `Healthy`?"),
    ] {
        for out in ["new.hex", "old.hex"] {
            assert_says(&sandbox.fails(&format!("firmware merwil {options} --out {out}")), &[cause]);
        }
    }
    assert_eq!((sandbox.file_count(), sandbox.read("old.hex").as_str()), (1, "old"));
}

#[test]
fn an_image_is_of_the_robots_own_brain_or_calibrates_any() {
    let sandbox = Sandbox::new().with("a.rhai", "left = 1;").with("a.ron", ODD_ROBOT);
    let sandbox = sandbox.with("b.ron", ODD_ROBOT.replace("Merwil", "Script(\"a.rhai\")"));
    for (scene, causes) in [("a", ["brain Merwil", "export `merwil`"]), ("b", ["Script(\"a.rhai\")", "no firmware"])] {
        assert_says(&sandbox.fails(&format!("firmware merwol --scene {scene}.ron --robot Ada --out a.hex")), &causes);
    }
    assert_eq!(sandbox.file_count(), 3);
    let trimmed = exported(&sandbox, "calibrate --scene b.ron --robot Ada");
    let flags = "--left-neutral-us 1450 --reverse-right --frames 8 --valences 2,-1,2,-1 --skip-first-scheme";
    assert_eq!(trimmed, exported(&sandbox, &format!("calibrate {flags} --dead-band 3")));
}

#[test]
fn images_have_one_name_only_if_they_are_the_same() {
    assert_eq!(file_name(Program::Merwol, &Settings::DEFAULT), "merwol.hex");
    let mut trimmed = Settings { dead_band: 4, ..Settings::DEFAULT };
    trimmed.servos.left.neutral_us = 1470;
    assert_eq!(file_name(Program::Merwil, &trimmed), "merwil-left1470-band4.hex");

    let (mut dice, mut images) = (Generator::seed_from_u64(1), BTreeMap::new());
    for _ in 0..3000 {
        let mut servo = || Servo { neutral_us: dice.random_range(1499..=1500), reversed: dice.random() };
        let settings = Settings {
            servos: Servos { left: servo(), right: servo() },
            dead_band: dice.random_range(1..=2),
            frames_per_interaction: dice.random_range(10..=11),
            valences: [1, -1, 1, -1].map(|usual| if dice.random_ratio(1, 4) { usual * 11 } else { usual }),
            skip_first_scheme: dice.random(),
            start_afresh: dice.random(),
            afresh_below: dice.random_range(20..=21),
            afresh_after: dice.random_range(50..=51),
        };
        assert_eq!(*images.entry(file_name(Program::Merwol, &settings)).or_insert(settings), settings);
    }
}
