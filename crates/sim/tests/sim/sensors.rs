//! Each kind of sensor against examples that were worked out by hand, and rays against plain geometry.

use photovore_sim::{
    Input, Playback,
    bevy::math::{DVec2, Vec2},
    scene::{Generator, Hardware, Scene, WallBox},
};
use rand::{RngExt, SeedableRng};

use crate::support::{assert_it_repeats, assert_says, first, play, refusal};

/// A robot at (1, 1) that faces +x, so its nose is at (1.04, 1). `rest` are further fields of the scene.
fn looking(sensors: &str, others: &str, rest: &str) -> Playback {
    play(&format!(
        "(robots: [(brain: External, at: (1, 1), sensors: [{sensors}], hardware: (sensor: (noise_counts: 0))), {others}], {rest})"
    ))
}

/// At the next decision.
fn read(playback: &mut Playback) -> Vec<u16> {
    playback.seek(first(playback).next_decision_tick() + 1);
    first(playback).readings().iter().map(|reading| reading.0).collect()
}

/// The first tick and later ones find things in different ways, and must agree.
#[track_caller]
fn assert_reads(mut playback: Playback, expected: &[u16]) {
    assert_eq!(read(&mut playback), expected, "in the first tick");
    assert_eq!(read(&mut playback), expected, "later");
}

const RAYS: &str = r#"(name: "eye", kind: Sight), (name: "range", kind: Range)"#;

#[test]
fn rays_meet_the_first_thing_of_any_kind() {
    let disc = "(brain: External, at: (1.5, 1), hardware: (round: true, length: 0.1))";
    let cases = [
        // The arena's side is at x = 2.
        ("", "", [0, 960]),
        // A wall is 20 mm thick.
        ("", "walls: [(from: (1.3, 0.5), to: (1.3, 1.5))]", [0, 250]),
        ("", "walls: [(from: (1.3, 0.5), to: (1.3, 1.5), height: 0.001)]", [0, 250]),
        ("", "pucks: [(at: (1.5, 1), radius: 0.05)]", [2, 410]),
        // 30 mm off the line, a disc of 50 mm is met 40 mm before its centre.
        ("", "pucks: [(at: (1.5, 1.03), radius: 0.05)]", [2, 420]),
        ("", "pucks: [(at: (1.5, 1.051), radius: 0.05)]", [0, 960]),
        (disc, "", [1, 410]),
        // A box shows half its length, half its width, or half its diagonal.
        ("(brain: External, at: (1.5, 1), hardware: (length: 0.2, width: 0.1))", "", [1, 360]),
        ("(brain: External, at: (1.5, 1), heading_deg: 90, hardware: (length: 0.2, width: 0.1))", "", [1, 410]),
        ("(brain: External, at: (1.5, 1), heading_deg: 45, hardware: (length: 0.1, width: 0.1))", "", [1, 389]),
        // Each hides what is behind it.
        (disc, "walls: [(from: (1.3, 0.5), to: (1.3, 1.5))]", [0, 250]),
        (disc, "pucks: [(at: (1.2, 1))]", [2, 135]),
        (disc, "pucks: [(at: (1.8, 1))]", [1, 410]),
        // The nose is past this wall, which is 1 mm from the body.
        (disc, "walls: [(from: (1.039, 0.5), to: (1.039, 1.5), thickness: 0.001)]", [0, 0]),
    ];
    for (others, rest, expected) in cases {
        println!("{others} {rest}");
        assert_reads(looking(RAYS, others, rest), &expected);
    }
}

#[test]
fn a_ray_starts_at_its_place_goes_its_way_and_ends_at_its_reach() {
    let sensors = r#"
        (name: "back", kind: Range, heading_deg: 180),
        (name: "side", kind: Range, heading_deg: 90, place: (ahead: 0, left: 0.03)),
        (name: "slant", kind: Range, heading_deg: 30),
        (name: "short", kind: Range(reach: 0.3)),
        (name: "near", kind: Sight(reach: 0.4)),
        (name: "far", kind: Sight(reach: 0.5))"#;
    // Backward, it looks through its own body. 960 / cos 30° is 1108.5.
    assert_reads(looking(sensors, "", "pucks: [(at: (1.5, 1))]"), &[1040, 970, 1109, 300, 0, 2]);
}

#[test]
fn sight_has_no_limit_and_stays_sharp_across_the_largest_arena() {
    for (y, expected) in [(1.0, 2), (1.024, 2), (1.026, 0)] {
        let rest = format!("arena: (size: (200, 200)), pucks: [(at: (199, {y}))]");
        assert_reads(looking(RAYS, "", &rest), &[expected, 2000]);
    }
}

#[test]
fn a_ray_sees_an_edit_in_the_very_next_tick() {
    let mut playback = looking(RAYS, "", "pucks: [(at: (0.2, 0.2))]");
    for (path, value, expected) in [
        ("pucks.0.at", "(1.5, 1)", [2, 435]),
        ("walls", "[(from: (1.3, 0.5), to: (1.3, 1.5))]", [0, 250]),
        ("walls", "[]", [2, 435]),
        ("pucks", "[]", [0, 960]),
    ] {
        playback.step();
        playback.seek(first(&playback).next_decision_tick());
        playback.set(path, value).unwrap();
        assert_eq!(read(&mut playback), expected, "{path}={value}");
    }
}

/// How far along the ray it enters a box with this half size, whose frame the ray is in.
fn into_box(from: DVec2, way: DVec2, half: DVec2) -> Option<f64> {
    let (a, b) = ((-half - from) / way, (half - from) / way);
    let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
    (enter <= leave).then_some(enter)
}

fn into_disc(from: DVec2, way: DVec2, radius: f64) -> Option<f64> {
    let half_chord = (radius * radius - from.perp_dot(way).powi(2)).sqrt();
    (half_chord - from.dot(way) >= 0.0).then(|| (-from.dot(way) - half_chord).max(0.0))
}

#[test]
fn in_a_moving_crowd_each_ray_meets_what_geometry_says() {
    let (mut compared, mut differing, mut seen) = (0, 0, [0; 3]);
    for seed in 0..6 {
        let mut dice = Generator::seed_from_u64(seed);
        let mut point = || format!("({}, {})", dice.random_range(0.1..2.9), dice.random_range(0.1..2.9));
        let pucks = String::from_iter((0..25).map(|_| format!("(at: {}),", point())));
        let walls = String::from_iter((0..2).map(|_| format!("(from: {}, to: {}),", point(), point())));
        let swarm = |round| {
            format!(
                r#"(brain: Random, count: 25, hardware: (round: {round}), sensors: [(name: "a", kind: Sight, heading_deg: 20, place: (ahead: 0.01, left: 0.02))])"#
            )
        };
        let mut playback = play(&format!(
            "(seed: {seed}, arena: (size: (3, 3)), pucks: [{pucks}], walls: [{walls}], swarms: [{}, {}])",
            swarm(true),
            swarm(false)
        ));
        for tick in [0, 1, 77, 400] {
            playback.seek(tick);
            let world = playback.simulation();
            for robot in world.robots() {
                let sensed = robot.sensed().remove(0);
                let (from, way) = (sensed.at.as_dvec2(), sensed.facing.as_dvec2());
                let in_frame = |at: Vec2, facing: Vec2| {
                    let back = DVec2::new(facing.x.into(), (-facing.y).into());
                    (back.rotate(from - at.as_dvec2()), back.rotate(way))
                };
                let to_side = (DVec2::select(way.cmpgt(DVec2::ZERO), DVec2::splat(3.0), DVec2::ZERO) - from) / way;
                let mut hits = vec![(0, Some(to_side.min_element()))];
                for wall in world.scene().walls.iter().map(WallBox::from) {
                    let (from, way) = in_frame(wall.centre, wall.along);
                    hits.push((0, into_box(from, way, wall.half_m.as_dvec2())));
                }
                for other in world.robots().filter(|other| other.id() != robot.id()) {
                    let Hardware { round, length, width, .. } = other.build().design.hardware;
                    let ((from, way), half) =
                        (in_frame(other.pose().at, other.pose().facing), Vec2::new(length, width) / 2.0);
                    hits.push((
                        1,
                        if round { into_disc(from, way, half.x.into()) } else { into_box(from, way, half.as_dvec2()) },
                    ));
                }
                hits.extend(world.pucks().map(|(_, pose)| (2, into_disc(from - pose.at.as_dvec2(), way, 0.025))));
                let hits = hits.into_iter().filter_map(|(thing, distance_m)| Some((thing, distance_m?)));
                let (thing, distance_m) = hits.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
                let hit = sensed.hit.unwrap();
                let is_same = hit.thing as usize == thing && (f64::from(hit.distance_m) - distance_m).abs() < 0.0005;
                (compared, differing) = (compared + 1, differing + usize::from(!is_same));
                seen[thing] += 1;
            }
        }
    }
    assert_eq!((compared, differing), (1200, 0));
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

/// The manual's equation, with the default resistor.
fn counts(lux: f64) -> u16 {
    let ohm = (15_000.0 * libm::pow(lux / 10.0, -0.7)).min(1e6);
    (1023.0 * 2000.0 / (2000.0 + ohm)).round() as u16
}

#[test]
fn a_light_sensor_follows_its_equation_with_its_place_field_and_faults() {
    let sensors = r#"
        (name: "ahead", kind: Light),
        (name: "turned", kind: Light, heading_deg: 60),
        (name: "away", kind: Light, heading_deg: 180),
        (name: "back", kind: Light, place: (ahead: -0.06)),
        (name: "narrow", kind: Light(field_deg: 60), heading_deg: 29),
        (name: "past", kind: Light(field_deg: 60), heading_deg: 31),
        (name: "covered", kind: Light(covered: true)),
        (name: "inverted", kind: Light(inverted: true))"#;
    // Level with the sensor, and half a metre from it: 400 lux, and 10 from the room.
    let lamp = "lamps: [(at: (1.54, 1), height: 0.03)],";
    let at_29_deg = 400.0 * libm::cos(29_f64.to_radians());
    let lit = [410.0, 210.0, 10.0, 10.0 + 100.0 / 0.36, 5.0 + at_29_deg, 5.0, 0.0].map(counts);
    let expected = [&lit[..], &[1023 - lit[0]]].concat();
    assert_reads(looking(sensors, "", lamp), &expected);

    // Only walls cast shadows, and only high ones.
    let bodies = "(brain: External, at: (1.2, 1)), (brain: External, at: (1.3, 1), hardware: (round: true))";
    let low = "pucks: [(at: (1.4, 1))], walls: [(from: (1.48, 0.5), to: (1.48, 1.5), height: 0.02)]";
    assert_reads(looking(sensors, bodies, &format!("{lamp} {low}")), &expected);
    let dark = [10.0, 10.0, 10.0, 10.0, 5.0, 5.0, 0.0].map(counts);
    let high = format!("{lamp} walls: [(from: (1.3, 0.5), to: (1.3, 1.5))]");
    assert_reads(looking(sensors, "", &high), &[&dark[..], &[1023 - dark[0]]].concat());

    for (fault, expected) in [("covered", counts(0.0)), ("inverted", 1023 - counts(410.0))] {
        let mut playback = looking("", "", lamp);
        playback.set(&format!("robots.0.hardware.sensor.{fault}"), "true").unwrap();
        assert_reads(playback, &[expected]);
    }
}

#[test]
fn among_many_lamps_a_narrow_sensor_gets_those_in_its_field() {
    let mut dice = Generator::seed_from_u64(3);
    let places =
        Vec::from_iter((0..2000).map(|_| DVec2::new(dice.random_range(1.5..9.0), dice.random_range(0.0..9.0))));
    let lamps =
        String::from_iter(places.iter().map(|at| format!("(at: ({}, {}), height: 0.03, candela: 3),", at.x, at.y)));
    for (heading_deg, field_deg) in [(0.0, 10.0), (40.0, 45.0), (70.0, 120.0), (-20.0, 179.0_f64)] {
        let sensor = format!(r#"(name: "a", kind: Light(field_deg: {field_deg}), heading_deg: {heading_deg})"#);
        let lux_from = |at: &DVec2| {
            let toward = *at - DVec2::new(1.04, 1.0);
            let off_rad = libm::atan2(toward.y, toward.x) - f64::to_radians(heading_deg);
            if off_rad.abs() <= field_deg.to_radians() / 2.0 {
                3.0 * libm::cos(off_rad) / toward.length_squared()
            } else {
                0.0
            }
        };
        let lux: f64 = places.iter().map(lux_from).sum();
        let found =
            read(&mut looking(&sensor, "", &format!("arena: (size: (9, 9), ambient_lux: 0), lamps: [{lamps}]")))[0];
        assert!((counts(0.99 * lux)..=counts(1.01 * lux)).contains(&found), "{found} counts for {lux} lux");
    }
}

#[test]
fn a_switch_closes_only_while_something_presses_on_its_arc() {
    let sensors = r#"
        (name: "nose", kind: Bump(arc_deg: 20)), (name: "left", kind: Bump, heading_deg: 90),
        (name: "tail", kind: Bump, heading_deg: 180), (name: "most", kind: Bump(arc_deg: 300), heading_deg: 100),
        (name: "ring", kind: Bump(arc_deg: 360))"#;
    let obstacles = [
        ("", "walls: [(from: (1.2, 0.5), to: (1.2, 1.5)), (from: (0.8, 0.5), to: (0.8, 1.5))]"),
        ("", "pucks: [(at: (1.2, 1), mass_kg: 5), (at: (0.8, 1), mass_kg: 5)]"),
        (
            "(brain: External, at: (1.2, 1), hardware: (mass_kg: 5)), (brain: External, at: (0.8, 1), hardware: (mass_kg: 5))",
            "",
        ),
        (
            "(brain: External, at: (1.2, 1), hardware: (round: true, mass_kg: 5)),
             (brain: External, at: (0.8, 1), hardware: (round: true, mass_kg: 5))",
            "",
        ),
    ];
    for ((others, rest), round) in obstacles.into_iter().flat_map(|it| [(it, "true"), (it, "false")]) {
        for (percent, expected) in [(100, [1, 0, 0, 1, 1]), (-100, [0, 0, 1, 1, 1])] {
            let mut playback = looking(sensors, others, rest);
            playback.set("robots.0.hardware.round", round).unwrap();
            playback.send(Input::Steer { robot: 0, wheels: Some([percent; 2]) }).unwrap();
            playback.seek(25);
            assert_eq!(read(&mut playback), [0; 5], "on the way to {others}{rest}");
            playback.seek(125);
            assert_eq!(read(&mut playback), expected, "against {others}{rest}, round: {round}");
        }
    }
}

#[test]
fn noise_is_as_large_as_it_is_set_and_repeats() {
    let sensors = r#"(name: "a", kind: Range(noise_mm: 20)), (name: "b", kind: Sight(miss_chance: 0.3)), (name: "c", kind: Range)"#;
    let mut playback = looking(sensors, "", "pucks: [(at: (1.5, 1))]");
    const COUNT: f64 = 2000.0;
    let samples = Vec::from_iter((0..COUNT as usize).map(|_| read(&mut playback)));
    let mean = |value: &dyn Fn(&[u16]) -> f64| samples.iter().map(|it| value(it)).sum::<f64>() / COUNT;
    // Each within four of its standard errors.
    let (offset_mm, deviation_mm) =
        (mean(&|it| f64::from(it[0]) - 435.0), mean(&|it| (f64::from(it[0]) - 435.0).powi(2)).sqrt());
    assert!(offset_mm.abs() < 4.0 * 20.0 / COUNT.sqrt(), "{offset_mm}");
    assert!((deviation_mm - 20.0).abs() < 4.0 * 20.0 / (2.0 * COUNT).sqrt(), "{deviation_mm}");
    let missed = mean(&|it| f64::from(it[1] == 0));
    assert!((missed - 0.3).abs() < 4.0 * (0.3 * 0.7 / COUNT).sqrt(), "{missed}");
    assert!(samples.iter().all(|it| it[2] == 435));
    assert_it_repeats(&mut playback, 100);
}

#[test]
fn looking_at_a_robots_sensors_changes_nothing() {
    let text = r#"(lamps: [(at: (1, 1))], swarms: [(brain: Merwol, sensors: [(name: "a", kind: Light), (name: "b", kind: Range(noise_mm: 9))])])"#;
    let (mut watched, mut control) = (play(text), play(text));
    for _ in 0..100 {
        watched.step();
        let sensed = first(&watched).sensed();
        assert_eq!(sensed[0].reading, first(&watched).readings()[0]);
        assert!(sensed[1].reading.0 > 0, "MERWOL never reads this one, and a person is still shown it");
    }
    control.seek(100);
    assert_eq!(watched.simulation().state_hash(), control.simulation().state_hash());
}

#[test]
fn swapped_leads_give_each_servo_the_others_pulse() {
    let speeds = |swapped: bool, [left_us, right_us]: [u16; 2]| {
        let mut playback =
            play(&format!("(robots: [(brain: External, at: (1, 1), hardware: (swapped_leads: {swapped}))])"));
        playback.send(Input::Pulses { robot: 0, left_us, right_us }).unwrap();
        first(&playback).wheel_speeds_m_s()
    };
    assert_eq!(speeds(true, [1900, 1400]), speeds(false, [1400, 1900]));
    assert!(speeds(true, [1900, 1100]).iter().all(|&speed_m_s| speed_m_s < 0.0), "forward becomes backward");
}

#[test]
fn a_bad_sensor_is_refused_by_name_and_line() {
    for (sensor, expected) in [
        (r#"(name: "b", kind: Sihgt)"#, "`Sight`"),
        (r#"(name: "b", kind: Range(raech: 1))"#, "`reach`"),
        (r#"(name: "b", kind: Range(reach: -1))"#, "sensors[1].kind.reach"),
        (r#"(name: "b", kind: Battery(reach: 1))"#, "no brackets"),
        (r#"(name: "a", kind: Bump)"#, "already a sensor named `a`"),
        (r#"(name: "my eye", kind: Light)"#, "sensors[1].name"),
        (r#"(name: "b", kind: Light, place: (left: 3))"#, "place.left"),
        ("Light", "expected a sensor"),
        ("(kind: Light)", "`name`"),
    ] {
        let text =
            format!("(robots: [(brain: Merwol, at: (1, 1), sensors: [\n(name: \"a\", kind: Light),\n{sensor},\n])])");
        assert_says(refusal(&text), &["trial.ron:3:", expected]);
    }
}

#[test]
fn a_sensors_settings_have_paths_and_are_saved() {
    let mut playback = looking(RAYS, "", "");
    playback.set("robots.0.sensors.1.kind.reach", "0.25").unwrap();
    playback.set("robots.0.sensors.1.place.left", "0.01").unwrap();
    assert_eq!(read(&mut playback), [0, 250]);
    let scene = playback.simulation().scene();
    assert_eq!(Scene::from_ron(&scene.to_ron()).unwrap(), **scene);
}
