//! The colours of things, and a brain's look as colour and shape.

use std::f32::consts::TAU;

use bevy::prelude::*;

pub use crate::sim::brains::{Front, Look};
use crate::{
    scene::Design,
    sim::brains::{self, Mark},
};

pub const BACKDROP: Color = Color::srgb_u8(13, 15, 22);
pub(super) const INK: Color = Color::srgb_u8(16, 18, 26);
pub(super) const WALL: Color = Color::srgb_u8(178, 186, 204);
pub(super) const BORDER: Color = Color::srgb_u8(84, 92, 114);
pub(super) const PUCK: Color = Color::srgb_u8(236, 232, 222);
pub const BULB: Color = Color::srgb_u8(255, 250, 225);
pub const SKY: Color = Color::srgb_u8(86, 180, 233);
pub const VERMILION: Color = Color::srgb_u8(238, 110, 48);
pub const GREEN: Color = Color::srgb_u8(20, 190, 145);

impl From<&Design> for Look {
    fn from(design: &Design) -> Self {
        (brains::kind(&design.brain).look)(&design.program)
    }
}

impl Look {
    pub fn colour(self) -> Color {
        let [red, green, blue] = self.srgb;
        Color::srgb_u8(red, green, blue)
    }

    /// The corners of its mark around the origin, within a radius of 1, with +x forward.
    pub fn outline(self) -> Vec<Vec2> {
        let Mark { corners, turn_deg, notch_percent } = self.mark;
        let count = u16::from(corners) * if notch_percent.is_some() { 2 } else { 1 };
        let corner = |index: u16| {
            let radius = notch_percent.filter(|_| index % 2 == 1).map_or(1.0, |percent| f32::from(percent) / 100.0);
            Vec2::from_angle(f32::from(turn_deg).to_radians() + TAU * f32::from(index) / f32::from(count)) * radius
        };
        (0..count).map(corner).collect()
    }
}
