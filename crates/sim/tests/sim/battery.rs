//! Batteries, against the manual's equation.

use photovore_sim::{Input, Playback, ticks};

use crate::support::{assert_it_repeats, first, play};

/// A robot that spins on the spot in the dark, unless `rest` gives it light.
fn spinning(battery: &str, robot: &str, rest: &str) -> Playback {
    play(&format!(
        r#"(arena: (ambient_lux: 0), robots: [(brain: Script("a.rhai"), at: (1, 1), battery: ({battery}), {robot}
            hardware: (axle_behind: 0), sensors: [(name: "charge", kind: Battery)], params: {{"speed": 100}})], {rest}
            files: {{"a.rhai": "left = params.speed; right = -left; log.steps = step;"}})"#
    ))
}

fn seconds_until(playback: &mut Playback, is_flat: bool) -> f64 {
    let start = playback.simulation().seconds();
    while first(playback).is_flat() != is_flat {
        assert!(playback.tick() < ticks(1000.0));
        playback.step();
    }
    playback.simulation().seconds() - start
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found}, and not {expected}");
}

#[test]
fn a_charge_lasts_as_long_as_its_energy_over_the_power_drawn() {
    // A pulse of 40% is half of a servo's top speed.
    for (speed, lamp, watts) in [("100", "", 0.6), ("40", "", 0.31), ("0", "", 0.02), ("0", "lamp: (candela: 9),", 0.2)]
    {
        let mut playback = spinning("capacity_j: 6", lamp, "");
        playback.set("robots.0.params.speed", speed).unwrap();
        assert_near(seconds_until(&mut playback, true), 6.0 / watts, 0.05);
    }
}

#[test]
fn the_sensor_reads_the_charge_and_100_with_no_battery() {
    let mut playback = spinning("start_percent: 80", "", "");
    playback.seek(ticks(30.0) + 1);
    assert_eq!(first(&playback).readings()[0].0, 50);
    playback.set("robots.0.battery", "None").unwrap();
    playback.seek(ticks(31.0));
    assert_eq!((first(&playback).readings()[0].0, first(&playback).charge_percent()), (100, None));
}

#[test]
fn a_flat_robot_stops_and_goes_dark_and_wakes_where_it_left_off() {
    let mut playback = spinning("capacity_j: 6", "lamp: (candela: 1),", "");
    seconds_until(&mut playback, true);
    playback.seek(playback.tick() + 10);
    let state = |playback: &Playback| {
        let robot = first(playback);
        (robot.pose(), robot.logs().next().unwrap().1, robot.lamp().unwrap().candela)
    };
    let asleep = state(&playback);
    playback.seek(playback.tick() + 500);
    assert_eq!((state(&playback), asleep.2), (asleep, 0.0));
    assert!(first(&playback).explain().contains("flat"));

    // 0.1 W, for a tenth of 6 J.
    playback.set("arena.ambient_lux", "1000").unwrap();
    assert_near(seconds_until(&mut playback, false), 6.0, 0.12);
    assert_eq!((state(&playback).1, state(&playback).2), (asleep.1 + 1.0, 1.0));
    assert_it_repeats(&mut playback, 700);
}

#[test]
fn nobody_can_drive_a_flat_robot() {
    for input in
        [Input::Steer { robot: 0, wheels: Some([100; 2]) }, Input::Pulses { robot: 0, left_us: 1900, right_us: 1100 }]
    {
        let mut playback = spinning("start_percent: 0", "", "");
        let before = first(&playback).pose();
        playback.send(input).unwrap();
        playback.seek(100);
        assert_eq!(first(&playback).pose(), before);
    }
}

#[test]
fn it_takes_in_what_the_light_and_the_hearth_give() {
    let wall = "walls: [(from: (1.2, 0.5), to: (1.2, 1.5))],";
    for (own_lamp, rest, watts) in [
        // 100 cd from half a metre are 400 lux.
        ("", "lamps: [(at: (1.5, 1), height: 0.03)],".to_owned(), 0.04),
        ("", format!("lamps: [(at: (1.5, 1), height: 0.03)], {wall}"), 0.0),
        ("lamp: (candela: 50),", String::new(), 0.0),
        ("", "lamps: [(at: (1.14, 1), candela: 0, hearth: ())],".into(), 3.0),
        ("", "lamps: [(at: (1.12, 1.12), candela: 0, hearth: ())],".into(), 0.0),
        (
            "",
            "lamps: [(at: (1, 1), candela: 0, hearth: ()), (at: (1, 1), candela: 0, hearth: (power_w: 5))],".into(),
            5.0,
        ),
    ] {
        let mut playback = spinning("", own_lamp, &rest);
        playback.seek(20);
        assert_near(first(&playback).intake_w(), watts, 1e-4);
    }
}

#[test]
fn an_edit_keeps_the_charge_unless_it_sets_the_start() {
    let mut playback = spinning("", "", "");
    playback.seek(ticks(10.0));
    playback.set("robots.0.battery.capacity_j", "600").unwrap();
    assert_near(first(&playback).charge_percent().unwrap(), 90.0, 0.05);
    playback.set("robots.0.battery.start_percent", "30").unwrap();
    assert_eq!(first(&playback).charge_percent(), Some(30.0));
}
