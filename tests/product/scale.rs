//! What the fast paths must not cost: solid bodies, true light, exact restores and bounded memory.

#[cfg(target_os = "linux")]
#[path = "../../benches/speed/memory.rs"]
mod memory;
#[path = "../../benches/speed/workload.rs"]
mod workload;

use bevy::math::Vec3Swizzles;
use photovore_sim::{
    Input, Simulation,
    body::Pose,
    light::LuxMeter,
    scene::{Point, Robot, WallBox},
};

use crate::{
    overlap::{HALF_CHASSIS_M, deepest_overlap_m},
    support::{after, first, places, replace, scene, world},
};

#[test]
fn robots_in_the_swarm_workload_overlap_by_under_5_mm() {
    for (robots, seconds) in [(10, 1200), (12, 600), (100, 120), (1000, 40)] {
        let deepest_m = deepest_overlap_m(&mut world(&workload::swarm(robots)), seconds);
        assert!(deepest_m < 0.005, "{robots} robots overlapped by {deepest_m} m");
    }
}

#[test]
fn a_puck_between_a_robot_and_a_wall_is_not_crushed() {
    let mut simulation =
        world("(pucks: [(at: (1.9, 1))], robots: [(brain: Merwol, at: (1.8, 1), hardware: (axle_behind: 0))])");
    simulation.apply(&Input::Pulses { robot: 0, left_us: 2000, right_us: 1000 }).unwrap();
    let mut furthest_m: f32 = 0.0;
    for _ in 0..150 {
        simulation.step();
        furthest_m = furthest_m.max(first(&simulation).pose().at.x);
    }
    let overlap_m = furthest_m + HALF_CHASSIS_M.x + 0.05 - 2.0;
    assert!((-0.001..0.005).contains(&overlap_m), "the overlap was {overlap_m} m");
}

#[test]
fn the_smallest_and_fastest_robot_does_not_jump_a_thin_wall() {
    let mut simulation = world(
        "(arena: (size: (6, 1)), walls: [(from: (5, 0), to: (5, 1), thickness: 0.001)],
          robots: [(brain: Merwol, at: (0.5, 0.5), hardware: (length: 0.02, width: 0.02, wheel_diameter: 0.2,
                    axle_behind: 0, traction: 2, left_servo: (rpm: 300), right_servo: (rpm: 300)))])",
    );
    simulation.apply(&Input::Pulses { robot: 0, left_us: 2000, right_us: 1000 }).unwrap();
    let mut furthest_m: f32 = 0.0;
    for _ in 0..200 {
        simulation.step();
        furthest_m = furthest_m.max(first(&simulation).pose().at.x);
    }
    assert!((4.98..5.0).contains(&furthest_m), "it got to {furthest_m} m");
}

#[test]
fn a_robot_dropped_into_a_pile_collides_there_and_restores_exactly() {
    let mut simulation = world(
        "(lamps: [(at: (1, 1))], robots: [(brain: Merwol, at: (0.1, 0.1), hardware: (battery_v: 0))],
          swarms: [(brain: Merwol, count: 60)])",
    );
    simulation.run_for(40.0);
    let before_drop = simulation.snapshot();
    let onto = simulation.robots().last().unwrap().pose().at;
    let dropped = Robot { at: Point(onto.x + 0.02, onto.y), ..simulation.scene().robots[0].clone() };
    let drop = replace(0, dropped);
    simulation.apply(&drop).unwrap();

    let mut copies = [Simulation::from(&before_drop), Simulation::from(&simulation.snapshot())];
    copies[0].apply(&drop).unwrap();
    simulation.run_for(3.0);
    assert!(deepest_overlap_m(&mut simulation, 2) < 0.005);
    for mut copy in copies {
        copy.run_for(5.0);
        assert_eq!(copy.state_hash(), simulation.state_hash());
    }
}

#[test]
fn light_from_thousands_of_carried_lamps_is_within_1_percent_of_the_plain_sum() {
    for (robots, walls, seconds) in [(1000, 0, 20.0), (1000, 100, 2.0), (1000, 1000, 0.2), (10_000, 0, 0.2)] {
        let mut simulation = world(&workload::with_carried_lamps(&workload::swarm_among_walls(robots, walls)));
        simulation.run_for(seconds);
        let (light, walls) = (simulation.light(), simulation.scene().walls.iter().map(WallBox::from));
        for robot in simulation.robots().step_by(robots as usize / 250) {
            let Pose { at, facing } = robot.pose();
            let at = (at + 0.04 * facing).extend(0.03);
            let seen = light.glows().filter(|glow| walls.clone().all(|wall| wall.entry(at, glow.at).is_none()));
            let from_lamps = seen.map(|glow| {
                let toward = glow.at - at;
                f64::from(glow.candela * toward.xy().dot(facing).max(0.0) / toward.length().powi(3))
            });
            let exact = 10.0 + from_lamps.sum::<f64>();
            let found = f64::from(light.lux(LuxMeter { at, facing: Some(facing) }));
            assert!((found / exact - 1.0).abs() < 0.01, "{found} lux in place of {exact}");
        }
    }
}

#[cfg(target_os = "linux")]
fn peak_megabytes(robots: u32, seconds: &str) -> f64 {
    let sandbox = crate::support::Sandbox::new().with("swarm.ron", workload::swarm(robots));
    memory::peak_megabytes(&mut sandbox.command(&format!("run swarm.ron --seconds {seconds}"))).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_hundred_thousand_robots_take_under_a_gigabyte() {
    let megabytes = peak_megabytes(100_000, "1");
    assert!(megabytes < 1000.0, "they took {megabytes} MB");
}

/// The benchmark of carried lamps relies on this to compare like with like.
#[test]
fn wandering_robots_go_the_same_way_with_or_without_lamps_of_their_own() {
    let plain = workload::wandering(&workload::swarm(100));
    let [without, with] = [&plain, &workload::with_carried_lamps(&plain)].map(|text| after(scene(text), 20.0));
    let readings = |world| first(world).recent_readings().collect::<Vec<_>>();
    assert_eq!(places(&without), places(&with));
    assert_ne!(readings(&without), readings(&with));
}
