//! Any brain can read any sensor.

use photovore_sim::{
    Input, Reading, Registry,
    sensors::{Mount, Probe, SensorKind},
    ticks,
};

use crate::support::{assert_it_repeats, assert_says, first, load, start};

/// Rises as it faces more nearly along +x.
static COMPASS: SensorKind = SensorKind::new("Compass", read);

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    Reading((500.0 + 500.0 * probe.pose.facing.rotate(mount.facing).x).round() as u16)
}

fn registry() -> Registry {
    Registry::default().with_sensor(&COMPASS)
}

const TWO: &str =
    r#"(name: "port", kind: Compass, heading_deg: 45), (name: "starboard", kind: Compass, heading_deg: -45)"#;

/// The lamp is to the west, and the compass draws a robot east.
fn scene_with(brain: &str, sensors: &str) -> String {
    format!(
        r#"(arena: (size: (6, 4)), lamps: [(at: (1.5, 2))], learners: [(name: "room", xml: "built-in/learners/bumper.xml")],
            robots: [(brain: {brain}, at: (3, 2), heading_deg: 90, sensors: [{sensors}])])"#
    )
}

const SCRIPT: &str = r#"Script("built-in/scripts/merwol.rhai")"#;

#[test]
fn every_built_in_brain_reads_it() {
    for kind in registry().brains() {
        let brain = match kind.name {
            "Script" => SCRIPT,
            "Bumper" => r#"Bumper("room")"#,
            name => name,
        };
        let mut playback = start(&registry(), &scene_with(brain, TWO));
        playback.step();
        // It faces 135°, and 500 + 500 cos 135° is 146.
        assert_eq!(first(&playback).readings()[0], Reading(146), "{brain}");
        assert_it_repeats(&mut playback, 300);
    }
}

#[test]
fn brains_that_seek_light_follow_it_instead() {
    let one = r#"(name: "needle", kind: Compass)"#;
    for (brain, sensors) in [("Merwol", one), ("Merwil", one), (SCRIPT, one), ("Classical", TWO)] {
        let [with, without] = [sensors, ""].map(|sensors| {
            let mut playback = start(&registry(), &scene_with(brain, sensors));
            playback.seek(ticks(30.0));
            first(&playback).pose().at.x - 3.0
        });
        assert!(with > 0.5 && without < -0.5, "{brain} went {with} m east with it, and {without} m without");
    }
}

#[test]
fn a_bumper_takes_it_for_a_switch() {
    let [with, without] = [TWO, ""].map(|sensors| {
        let mut playback = start(&registry(), &scene_with(r#"Bumper("room")"#, sensors));
        playback.seek(ticks(5.0));
        first(&playback).brain().bumps().unwrap()
    });
    assert!(with > 0 && without == 0, "{with} and {without}");
}

#[test]
fn a_switch_feels_only_its_own_side_and_a_driver_can_observe_it() {
    let switch = |name: &str, heading: i32| format!(r#"(name: "{name}", kind: Bump, heading_deg: {heading})"#);
    let sensors = [switch("front", 0), switch("left", 90), switch("back", 180)].join(", ");
    let text =
        format!("(arena: (size: (0.3, 0.3)), robots: [(brain: External, at: (0.15, 0.15), sensors: [{sensors}])])");
    let mut playback = start(&registry(), &text);
    let mut after_driving = |speed: i8| {
        playback.send(Input::drive(first(&playback), speed, speed)).unwrap();
        playback.seek(playback.tick() + ticks(5.0));
        first(&playback).readings().iter().map(|reading| reading.0).collect::<Vec<_>>()
    };
    assert_eq!([0, 100, -100].map(&mut after_driving), [[0, 0, 0], [1, 0, 0], [0, 0, 1]]);
}

#[test]
fn a_list_that_cannot_work_is_refused() {
    let eye = r#"(name: "eye", kind: Light),"#;
    for (brain, sensors, parts) in [
        ("Classical", eye, &["robots[0].sensors", "reads 2 sensors"][..]),
        ("Merwol", &eye.repeat(2), &["sensors[1].name", "already a sensor named `eye`"]),
        ("Merwol", &eye.repeat(17), &["limit of 16 sensors"]),
        ("Merwol", r#"(name: "a", kind: Compas)"#, &["trial.ron:2:", "sensors[0].kind", "did you mean `Compass`?"]),
        ("Merwol", r#"(name: "a", kind: Light(3))"#, &["name: value"]),
        ("Merwol", r#"(name: "a", kind: Light, heading_deg: 200)"#, &["sensors[0].heading_deg", "-180 to 180"]),
    ] {
        assert_says(load(&registry(), &scene_with(brain, sensors)).unwrap_err(), parts);
    }
}
