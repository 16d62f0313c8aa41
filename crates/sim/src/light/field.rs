//! The light at one moment.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    glow::{Glow, LuxMeter},
    tree::LampTree,
    wedge::Wedge,
};
use crate::{
    body::{Pose, direction},
    scene::WallIndex,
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

    /// For a sensor between upright blinkers: `ambient × sin(field / 2)`, and only the lamps whose bearing is within that.
    pub fn lux_within(&self, sensor: LuxMeter, field_deg: f32) -> f32 {
        let Some(facing) = sensor.facing else { return self.lux(sensor) };
        let half = direction(field_deg.to_radians() / 2.0);
        let wedge = Wedge::new(sensor.at.xy(), facing, half);
        let spots = self.spots.iter().filter(|spot| wedge.holds(spot.at.xy()));
        let spots: f32 = spots.map(|spot| spot.shaded_lux(sensor, &self.walls)).sum();
        self.ambient_lux * half.y + self.bulbs.lux_within(sensor, wedge, &self.walls) + spots
    }

    /// What a robot's solar panel gets: the light that the floor shows at this point, less that of its own lamp.
    pub fn panel_lux(&self, at: Vec3, own_lamp: Option<Glow>) -> f32 {
        let meter = LuxMeter { at, facing: None };
        (self.lux(meter) - own_lamp.map_or(0.0, |lamp| lamp.shaded_lux(meter, &self.walls))).max(0.0)
    }

    /// Every lamp that is lit.
    pub fn glows(&self) -> impl Iterator<Item = &Glow> {
        self.bulbs.glows().iter().chain(&self.spots)
    }

    /// A light sensor on a robot. `place_m` and `facing` are in the robot's own frame.
    pub fn meter(&self, pose: Pose, place_m: Vec3, facing: Vec2) -> LuxMeter {
        let (centre, mut at) =
            (pose.at.extend(place_m.z), (pose.at + pose.facing.rotate(place_m.xy())).extend(place_m.z));
        // The sensor juts out past the chassis, and must not poke through a wall that the robot is pushing on.
        if !self.walls.is_empty()
            && let Some(entry) = self.walls.entries(centre, at).reduce(f32::min)
        {
            at = centre.lerp(at, entry * 0.98);
        }
        LuxMeter { at, facing: Some(pose.facing.rotate(facing)) }
    }
}
