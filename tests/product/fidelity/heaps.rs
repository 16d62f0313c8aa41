//! Robots that seek a lamp stay with it when they crowd. Boxes can jam flat side to flat side, and discs can't.

use photovore::{scene::Scene, sim::Simulation};

use super::{candidate, seeds};
use crate::{
    sample::Sample,
    support::{mean, over_seeds, scene},
};

/// The shares that may be far from the lamp.
const MOST_BOXES: f64 = 0.25;
const MOST_DISCS: f64 = 0.02;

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

/// Of the robots at 300 s.
fn share_far(size_m: (f32, f32), robots: usize, is_round: bool, seeds: u64) -> Sample {
    let shares = Sample(over_seeds(1..=seeds, |seed| {
        let mut world = Simulation::with_solver(heap_room(seed, size_m, robots, is_round), candidate()).unwrap();
        world.run_for(300.0);
        mean(world.robots().map(|robot| robot.lamp_distance_m().unwrap() > far_m(robots)))
    }));
    let bodies = if is_round { "discs" } else { "boxes" };
    println!("| {robots} {bodies} in {size_m:?} m | {seeds} seeds | share far from the lamp | {shares} |");
    shares
}

#[test]
fn at_most_a_quarter_of_24_boxes_stray_and_one_disc_in_50() {
    let [boxes, discs] = [false, true].map(|is_round| share_far((2.4, 1.8), 24, is_round, seeds().max(100)));
    assert!(boxes.mean() <= MOST_BOXES && discs.mean() <= MOST_DISCS);
}

#[test]
fn other_rooms_and_counts_behave_alike() {
    for (size_m, robots) in [((1.5, 1.5), 12), ((4.0, 3.0), 60)] {
        let [boxes, discs] = [false, true].map(|is_round| share_far(size_m, robots, is_round, seeds()));
        // One jam can take most of a heap away, so the boxes' share varies widely between seeds.
        let most_boxes = Sample(vec![MOST_BOXES; boxes.0.len()]);
        assert!(boxes.sure_margin_over(&most_boxes) <= 0.0 && discs.mean() <= MOST_DISCS);
    }
}
