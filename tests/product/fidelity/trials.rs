//! Scenes whose outcome rests on contacts. Each gives its figures for one seed.

use std::collections::BTreeSet;

use bevy::math::Vec2;
use photovore_sim::{Registry, Simulation, Solver, scene::Scene};

use super::heaps::{far_m, heap_room};
use crate::support::{built_in, bumps, mean, places, scene};

pub type Trial = fn(u64, Solver) -> Figures;
pub type Figures = Vec<(&'static str, f64)>;

fn start(scene: Scene, seed: u64, solver: Solver) -> Simulation {
    Simulation::with(Scene { seed, ..scene }, Registry::default(), solver).unwrap()
}

/// Runs on, and gives the robots' mean speed.
fn speed_mm_s(world: &mut Simulation, seconds: u32) -> f64 {
    let mut travel_m = 0.0;
    for _ in 0..seconds {
        let before = places(world);
        world.run_for(1.0);
        travel_m += mean(before.iter().zip(places(world)).map(|(before, now)| before.distance(now)));
    }
    1000.0 * travel_m / f64::from(seconds)
}

/// After 300 s: the share that is far from the lamp, the mean distance from it, and how fast the heap churns.
fn heap(seed: u64, solver: Solver, is_round: bool) -> [f64; 3] {
    let mut world = start(heap_room(seed, (2.4, 1.8), 24, is_round), seed, solver);
    world.run_for(60.0);
    let speed_mm_s = speed_mm_s(&mut world, 240);
    let distances_m = || world.robots().map(|robot| robot.lamp_distance_m().unwrap());
    [mean(distances_m().map(|distance_m| distance_m > far_m(24))), mean(distances_m()), speed_mm_s]
}

pub fn heap_of_boxes(seed: u64, solver: Solver) -> Figures {
    let names = ["boxes: share far from the lamp", "boxes: distance to the lamp, m", "boxes: speed, mm/s"];
    names.into_iter().zip(heap(seed, solver, false)).collect()
}

pub fn heap_of_discs(seed: u64, solver: Solver) -> Figures {
    let names = ["discs: share far from the lamp", "discs: distance to the lamp, m", "discs: speed, mm/s"];
    names.into_iter().zip(heap(seed, solver, true)).collect()
}

/// Ten e-pucks are enough to show contacts that stick.
pub fn aggregation(seed: u64, solver: Solver) -> Figures {
    let few = ["swarms.0.count=10", "swarms.0.region=(from: (1.5, 0.8), to: (2.7, 2.0))"];
    let mut world = start(built_in("aggregation", seed, &few), seed, solver);
    world.run_for(300.0);
    let places = places(&world);
    let centre = places.iter().sum::<Vec2>() / places.len() as f32;
    vec![("aggregation: distance to the swarm's centre, m", mean(places.iter().map(|at| at.distance(centre))))]
}

pub fn pushed_pucks(seed: u64, solver: Solver) -> Figures {
    let mut world = start(built_in("pucks", seed, &[]), seed, solver);
    world.run_for(60.0);
    let lamp = world.scene().lamps[0].at.vec();
    let moved_m = world.pucks().map(|(index, pose)| pose.at.distance(world.scene().pucks[index].at.vec()));
    vec![
        ("pucks: distance moved, m", mean(moved_m)),
        ("pucks: distance to the lamp, m", mean(world.pucks().map(|(_, pose)| pose.at.distance(lamp)))),
    ]
}

/// The lamp is beyond a low, slanting wall, so robots slide along that.
pub fn wall_following(seed: u64, solver: Solver) -> Figures {
    let room = scene(
        "(arena: (size: (3, 1.5)), lamps: [(at: (2.9, 1.4), height: 0.5, candela: 1000)],
          walls: [(from: (0, 0.5), to: (3, 0.8), height: 0.01)],
          swarms: [(brain: Merwol, count: 3, region: (from: (0.1, 0.1), to: (0.5, 0.4)))])",
    );
    let mut world = start(room, seed, solver);
    world.run_for(45.0);
    vec![("wall following: distance along the wall, m", mean(places(&world).iter().map(|at| at.x)))]
}

pub fn bumper(seed: u64, solver: Solver) -> Figures {
    // A learner's luck would add to the sampling error, and hide more.
    let mut world = start(built_in("bumper", seed, &["learners.0.scheme=Random"]), seed, solver);
    let mut visited = BTreeSet::new();
    for _ in 0..600 {
        world.run_for(1.0);
        visited.extend(places(&world).iter().map(|at| (at / 0.25).as_ivec2().to_array()));
    }
    vec![
        ("bumper: bumps a minute, each", bumps(&world) as f64 / 20.0),
        ("bumper: squares of 0.25 m visited", visited.len() as f64),
    ]
}
