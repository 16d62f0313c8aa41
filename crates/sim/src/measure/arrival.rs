//! When each robot first reached a lamp.

use bevy::prelude::*;

use crate::{body::Pose, light::Lighting, tick::Clock};

/// A robot has arrived once its centre is this near to the point under a lamp.
pub const ARRIVAL_M: f32 = 0.15;

#[derive(Component, Clone, Copy)]
pub(crate) struct Arrival {
    pub tick: Option<u64>,
}

pub(super) fn note(clock: Res<Clock>, lighting: Res<Lighting>, mut robots: Query<(&Pose, &mut Arrival)>) {
    let tick = clock.tick + 1;
    let lamps = lighting.places(tick);
    for (pose, mut arrival) in &mut robots {
        if arrival.tick.is_none() && lamps.any_within(pose.at, ARRIVAL_M) {
            arrival.tick = Some(tick);
        }
    }
}
