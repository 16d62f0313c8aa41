//! The light at one moment.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    glow::{Glow, LuxMeter},
    tree::LampTree,
};
use crate::{
    body::Pose,
    scene::{LightSensor, WallIndex},
};

pub struct LightField {
    ambient_lux: f32,
    bulbs: LampTree,
    spots: Vec<Glow>,
    walls: Arc<WallIndex>,
}

impl LightField {
    pub(super) fn new(ambient_lux: f32, mut glows: Vec<Glow>, walls: Arc<WallIndex>) -> Self {
        glows.retain(|glow| glow.candela > 0.0);
        let spots = glows.extract_if(.., |glow| glow.beam.is_some()).collect();
        Self { ambient_lux, bulbs: LampTree::new(glows), spots, walls }
    }

    /// `ambient + Σ candela × max(0, cos θ) / d²`, over the lamps that no wall hides.
    pub fn lux(&self, sensor: LuxMeter) -> f32 {
        let spots: f32 = self.spots.iter().map(|spot| spot.shaded_lux(sensor, &self.walls)).sum();
        self.ambient_lux + self.bulbs.lux(sensor, &self.walls) + spots
    }

    /// Every lamp that is lit.
    pub fn glows(&self) -> impl Iterator<Item = &Glow> {
        self.bulbs.glows().iter().chain(&self.spots)
    }

    /// A light sensor on a robot. `facing` is in the robot's own frame.
    pub fn meter(&self, pose: Pose, mount: &LightSensor, facing: Vec2) -> LuxMeter {
        let (centre, mut at) =
            (pose.at.extend(mount.height), (pose.at + pose.facing * mount.ahead).extend(mount.height));
        // The sensor juts out past the chassis, and must not poke through a wall that the robot is pushing on.
        if !self.walls.is_empty()
            && let Some(entry) = self.walls.entries(centre, at).reduce(f32::min)
        {
            at = centre.lerp(at, entry * 0.98);
        }
        LuxMeter { at, facing: Some(pose.facing.rotate(facing)) }
    }
}
