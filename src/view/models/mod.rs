//! The meshes. Each is about one unit across, and is scaled where it is placed.

mod builder;
mod fittings;
mod robot;

use std::f32::consts::{FRAC_PI_4, PI};

use bevy::prelude::*;
pub use builder::{Builder, corners};
use builder::{circle, polygon};
pub use robot::{Detail, Printed};

use super::{
    look::{self, Look},
    paint::Finish,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    Robot {
        look: Look,
        round: bool,
        detail: Detail,
    },
    Wheel,
    Eye,
    /// A sensor with a ray.
    Pointer,
    Bumper {
        round: bool,
        heading_deg: i16,
        arc_deg: u16,
    },
    Puck {
        is_flat: bool,
    },
    LampIcon {
        is_on: bool,
        is_aimed: bool,
    },
    Bulb {
        is_on: bool,
    },
    Shade,
    Cord,
    /// Marks the point under a lamp.
    Footprint,
    /// A ring on the floor.
    Hearth,
    Block(Tint),
}

/// The colours of the Pong court, and of a battery's gauge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    Ball,
    Learner,
    Opponent,
    Marking,
    Odds,
    ChosenOdds,
    Gauge,
    Charge,
    LowCharge,
}

impl Model {
    pub(super) fn finish(self) -> Finish {
        match self {
            Self::Robot { detail: Detail::Block | Detail::Full, .. }
            | Self::Wheel
            | Self::Shade
            | Self::Puck { is_flat: false } => Finish::Solid,
            _ => Finish::Plain,
        }
    }

    pub fn build(self, printed: &Printed) -> Mesh {
        let mut mesh = Builder::default();
        let disc = |radius| circle(Vec2::ZERO, radius);
        match self {
            Self::Robot { look, round, detail } => robot::build(&mut mesh, look, round, detail, printed),
            Self::Wheel => robot::wheel(&mut mesh, printed),
            Self::Eye => fittings::eye(&mut mesh),
            Self::Pointer => fittings::pointer(&mut mesh),
            Self::Bumper { round, heading_deg, arc_deg } => fittings::bumper(&mut mesh, round, heading_deg, arc_deg),
            Self::Puck { is_flat } => {
                mesh.prism(&disc(1.0), [0.0, 1.0], if is_flat { look::INK } else { look::PUCK });
                mesh.polygon(&disc(0.88), 1.02, look::PUCK);
                mesh.polygon(&disc(0.35), 1.04, look::BORDER);
            }
            Self::LampIcon { is_on, is_aimed } => {
                let colour = if is_on { look::BULB } else { look::BORDER };
                mesh.polygon(&disc(1.0), 0.0, look::INK);
                mesh.polygon(&disc(0.8), 0.1, colour);
                for ray in (-3..=4_i8).filter(|ray| is_on && (!is_aimed || ray.abs() <= 1)) {
                    let turn = Vec2::from_angle(f32::from(ray) * FRAC_PI_4 * if is_aimed { 0.6 } else { 1.0 });
                    let outline: Vec<Vec2> =
                        corners(Rect::new(1.25, -0.1, 1.75, 0.1)).into_iter().map(|at| turn.rotate(at)).collect();
                    mesh.polygon(&outline, 0.0, look::INK);
                }
            }
            Self::Bulb { is_on } => {
                let rings: Vec<[f32; 2]> =
                    (0..=8_u8).map(|ring| Vec2::from_angle(PI * (f32::from(ring) / 8.0 - 0.5)).to_array()).collect();
                mesh.lathe(&rings, if is_on { look::BULB } else { look::BORDER });
            }
            Self::Shade => mesh.lathe(&[[0.0, 0.9], [1.25, 0.35], [0.4, 1.3], [0.35, 1.8], [0.0, 1.8]], look::BORDER),
            Self::Cord => mesh.prism(&corners(Rect::new(-1.0, -1.0, 1.0, 1.0)), [0.0, 1.0], look::INK),
            Self::Footprint => mesh.band((&disc(1.0), 0.0), (&disc(0.85), 0.0), look::BORDER),
            Self::Hearth => {
                let ring = |radius| polygon(Vec2::ZERO, radius, 96);
                mesh.band((&ring(1.0), 0.0), (&ring(0.965), 0.0), look::GREEN);
            }
            Self::Block(tint) => {
                let colour = match tint {
                    Tint::Ball => look::BULB,
                    Tint::Learner => look::VERMILION,
                    Tint::Opponent => look::SKY,
                    Tint::Marking => look::BORDER,
                    Tint::Odds => Color::srgb_u8(92, 74, 74),
                    Tint::ChosenOdds => Color::srgb_u8(170, 128, 60),
                    Tint::Gauge => look::INK,
                    Tint::Charge => look::GREEN,
                    Tint::LowCharge => look::VERMILION,
                };
                let outline = corners(Rect::new(-0.5, -0.5, 0.5, 0.5));
                mesh.band((&outline, 0.0), (&outline, 1.0), colour.darker(0.12));
                mesh.polygon(&outline, 1.0, colour);
            }
        }
        mesh.finish()
    }
}
