//! How far the robots in a pile sink into each other.

use bevy::math::Vec2;
use photovore_sim::{Simulation, body::Pose};

pub const HALF_CHASSIS_M: Vec2 = Vec2::new(0.0375, 0.0355);

/// How far one chassis would have to move to clear another.
fn overlap_m(a: Pose, b: Pose) -> f32 {
    let reach_m =
        |pose: Pose, axis: Vec2| HALF_CHASSIS_M.dot(Vec2::new(pose.facing.dot(axis), pose.facing.perp_dot(axis)).abs());
    [a.facing, a.facing.perp(), b.facing, b.facing.perp()]
        .map(|axis| reach_m(a, axis) + reach_m(b, axis) - (a.at - b.at).dot(axis).abs())
        .into_iter()
        .fold(f32::INFINITY, f32::min)
}

/// Looks five times a second, and checks that there was a pile to look at.
pub fn deepest_overlap_m(simulation: &mut Simulation, seconds: u32) -> f32 {
    let (mut deepest_m, mut most_touching) = (0.0, 0);
    for _ in 0..5 * seconds {
        simulation.run_for(0.2);
        let poses: Vec<Pose> = simulation.robots().map(|robot| robot.pose()).collect();
        let pairs = poses.iter().enumerate().flat_map(|(i, &a)| poses[..i].iter().map(move |&b| (a, b)));
        let near = pairs.filter(|(a, b)| a.at.distance_squared(b.at) < 0.011);
        let touching_m: Vec<f32> = near.map(|(a, b)| overlap_m(a, b)).filter(|&overlap_m| overlap_m > -0.001).collect();
        most_touching = most_touching.max(touching_m.len());
        deepest_m = touching_m.into_iter().fold(deepest_m, f32::max);
    }
    assert!(most_touching >= simulation.robots().len());
    deepest_m
}
