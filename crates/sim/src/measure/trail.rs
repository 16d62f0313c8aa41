//! Where each robot has lately been.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::body::{Pose, Roster};

pub const TRAIL_TICKS: u64 = 10;
/// All trails together.
const TRAIL_POINTS: usize = 16_000;

/// The most points in each trail. One robot or two keep ten minutes, so that a figure can show a whole trial.
pub fn trail_length(robots: usize) -> usize {
    if robots <= 2 { 3000 } else { (TRAIL_POINTS / robots).min(400) }
}

#[derive(Component, Clone, Default)]
pub(crate) struct Trail(pub VecDeque<Vec2>);

pub(super) fn extend(roster: Res<Roster>, mut robots: Query<(&Pose, &mut Trail)>) {
    let trail_length = trail_length(roster.robots.len());
    for (pose, mut trail) in &mut robots {
        trail.0.push_back(pose.at);
        let excess = trail.0.len().saturating_sub(trail_length);
        trail.0.drain(..excess);
    }
}
