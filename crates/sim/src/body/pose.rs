use bevy::prelude::*;
use bevy_rapier2d::rapier::math::{Pose as RapierPose, Rotation};

/// Where a body was at the end of the last tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Pose {
    pub fn new(at: Vec2, heading_rad: f32) -> Self {
        Self { at, facing: direction(heading_rad) }
    }

    /// From 0 up to 360.
    pub fn heading_deg(&self) -> f32 {
        let degrees = libm::atan2(self.facing.y.into(), self.facing.x.into()).to_degrees();
        ((degrees * 1e4).round() / 1e4 + 360.0).rem_euclid(360.0) as f32
    }
}

/// A unit vector, the same to the last bit on every platform.
pub fn direction(angle_rad: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle_rad);
    Vec2::new(cos, sin)
}

impl From<Pose> for RapierPose {
    fn from(pose: Pose) -> Self {
        Self::from_parts(pose.at, Rotation::from_cos_sin_unchecked(pose.facing.x, pose.facing.y))
    }
}

impl From<&RapierPose> for Pose {
    fn from(pose: &RapierPose) -> Self {
        Self { at: pose.translation, facing: Vec2::new(pose.rotation.re, pose.rotation.im) }
    }
}
