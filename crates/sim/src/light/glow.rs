//! One source of light, and how much of it reaches a point.

use bevy::prelude::*;

use crate::{
    body::direction,
    scene::{Spot, WallIndex},
};

/// No lamp is a point: nearer than a centimetre, it gets no brighter.
pub(super) const NEAREST_M2: f32 = 1e-4;

/// Anything that shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glow {
    pub at: Vec3,
    pub candela: f32,
    pub beam: Option<Beam>,
    /// The id of the robot that it rides on.
    pub carrier: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    pub axis: Vec3,
    /// Full brightness inside one angle from the axis, and none outside another.
    cos_full: f32,
    cos_dark: f32,
}

impl From<&Spot> for Beam {
    fn from(spot: &Spot) -> Self {
        let (tilt, edge_rad) = (direction(spot.tilt_deg.to_radians()), spot.cone_deg.to_radians() / 2.0);
        Self {
            axis: (direction(spot.heading_deg.to_radians()) * tilt.x).extend(-tilt.y),
            cos_full: libm::cosf(0.8 * edge_rad),
            cos_dark: libm::cosf(edge_rad),
        }
    }
}

/// Where light is measured.
#[derive(Clone, Copy, Debug)]
pub struct LuxMeter {
    pub at: Vec3,
    /// A level unit vector. With none, the sensor faces each lamp squarely, which is how the floor is drawn.
    pub facing: Option<Vec2>,
}

impl Glow {
    /// `candela × max(0, cos θ) / d²`, if nothing is in the way.
    pub(super) fn lux(&self, sensor: LuxMeter) -> f32 {
        let toward = self.at - sensor.at;
        let distance_m2 = toward.length_squared().max(NEAREST_M2);
        let distance_m = distance_m2.sqrt();
        let cosine = sensor.facing.map_or(1.0, |facing| toward.xy().dot(facing).max(0.0) / distance_m);
        let in_beam = self.beam.map_or(1.0, |Beam { axis, cos_full, cos_dark }| {
            ((-toward.dot(axis) / distance_m - cos_dark) / (cos_full - cos_dark)).clamp(0.0, 1.0)
        });
        self.candela * in_beam * cosine / distance_m2
    }

    pub(super) fn shaded_lux(&self, sensor: LuxMeter, walls: &WallIndex) -> f32 {
        let lux = self.lux(sensor);
        if lux == 0.0 || walls.blocks(sensor.at, self.at) { 0.0 } else { lux }
    }
}
