//! A body's outline and mass.

use bevy::prelude::*;
use bevy_rapier2d::rapier::prelude::ColliderBuilder;

use crate::scene::{Hardware, Puck};

#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Disc { radius_m: f32, mass_kg: f32 },
    Box { size_m: Vec2, mass_kg: f32 },
}

impl From<&Hardware> for Shape {
    fn from(&Hardware { round, length, width, mass_kg, .. }: &Hardware) -> Self {
        if round {
            Self::Disc { radius_m: length / 2.0, mass_kg }
        } else {
            Self::Box { size_m: Vec2::new(length, width), mass_kg }
        }
    }
}

impl From<&Puck> for Shape {
    fn from(puck: &Puck) -> Self {
        Self::Disc { radius_m: puck.radius, mass_kg: puck.mass_kg }
    }
}

impl Shape {
    /// The moment of inertia for each kilogram.
    pub fn gyration_m2(self) -> f32 {
        match self {
            Self::Disc { radius_m, .. } => radius_m * radius_m / 2.0,
            Self::Box { size_m, .. } => size_m.length_squared() / 12.0,
        }
    }

    pub fn mass_kg(self) -> f32 {
        match self {
            Self::Disc { mass_kg, .. } | Self::Box { mass_kg, .. } => mass_kg,
        }
    }

    /// From the centre to the nearest point of the outline.
    pub fn inner_radius_m(self) -> f32 {
        match self {
            Self::Disc { radius_m, .. } => radius_m,
            Self::Box { size_m, .. } => size_m.min_element() / 2.0,
        }
    }

    /// From the centre to the furthest point of the outline.
    pub fn outer_radius_m(self) -> f32 {
        match self {
            Self::Disc { radius_m, .. } => radius_m,
            Self::Box { size_m, .. } => size_m.length() / 2.0,
        }
    }

    pub fn collider(self) -> ColliderBuilder {
        match self {
            Self::Disc { radius_m, mass_kg } => ColliderBuilder::ball(radius_m).mass(mass_kg),
            Self::Box { size_m, mass_kg } => ColliderBuilder::cuboid(size_m.x / 2.0, size_m.y / 2.0).mass(mass_kg),
        }
    }
}
