//! The light on a sensor, against the formula worked out here.

use bevy::math::{DVec2, Vec2};
use photovore_sim::{
    Input, Simulation,
    body::direction,
    light::ldr,
    scene::{Generator, Lamp, LightSensor, Named, Point, Robot, Scene},
};
use rand::{RngExt, SeedableRng};

use crate::support::{assert_near, first, named, scene, world};

fn lux(text: &str) -> f32 {
    let world = world(text);
    first(&world).lux(&world.light())
}

/// For a default robot, with no walls.
fn formula(scene: &Scene, at: Vec2, facing: Vec2) -> f32 {
    let facing: DVec2 = facing.into();
    let sensor = (DVec2::from(at) + 0.04 * facing).extend(0.03);
    let lamps = scene.lamps.iter().map(|lamp| {
        let toward = lamp.at.vec().extend(lamp.height).as_dvec3() - sensor;
        f64::from(lamp.candela) * toward.normalize().dot(facing.extend(0.0)).max(0.0) / toward.length_squared()
    });
    scene.arena.ambient_lux + lamps.sum::<f64>() as f32
}

#[test]
fn lux_matches_a_worked_example() {
    // The lamp is 0.5 m ahead of the sensor and 0.12 m above it: 10 + 100 × 0.9724 / 0.2644.
    assert_near(lux("(lamps: [(at: (1.54, 1))], robots: [(brain: Merwol, at: (1, 1))])"), 377.77, 1e-4);
    assert_eq!(lux("(lamps: [(at: (0.5, 1))], robots: [(brain: Merwol, at: (1, 1))])"), 10.0);
}

#[test]
fn lux_matches_the_formula_for_one_lamp_and_for_thousands() {
    let mut random = Generator::seed_from_u64(1);
    for (lamps, side_m) in [(1, 4.0), (7, 4.0), (300, 10.0), (20_000, 60.0), (20_000, 3.0)] {
        let mut scene = scene("(arena: (size: (60, 60), ambient_lux: 0.5), swarms: [(brain: Merwol, count: 200)])");
        scene.lamps.extend((0..lamps).map(|_| Lamp {
            at: Point(random.random_range(0.0..side_m), random.random_range(0.0..side_m)),
            height: random.random_range(0.05..0.5),
            candela: random.random_range(1.0..500.0),
            ..Lamp::default()
        }));
        let world = Simulation::new(scene).unwrap();
        let errors = world.robots().map(|robot| {
            (robot.lux(&world.light()) / formula(world.scene(), robot.pose().at, robot.pose().facing) - 1.0).abs()
        });
        let worst = errors.fold(0.0, f32::max);
        println!("{lamps} lamps over {side_m} m: off by at most {:.4}%", 100.0 * worst);
        assert!(worst < 0.01);
    }
}

#[test]
fn a_tight_cluster_of_lamps_gives_the_same_light_anywhere_in_the_largest_arena() {
    let (mut random, mut worst) = (Generator::seed_from_u64(1), 0.0_f32);
    for (corner_m, side_m) in [(1.0, 0.02), (190.0, 0.02), (198.0, 0.1)] {
        let mut scene = scene("(arena: (size: (200, 200), ambient_lux: 0))");
        let mut within = || corner_m + random.random_range(0.0..side_m);
        scene.lamps.extend((0..20_000).map(|_| Lamp {
            at: Point(within(), within()),
            height: 0.04,
            ..Lamp::default()
        }));
        // At 88° the lamps are at the edge of the view, where a small shift changes the light most.
        for (sizes_away, heading_deg) in [5.0, 13.0, 17.5, 40.0].into_iter().flat_map(|far| [(far, 0.0), (far, 88.0)]) {
            let sensor = Vec2::new(corner_m - sizes_away * side_m, corner_m);
            let at = sensor - 0.04 * direction(f32::to_radians(heading_deg));
            scene.robots = vec![Robot { at: Point(at.x, at.y), heading_deg, ..Robot::default() }];
            let world = Simulation::new(scene.clone()).unwrap();
            let (robot, light) = (first(&world), world.light());
            worst = worst.max((robot.lux(&light) / formula(&scene, robot.pose().at, robot.pose().facing) - 1.0).abs());
        }
    }
    println!("clusters: off by at most {:.4}%", 100.0 * worst);
    assert!(worst < 0.01);
}

const BOXED_LAMP: &str = "lamps: [(at: (1, 1), candela: 10000)], walls: [
    (from: (0.7, 0.7), to: (1.3, 0.7), thickness: 0.001), (from: (1.3, 0.7), to: (1.3, 1.3), thickness: 0.001),
    (from: (1.3, 1.3), to: (0.7, 1.3), thickness: 0.001), (from: (0.7, 1.3), to: (0.7, 0.7), thickness: 0.001)]";

#[test]
fn a_boxed_lamp_lights_nothing_outside_even_through_the_corners() {
    let mut scene = scene(&format!("({BOXED_LAMP})"));
    for step in 0..720 {
        let heading_deg = step as f32 / 2.0;
        let at = Vec2::ONE - 0.8 * direction(heading_deg.to_radians());
        scene.robots =
            vec![Robot { brain: Named::new("Merwol"), at: Point(at.x, at.y), heading_deg, ..Robot::default() }];
        let world = Simulation::new(scene.clone()).unwrap();
        assert_eq!(first(&world).lux(&world.light()), 10.0, "at {heading_deg}°");
    }
}

#[test]
fn a_robot_pressed_against_a_thin_wall_sees_nothing_behind_it() {
    let mut world = world(&format!("({BOXED_LAMP}, robots: [(brain: Merwol, at: (0.6, 1))])"));
    world.apply(&Input::Pulses { robot: 0, left_us: 2000, right_us: 1000 }).unwrap();
    for _ in 0..250 {
        world.step();
        assert_eq!(first(&world).lux(&world.light()), 10.0);
    }
    assert!(first(&world).pose().at.x + 0.04 > 0.7005, "its sensor's place should be past the wall");
}

#[test]
fn light_passes_over_a_low_wall() {
    // Halfway to the lamp, the light is 0.09 m above the floor.
    let behind = |height: f32| {
        lux(&format!(
            "(lamps: [(at: (1.54, 1))], robots: [(brain: Merwol, at: (1, 1))],
              walls: [(from: (1.29, 0), to: (1.29, 2), thickness: 0.002, height: {height})])"
        ))
    };
    assert_near(behind(0.085), 377.77, 1e-4);
    assert_eq!(behind(0.095), 10.0);
}

#[test]
fn many_walls_shade_many_lamps_as_each_lamp_alone_is_shaded() {
    let walls: String = (1..20).map(|i| format!("(from: ({0}, {1}), to: ({0}.4, {1}.9)),", i % 9, i / 3)).collect();
    let room = scene(&format!(
        "(arena: (size: (10, 10), ambient_lux: 0), walls: [{walls}], swarms: [(brain: Merwol, count: 20)])"
    ));
    let lamps: Vec<Lamp> =
        (0..200).map(|i| Lamp { at: Point((i % 20) as f32 / 2.0, (i / 20) as f32), ..Lamp::default() }).collect();
    let luxes = |lamps: &[Lamp]| -> Vec<f32> {
        let world = Simulation::new(Scene { lamps: lamps.to_vec(), ..room.clone() }).unwrap();
        world.robot_summaries().map(|robot| robot.lux).collect()
    };
    let alone: Vec<Vec<f32>> = lamps.chunks(1).map(luxes).collect();
    for (robot, together) in luxes(&lamps).into_iter().enumerate() {
        assert_near(together, alone.iter().map(|luxes| luxes[robot]).sum(), 0.01);
    }
}

#[test]
fn a_spot_is_full_inside_its_cone_fades_at_the_edge_and_is_dark_outside() {
    let off_axis = |degrees: f32| {
        lux(&format!(
            "(arena: (ambient_lux: 0), robots: [(brain: Merwol, at: (1, 1))],
              lamps: [(at: (1.54, 1), height: 0.03, spot: (heading_deg: {}, tilt_deg: 0, cone_deg: 60))])",
            180.0 + degrees
        ))
    };
    assert_near(off_axis(0.0), 400.0, 1e-4);
    assert_near(off_axis(-23.0), 400.0, 1e-4);
    assert_near(off_axis(27.0), 210.0, 0.02);
    assert_eq!([off_axis(31.0), off_axis(180.0)], [0.0; 2]);
}

#[test]
fn a_lamp_travels_round_its_path() {
    let world = world("(lamps: [(at: (0.5, 0.5), path: (through: [(0.8, 0.5), (0.8, 0.9)], speed: 0.1))])");
    for (seconds, expected) in [(0, (0.5, 0.5)), (2, (0.7, 0.5)), (5, (0.8, 0.7)), (12, (0.5, 0.5)), (15, (0.8, 0.5))] {
        let at = world.lighting().lamp(0, seconds * 50).at.truncate();
        assert!(at.distance(expected.into()) < 1e-4, "{at} after {seconds} s");
    }
}

#[test]
fn a_lamp_blinks_on_the_tick() {
    let mut world = world(
        "(lamps: [(at: (1.54, 1), blink: (on_s: 0.06, off_s: 0.04, phase_s: 0.02))], robots: [(brain: Merwol, at: (1, 1))])",
    );
    let lit = [(); 8].map(|()| {
        let lux = first(&world).lux(&world.light());
        world.step();
        u8::from(lux > 10.0)
    });
    assert_eq!(lit, [1, 1, 0, 0, 1, 1, 1, 0]);
}

#[test]
fn a_carried_lamp_moves_with_its_robot_and_lights_only_others() {
    let mut world = world(
        r#"(robots: [(name: "carrier", brain: Merwol, at: (1.34, 1), lamp: (candela: 9, height: 0.03)),
                     (name: "watcher", brain: Merwol, at: (1, 1), hardware: (battery_v: 0))])"#,
    );
    world.apply(&Input::Pulses { robot: 0, left_us: 2000, right_us: 1000 }).unwrap();
    for _ in 0..3 {
        let distance_m = named(&world, "carrier").pose().at.x - 1.04;
        assert_near(named(&world, "watcher").lux(&world.light()), 10.0 + 9.0 / (distance_m * distance_m), 1e-3);
        assert_eq!(named(&world, "carrier").lux(&world.light()), 10.0);
        world.run_for(2.0);
    }
    assert!(named(&world, "carrier").pose().at.x > 1.8);
}

#[test]
fn the_adc_follows_the_ldr_and_the_divider_with_the_stated_noise() {
    let sensor = LightSensor::default();
    for (lux, ohm) in [(0.0, 1e6), (10.0, 15_000.0), (1000.0, 597.16)] {
        assert_near(ldr::counts(&sensor, lux), 1023.0 * 2000.0 / (2000.0 + ohm), 1e-4);
    }
    let mut noise = Generator::seed_from_u64(1);
    let errors: Vec<f32> = (0..20_000).map(|_| f32::from(ldr::convert(&sensor, 500.0, &mut noise)) - 500.0).collect();
    assert!((errors.iter().sum::<f32>() / 20_000.0).abs() < 0.02);
    // Rounding adds a twelfth to the variance.
    assert_near(errors.iter().map(|error| error * error).sum::<f32>() / 20_000.0, 0.49 + 1.0 / 12.0, 0.05);
}
