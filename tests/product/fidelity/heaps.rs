//! Robots that seek a lamp stay with it when they crowd. Boxes can jam flat side to flat side, and discs can't.

use photovore_sim::{Registry, Simulation, scene::Scene};

use super::{candidate, seeds};
use crate::{
    sample::Sample,
    support::{mean, over_seeds, scene},
};

/// MERWOLs, and one lamp in the middle.
pub fn heap_room(seed: u64, (width_m, depth_m): (f32, f32), robots: usize, is_round: bool) -> Scene {
    scene(&format!(
        "(seed: {seed}, arena: (size: ({width_m}, {depth_m})), lamps: [(at: ({}, {}))],
          swarms: [(brain: Merwol, count: {robots}, hardware: (round: {is_round}))])",
        width_m / 2.0,
        depth_m / 2.0
    ))
}

/// Twice the radius of a packed heap.
pub fn far_m(robots: usize) -> f32 {
    0.45 * (robots as f32 / 24.0).sqrt()
}

#[track_caller]
fn assert_few_stray(size_m: (f32, f32), robots: usize) {
    // One jam can take most of a heap away, so the share varies widely between seeds.
    let seeds = seeds().max(100);
    for (bodies, is_round, most) in [("boxes", false, 0.25), ("discs", true, 0.02)] {
        let strays = Sample(over_seeds(1..=seeds, |seed| {
            let mut world =
                Simulation::with(heap_room(seed, size_m, robots, is_round), Registry::default(), candidate()).unwrap();
            world.run_for(300.0);
            mean(world.robots().map(|robot| robot.lamp_distance_m().unwrap() > far_m(robots)))
        }));
        println!("| {robots} {bodies} in {size_m:?} m | {seeds} seeds | share far from the lamp | {strays} |");
        assert!(strays.mean() <= most);
    }
}

#[test]
fn at_most_a_quarter_of_24_boxes_stray_and_one_disc_in_50() {
    assert_few_stray((2.4, 1.8), 24);
}

#[test]
fn other_rooms_and_counts_behave_alike() {
    assert_few_stray((1.5, 1.5), 12);
    assert_few_stray((4.0, 3.0), 60);
}
