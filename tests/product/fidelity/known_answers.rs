//! Motion that has a formula. Time goes in ticks, so each allows for one tick's travel at either end.

use bevy::math::Vec2;
use photovore_sim::{Input, Registry, Simulation, TICK_S, body::direction};

use super::candidate;
use crate::support::{first, places, scene};

const GRAVITY_M_S2: f32 = 9.81;
const TRACTION: f32 = 0.8;
/// 75 rpm on wheels of 24 mm.
const TOP_SPEED_M_S: f32 = 75.0 / 60.0 * std::f32::consts::PI * 0.024;
const LENGTH_M: f32 = 0.075;
/// 3.14 m/s.
const FAST: &str = "wheel_diameter: 0.2, left_servo: (rpm: 300), right_servo: (rpm: 300)";

fn world(text: &str) -> Simulation {
    Simulation::with(scene(text), Registry::default(), candidate()).unwrap()
}

/// Each wheel at a share of its top speed, forward.
fn drive(world: &mut Simulation, robot: u32, left: f32, right: f32) {
    let [left_us, right_us] = [left, -right].map(|share| (1500.0 + 400.0 * share).round() as u16);
    world.apply(&Input::Pulses { robot, left_us, right_us }).unwrap();
}

#[track_caller]
fn assert_within(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[test]
fn a_differential_drive_follows_its_arc() {
    const TRACK_M: f32 = 0.08;
    const AXLE_BEHIND_M: f32 = 0.0175;
    for (left, right) in [(0.0, 1.0), (0.5, 1.0), (1.0, 0.8), (-1.0, 0.25), (-0.5, -1.0)] {
        let mut world = world("(arena: (size: (4, 4)), robots: [(brain: Merwol, at: (2, 2))])");
        drive(&mut world, 0, left, right);
        let spin_rad_s = TOP_SPEED_M_S * (right - left) / TRACK_M;
        let radius_m = TRACK_M / 2.0 * (left + right) / (right - left);
        let pivot = Vec2::new(2.0 - AXLE_BEHIND_M, 2.0 + radius_m);
        for _ in 0..20 {
            world.run_for(0.5);
            let (pose, facing) = (first(&world).pose(), direction(spin_rad_s * world.seconds() as f32));
            let at = pivot - radius_m * facing.perp() + AXLE_BEHIND_M * facing;
            assert_within(pose.at.distance(at), 0.0, 2.0 * TOP_SPEED_M_S * TICK_S);
            assert_within(pose.facing.distance(facing), 0.0, 2.0 * spin_rad_s.abs() * TICK_S);
        }
    }
}

#[test]
fn a_slow_robot_goes_as_far_in_the_furthest_corner_as_near_the_origin() {
    // The fast robot makes the steps short, and so each step's travel smaller still.
    for other in [String::new(), format!("(brain: Merwol, at: (2, 100), hardware: ({FAST}))")] {
        for start_m in [1.0, 150.0, 199.0] {
            let mut world = world(&format!(
                "(arena: (size: (200, 200)),
                  robots: [(brain: Merwol, at: ({start_m}, {start_m}), heading_deg: 15), {other}])"
            ));
            // The least that passes the servo's dead zone.
            let share = 5.0 / 400.0;
            drive(&mut world, 0, share, share);
            if !other.is_empty() {
                drive(&mut world, 1, 1.0, 1.0);
            }
            world.run_for(20.0);
            let expected = start_m + 20.0 * share * TOP_SPEED_M_S * direction(15_f32.to_radians());
            assert_within(first(&world).pose().at.distance(expected), 0.0, 2.0 * share * TOP_SPEED_M_S * TICK_S);
        }
    }
}

#[test]
fn equal_robots_that_push_head_on_stall_where_they_meet() {
    for (hardware, from_m) in [("", 0.1), (FAST, 1.9745)] {
        let mut world = world(&format!(
            "(arena: (size: (8, 1)), robots: [(brain: Merwol, at: ({}, 0.5), hardware: ({hardware})),
              (brain: Merwol, at: ({}, 0.5), heading_deg: 180, hardware: ({hardware}))])",
            4.0 - from_m,
            4.0 + from_m
        ));
        [0, 1].into_iter().for_each(|robot| drive(&mut world, robot, 1.0, 1.0));
        world.run_for(1.5);
        for (at, side) in places(&world).into_iter().zip([-1.0, 1.0]) {
            assert_within(at.distance(Vec2::new(4.0 + side * LENGTH_M / 2.0, 0.5)), 0.0, TOP_SPEED_M_S * TICK_S);
        }
    }
}

#[test]
fn of_two_robots_that_push_head_on_with_spinning_wheels_the_heavier_gains_as_newton_says() {
    for (heavy_kg, light_kg) in [(0.15_f32, 0.1_f32), (0.3, 0.1), (10.0, 0.01)] {
        let mut world = world(&format!(
            "(robots: [(brain: Merwol, at: (0.5, 1), hardware: (mass_kg: {heavy_kg}, {FAST})),
              (brain: Merwol, at: (0.575, 1), heading_deg: 180, hardware: (mass_kg: {light_kg}, {FAST}))])"
        ));
        [0, 1].into_iter().for_each(|robot| drive(&mut world, robot, 1.0, 1.0));
        let time_s = 0.3;
        world.run_for(time_s.into());
        let acceleration_m_s2 = TRACTION * GRAVITY_M_S2 * (heavy_kg - light_kg) / (heavy_kg + light_kg);
        let (travel_m, speed_m_s) = (acceleration_m_s2 * time_s * time_s / 2.0, acceleration_m_s2 * time_s);
        for (at, start_m) in places(&world).into_iter().zip([0.5, 0.575]) {
            assert_within(at.x - start_m, travel_m, speed_m_s * TICK_S);
        }
    }
}

#[test]
fn a_puck_slides_as_far_as_its_friction_lets_it() {
    for (friction, share) in [(0.02, 0.1), (0.1, 0.25), (0.3, 0.5)] {
        let mut world = world(&format!(
            "(arena: (size: (4, 1)), pucks: [(at: (0.6, 0.5), friction: {friction})],
              robots: [(brain: Merwol, at: (0.1, 0.5), hardware: (mass_kg: 1, traction: 2, {FAST}))])"
        ));
        let puck_m = |world: &Simulation| world.pucks().next().unwrap().1.at.x;
        drive(&mut world, 0, share, share);
        while puck_m(&world) < 1.5 {
            world.step();
        }
        // The robot brakes harder than the puck does, and lets it go at their common speed.
        let released_m = puck_m(&world);
        drive(&mut world, 0, 0.0, 0.0);
        world.run_for(5.0);
        let speed_m_s = share * std::f32::consts::PI;
        let expected_m = speed_m_s * speed_m_s / (2.0 * friction * GRAVITY_M_S2);
        assert_within(puck_m(&world) - released_m, expected_m, 2.0 * speed_m_s * TICK_S);
    }
}

#[test]
fn a_robot_backs_out_of_a_pile_as_if_it_were_alone() {
    for is_round in [false, true] {
        // Three abreast and four deep, in a dead end. The first is in the middle of the back row.
        let robots: String = (0..12)
            .map(|index| {
                let (x, y) = (0.6 + 0.1 * (index / 3) as f32, [0.1135, 0.038, 0.189][index % 3]);
                format!("(brain: Merwol, at: ({x}, {y}), hardware: (round: {is_round}, width: 0.075)),")
            })
            .collect();
        let mut world = world(&format!("(arena: (size: (1, 0.227)), robots: [{robots}])"));
        (0..12).for_each(|robot| drive(&mut world, robot, 1.0, 1.0));
        world.run_for(3.0);
        let (piled, facing) = (places(&world), first(&world).pose().facing);
        assert_within(piled[0].x, 1.0 - 3.5 * LENGTH_M, TOP_SPEED_M_S * TICK_S);

        drive(&mut world, 0, -1.0, -1.0);
        (1..12).for_each(|robot| drive(&mut world, robot, 0.0, 0.0));
        world.run_for(3.0);
        let mut expected = piled;
        expected[0] -= 3.0 * TOP_SPEED_M_S * facing;
        for (at, expected) in places(&world).into_iter().zip(expected) {
            assert_within(at.distance(expected), 0.0, 2.0 * TOP_SPEED_M_S * TICK_S);
        }
    }
}
