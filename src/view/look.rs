//! The colours of things, and a brain's look as colour and shape.

use std::f32::consts::TAU;

use bevy::prelude::*;
use photovore_sim::{
    brains::{Emblem, Mark},
    robot::Build,
    scene::Colour,
    sensors::{bump, light},
};

pub const BACKDROP: Color = Color::srgb_u8(13, 15, 22);
pub(super) const INK: Color = Color::srgb_u8(16, 18, 26);
pub(super) const WALL: Color = Color::srgb_u8(178, 186, 204);
pub(super) const BORDER: Color = Color::srgb_u8(84, 92, 114);
pub(super) const PUCK: Color = Color::srgb_u8(236, 232, 222);
pub const BULB: Color = Color::srgb_u8(255, 250, 225);
pub(super) const ZONE: Color = Color::srgb_u8(120, 200, 190);
pub const RAY: Color = Color::srgb_u8(255, 96, 110);
pub const SKY: Color = Color::srgb_u8(86, 180, 233);
pub const VERMILION: Color = Color::srgb_u8(238, 110, 48);
pub const GREEN: Color = Color::srgb_u8(20, 190, 145);

/// For each `Emblem::palette_slot`. Most are near Okabe and Ito's colours, which colour-blind people can tell apart.
const PALETTE: [Color; 8] = [
    SKY,
    VERMILION,
    Color::srgb_u8(214, 134, 186),
    Color::srgb_u8(190, 194, 204),
    GREEN,
    Color::srgb_u8(60, 140, 220),
    Color::srgb_u8(240, 228, 66),
    Color::srgb_u8(160, 130, 240),
];

/// All that tells one kind of robot from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Look {
    pub label: &'static str,
    emblem: Emblem,
    own_colour: Option<Colour>,
    pub(super) front: Front,
}

/// What is drawn on a robot's front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Front {
    OneEye,
    TwoEyes,
    Bumpers,
    /// It lists its sensors, and each is drawn on its own.
    Bare,
}

impl From<&Build> for Look {
    fn from(build: &Build) -> Self {
        let count = |kind| build.sensors.iter().filter(|sensor| sensor.is(kind)).count();
        let front = match count(&light::KIND) {
            _ if !build.design.sensors.is_empty() => Front::Bare,
            0 if count(&bump::KIND) > 0 => Front::Bumpers,
            0 | 1 => Front::OneEye,
            _ => Front::TwoEyes,
        };
        let (label, emblem) = build.label_and_emblem();
        Self { label, emblem, own_colour: build.design.colour, front }
    }
}

impl Look {
    pub fn colour(self) -> Color {
        match self.own_colour {
            Some(Colour([red, green, blue])) => Color::srgb_u8(red, green, blue),
            None => PALETTE[usize::from(self.emblem.palette_slot) % PALETTE.len()],
        }
    }

    /// The corners of its mark around the origin, within a radius of 1, with +x forward.
    pub fn outline(self) -> Vec<Vec2> {
        let Mark { corners, turn_deg, notch_percent } = self.emblem.mark;
        let count = u16::from(corners) * if notch_percent.is_some() { 2 } else { 1 };
        let corner = |index: u16| {
            let radius = notch_percent.filter(|_| index % 2 == 1).map_or(1.0, |percent| f32::from(percent) / 100.0);
            Vec2::from_angle(f32::from(turn_deg).to_radians() + TAU * f32::from(index) / f32::from(count)) * radius
        };
        (0..count).map(corner).collect()
    }
}
