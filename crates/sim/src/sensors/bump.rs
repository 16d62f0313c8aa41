//! A switch that reads 1 while something presses on the body within 45° of where it faces, and otherwise 0.

use bevy::math::Vec2;
use photovore_brain::Reading;

use super::{Mount, Probe, SensorKind};

pub static KIND: SensorKind = SensorKind { name: "Bump", read };

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    let (right_edge, left_edge) = (mount.facing - mount.facing.perp(), mount.facing + mount.facing.perp());
    let is_pressed = probe.presses().any(|press| {
        // Dead ahead counts as just to the left, so that two switches that meet there leave no gap.
        let press = if press.y == 0.0 { Vec2::new(press.x, f32::MIN_POSITIVE) } else { press };
        right_edge.perp_dot(press) > 0.0 && press.perp_dot(left_edge) > 0.0
    });
    Reading(is_pressed.into())
}
