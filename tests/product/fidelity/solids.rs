//! Nothing passes through a wall or another body, and piles don't sink into themselves.

use bevy::math::Vec2;
use photovore_sim::{
    Input, Registry, Simulation,
    body::Pose,
    scene::{Generator, Hardware, Point, Puck, Robot, Scene, ServoMotor, Size, Wall},
};
use rand::{RngExt, SeedableRng};

use super::{candidate, seeds};
use crate::{
    overlap::deepest_overlap_m,
    support::{first, over_seeds, places, scene},
};

/// The limits within which `docs/physics.md` promises it.
const FASTEST_RPM: f32 = 300.0;
const GREATEST_MASS_RATIO: f32 = 5000.0;

fn start(scene: Scene) -> Simulation {
    Simulation::with(scene, Registry::default(), candidate()).unwrap()
}

fn drive(world: &mut Simulation, robot: u32, left_us: u16, right_us: u16) {
    world.apply(&Input::Pulses { robot, left_us, right_us }).unwrap();
}

/// An end of the range in half of all draws, and otherwise any order of magnitude within it.
fn draw(random: &mut Generator, least: f32, most: f32) -> f32 {
    match random.random_range(0..4) {
        0 => least,
        1 => most,
        _ => least * libm::powf(most / least, random.random()),
    }
}

/// Masses that span the greatest ratio.
fn mass_range_kg(random: &mut Generator) -> (f32, f32) {
    let heaviest_kg = draw(random, 5.0, 100.0);
    (heaviest_kg / GREATEST_MASS_RATIO, heaviest_kg)
}

fn any_robot(random: &mut Generator, at: Point, (lightest_kg, heaviest_kg): (f32, f32)) -> Robot {
    let servo = ServoMotor { rpm: draw(random, 10.0, FASTEST_RPM), ..ServoMotor::default() };
    let hardware = Hardware {
        round: random.random(),
        length: draw(random, 0.02, 0.2),
        width: draw(random, 0.02, 0.2),
        mass_kg: draw(random, lightest_kg.max(0.01), heaviest_kg),
        traction: draw(random, 0.5, 2.0),
        wheel_diameter: 0.2,
        axle_behind: 0.0,
        left_servo: servo.clone(),
        right_servo: servo,
        ..Hardware::default()
    };
    Robot { at, hardware, ..Robot::default() }
}

fn any_puck(random: &mut Generator, at: Point, (lightest_kg, heaviest_kg): (f32, f32)) -> Puck {
    let (radius, mass_kg) = (draw(random, 0.005, 0.04), draw(random, lightest_kg, heaviest_kg));
    Puck { at, radius, mass_kg, friction: draw(random, 0.01, 1.0) }
}

fn thinnest_wall(from: Point, to: Point) -> Wall {
    Wall { from, to, thickness: 0.0005, ..Wall::default() }
}

fn puck_places(world: &Simulation) -> Vec<Vec2> {
    world.pucks().map(|(_, pose)| pose.at).collect()
}

#[test]
fn a_heavy_robot_stops_at_a_tiny_puck_that_lies_against_a_wall() {
    let mut world = start(scene(
        "(arena: (size: (0.4, 0.2)), walls: [(from: (0.25, 0), to: (0.25, 0.2))],
          pucks: [(at: (0.2, 0.1), radius: 0.01, mass_kg: 0.002)],
          robots: [(brain: Merwol, at: (0.1, 0.1), hardware: (mass_kg: 10))])",
    ));
    drive(&mut world, 0, 2000, 1000);
    world.run_for(2.0);
    for _ in 0..900 {
        world.step();
        // Within the reach of a contact of where they would just touch.
        let (robot_m, puck_m) = (first(&world).pose().at.x, puck_places(&world)[0].x);
        assert!((puck_m - 0.23).abs() < 0.003 && (robot_m - 0.1825).abs() < 0.003, "{robot_m} m and {puck_m} m");
    }
}

/// Robots as wide as the corridor leave no way round, so any change of order is a passage through something.
#[test]
fn bodies_that_ram_each_other_in_a_corridor_keep_their_order() {
    const END_M: f32 = 3.0;
    over_seeds(1..=4 * seeds(), |seed| {
        let random = &mut Generator::seed_from_u64(seed);
        let masses = mass_range_kg(random);
        let robots = [0.2, random.random_range(2.0..2.8)];
        let robots = robots.into_iter().take(random.random_range(1..=2)).enumerate().map(|(index, x)| {
            let mut robot = any_robot(random, Point(x, 0.05), masses);
            (robot.hardware.round, robot.hardware.width) = (false, 0.0995);
            robot.hardware.length = robot.hardware.length.max(0.05);
            Robot { heading_deg: if index == 1 && random.random() { 180.0 } else { 0.0 }, ..robot }
        });
        let mut corridor = Scene { robots: robots.collect(), ..scene("()") };
        corridor.pucks = (0..random.random_range(0..3))
            .map(|index| any_puck(random, Point(1.5 + 0.1 * index as f32, 0.05), masses))
            .collect();
        corridor.arena.size = Size(END_M + 1.0, 0.1);
        corridor.walls = vec![thinnest_wall(Point(END_M, 0.0), Point(END_M, 0.1))];

        let robot_count = corridor.robots.len() as u32;
        let mut world = start(corridor);
        (0..robot_count).for_each(|robot| drive(&mut world, robot, 2000, 1000));
        for _ in 0..200 {
            world.step();
            let robots = places(&world);
            let (behind_m, ahead_m) = (robots[0].x, robots.get(1).map_or(END_M, |at| at.x));
            let pucks_are_between = puck_places(&world).iter().all(|at| behind_m < at.x && at.x < ahead_m);
            assert!(behind_m < ahead_m && ahead_m <= END_M && pucks_are_between, "seed {seed}, tick {}", world.tick());
        }
    });
}

fn covers(hardware: &Hardware, pose: Pose, point: Vec2) -> bool {
    let offset = point - pose.at;
    if hardware.round {
        return offset.length() < hardware.length / 2.0;
    }
    pose.facing.dot(offset).abs() < hardware.length / 2.0 && pose.facing.perp_dot(offset).abs() < hardware.width / 2.0
}

#[test]
fn in_a_melee_no_body_leaves_its_pen_or_has_its_centre_inside_a_robot() {
    over_seeds(1..=2 * seeds(), |seed| {
        let random = &mut Generator::seed_from_u64(seed);
        let masses = mass_range_kg(random);
        let corners = [Point(0.5, 0.5), Point(1.5, 0.5), Point(1.5, 1.5), Point(0.5, 1.5)];
        let mut pen = scene("()");
        pen.walls = (0..4).map(|side| thinnest_wall(corners[side], corners[(side + 1) % 4])).collect();
        for x in [0.7, 1.0, 1.3] {
            pen.robots.extend([0.7, 1.3].map(|y| Robot {
                heading_deg: random.random_range(0.0..360.0),
                ..any_robot(random, Point(x, y), masses)
            }));
            pen.pucks.push(any_puck(random, Point(x, 1.0), masses));
        }

        let mut world = start(pen.clone());
        for tick in 0..200 {
            if tick % 25 == 0 {
                for robot in 0..6 {
                    let pulses_us = [(2000, 1000), (2000, 1000), (1000, 2000), (2000, 1300), (2000, 2000)];
                    let (left_us, right_us) = pulses_us[random.random_range(0..pulses_us.len())];
                    drive(&mut world, robot, left_us, right_us);
                }
            }
            world.step();
            for (index, at) in places(&world).into_iter().chain(puck_places(&world)).enumerate() {
                assert!(at.min_element() > 0.5 && at.max_element() < 1.5, "seed {seed}: body {index} left at {tick}");
                let mut others = pen.robots.iter().zip(world.robots()).enumerate().filter(|(other, _)| *other != index);
                let is_inside = others.any(|(_, (design, robot))| covers(&design.hardware, robot.pose(), at));
                assert!(!is_inside, "seed {seed}: body {index} is inside a robot at {tick}");
            }
        }
    });
}

#[test]
fn a_pile_of_300_against_a_thin_wall_overlaps_by_under_5_mm_and_stays_behind_it() {
    let overlaps_m = over_seeds(1..=seeds() / 6, |seed| {
        let mut world = start(scene(&format!(
            "(seed: {seed}, arena: (size: (3, 3)), lamps: [(at: (2.4, 1.5), height: 0.3)],
              walls: [(from: (2, 0), to: (2, 3), height: 0.01, thickness: 0.001)],
              swarms: [(brain: Merwol, count: 300, region: (from: (0, 0), to: (1.9, 3)))])"
        )));
        let deepest_m = deepest_overlap_m(&mut world, 120);
        let furthest_m = places(&world).iter().map(|at| at.x).fold(0.0, f32::max);
        assert!((1.95..1.97).contains(&furthest_m), "the furthest centre is at {furthest_m} m");
        deepest_m
    });
    let deepest_mm = 1000.0 * overlaps_m.iter().copied().fold(0.0, f32::max);
    println!("the deepest overlap in {} piles: {deepest_mm:.1} mm", overlaps_m.len());
    assert!(deepest_mm < 5.0);
}
