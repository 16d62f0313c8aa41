//! Servos, wheels and contacts.

use photovore_sim::{Input, Simulation};

use crate::support::{assert_near, first, world};

/// 75 rpm on wheels of 24 mm.
const TOP_SPEED_M_S: f32 = 0.094_25;

fn drive_all(world: &mut Simulation, left_us: u16, right_us: u16) {
    for robot in world.robots().map(|robot| robot.id()).collect::<Vec<_>>() {
        world.apply(&Input::Pulses { robot, left_us, right_us }).unwrap();
    }
}

/// Metres along x and degrees anticlockwise, in one second.
fn motion(hardware: &str, left_us: u16, right_us: u16) -> (f32, f32) {
    let mut world = world(&format!("(robots: [(brain: Merwol, at: (1, 1), hardware: ({hardware}))])"));
    drive_all(&mut world, left_us, right_us);
    world.run_for(1.0);
    let pose = first(&world).pose();
    (pose.at.x - 1.0, (pose.heading_deg() + 180.0) % 360.0 - 180.0)
}

#[test]
fn speed_follows_the_pulse_the_battery_and_the_wheel() {
    for (hardware, offset_us, share) in [
        ("", 500, 1.0),
        ("", 200, 0.5),
        ("", 4, 0.0),
        ("battery_v: 2.96", 500, 0.8),
        ("battery_v: 2.6", 500, 0.0),
        ("wheel_diameter: 0.036", 500, 1.5),
        ("traction: 0", 500, 0.0),
        ("left_servo: (rpm: 30), right_servo: (rpm: 30)", 500, 0.4),
        ("left_servo: (reversed: true), right_servo: (reversed: true)", 500, -1.0),
    ] {
        assert_near(motion(hardware, 1500 + offset_us, 1500 - offset_us).0, share * TOP_SPEED_M_S, 0.01);
    }
}

#[test]
fn one_wheel_turns_the_robot_about_the_other() {
    let turn_deg = (TOP_SPEED_M_S / 0.08).to_degrees();
    assert_near(motion("", 2000, 1500).1, -turn_deg, 0.02);
    assert_near(motion("", 1500, 1000).1, turn_deg, 0.02);
    assert_near(motion("track: 0.16", 1500, 1000).1, turn_deg / 2.0, 0.02);
}

#[test]
fn a_mistrimmed_servo_creeps_until_it_gets_its_own_neutral() {
    let hardware = "left_servo: (neutral_us: 1460)";
    assert_near(motion(hardware, 1500, 1500).1, -(0.1 * TOP_SPEED_M_S / 0.08).to_degrees(), 0.02);
    assert_eq!(motion(hardware, 1460, 1500), (0.0, 0.0));
}

#[test]
fn a_robot_pushes_a_light_puck_and_stalls_at_a_heavy_one() {
    let pushed_m = |mass_kg: f32| {
        let mut world =
            world(&format!("(robots: [(brain: Merwol, at: (0.5, 1))], pucks: [(at: (0.6, 1), mass_kg: {mass_kg})])"));
        drive_all(&mut world, 2000, 1000);
        world.run_for(5.0);
        world.pucks().next().unwrap().1.at.x - 0.6
    };
    let (light_m, heavy_m) = (pushed_m(0.02), pushed_m(2.0));
    assert!(light_m > 0.3 && heavy_m < 0.04, "{light_m} m and {heavy_m} m");
}

#[test]
fn three_hundred_robots_never_cross_a_millimetre_of_wall() {
    // In the second case all drive straight at the wall, thirty deep.
    let rows: String = (0..300)
        .map(|i| format!("(brain: Merwol, at: ({}, {})),", 2.4 - 0.08 * (i / 10) as f32, 0.04 + 0.08 * (i % 10) as f32))
        .collect();
    let wall = "walls: [(from: (2.5, 0), to: (2.5, DEPTH), thickness: 0.001, height: 0.01)]";
    let seeking = world(&format!(
        "(arena: (size: (3, 2.5)), {}, lamps: [(at: (2.8, 1.25), candela: 1000)],
          swarms: [(brain: Merwol, count: 300, region: (from: (0, 0), to: (2.44, 2.5)))])",
        wall.replace("DEPTH", "2.5")
    ));
    let mut ramming = world(&format!("(arena: (size: (3, 0.8)), {}, robots: [{rows}])", wall.replace("DEPTH", "0.8")));
    drive_all(&mut ramming, 2000, 1000);
    for mut world in [seeking, ramming] {
        let mut furthest_m = 0.0_f32;
        for _ in 0..2000 {
            world.step();
            furthest_m = world.robots().map(|robot| robot.pose().at.x).fold(furthest_m, f32::max);
        }
        println!("the nearest centre came to {:.1} mm from the wall", 1000.0 * (2.5 - furthest_m));
        assert!((2.46..2.5).contains(&furthest_m));
    }
}
