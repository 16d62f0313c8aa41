//! A robot one unit long and wide, facing +x.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    builder::{Builder, circle, corners},
    fittings,
};
use crate::view::look::{self, Front, Look};

/// The printed chassis's length and width, and its length again for height.
const CHASSIS_MM: Vec3 = Vec3::new(75.0, 71.0, 75.0);
const WHEEL_MM: f32 = 24.0;
const SERVO: Color = Color::srgb_u8(40, 80, 170);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// For 2D.
    Icon,
    /// For 3D, far away.
    Block,
    Full,
}

/// The triangles of the printable models.
pub struct Printed<'a> {
    pub chassis: &'a [[Vec3; 3]],
    pub parts: &'a [[Vec3; 3]],
    pub wheel: &'a [[Vec3; 3]],
}

pub fn build(mesh: &mut Builder, look: Look, round: bool, detail: Detail, printed: &Printed) {
    let outline = if round { circle(Vec2::ZERO, 0.5) } else { box_with_round_front() };
    let scaled =
        |outline: &[Vec2], by: f32, at: Vec2| outline.iter().map(|corner| at + corner * by).collect::<Vec<_>>();
    let top = match detail {
        Detail::Icon => {
            let axle_x = if round { 0.0 } else { -0.23 };
            for side in [-1.0, 1.0] {
                mesh.rectangle(Rect::new(axle_x - 0.18, side * 0.4, axle_x + 0.18, side * 0.61), 0.1, look::INK);
            }
            mesh.polygon(&outline, 0.2, look::INK);
            mesh.polygon(&scaled(&outline, 0.88, Vec2::ZERO), 0.3, look.colour());
            0.35
        }
        Detail::Full if !round => {
            printed
                .chassis
                .iter()
                .for_each(|triangle| mesh.face(&triangle.map(|corner| corner / CHASSIS_MM), look.colour()));
            printed
                .parts
                .iter()
                .filter(|triangle| look.front == Front::OneEye || part_colour(triangle) != look::BULB)
                .for_each(|triangle| mesh.face(&triangle.map(|corner| corner / CHASSIS_MM), part_colour(triangle)));
            // A sticker on the cell carries the mark.
            mesh.prism(&circle(Vec2::new(-0.14, 0.0), 0.27), [0.39, 0.405], look.colour());
            0.41
        }
        _ => {
            mesh.prism(&outline, [0.04, 0.36], look.colour());
            0.365
        }
    };
    let (size, at) = if detail == Detail::Full && !round { (0.21, -0.14) } else { (0.26, -0.05) };
    mesh.polygon(&scaled(&look.outline(), size, Vec2::new(at, 0.0)), top, look::INK);

    if look.front == Front::Bumpers {
        [45, -45].into_iter().for_each(|heading_deg| fittings::bumper(mesh, round, heading_deg, 90));
    } else if detail == Detail::Icon && look.front != Front::Bare {
        for &y in if look.front == Front::TwoEyes { &[-0.3, 0.3][..] } else { &[0.0] } {
            fittings::flat_eye(mesh, Vec2::new(0.46, y));
        }
    }
}

fn box_with_round_front() -> Vec<Vec2> {
    let rounded = |y: f32, from_rad: f32| {
        (0..=4_u8)
            .map(move |step| Vec2::new(0.32, y) + Vec2::from_angle(from_rad + FRAC_PI_2 * f32::from(step) / 4.0) * 0.18)
    };
    rounded(-0.32, -FRAC_PI_2)
        .chain(rounded(0.32, 0.0))
        .chain(corners(Rect::new(-0.5, -0.5, 0.5, 0.5)).into_iter().cycle().skip(3).take(2))
        .collect()
}

/// `parts.stl` has no colours, so a triangle's place tells which part it belongs to.
fn part_colour(triangle: &[Vec3; 3]) -> Color {
    match triangle.iter().sum::<Vec3>() / 3.0 {
        at if at.x > 37.0 => look::BULB,
        at if at.y.abs() < 10.0 => look::BORDER,
        at if at.x < 5.0 => SERVO,
        at if at.y > 0.0 => look::INK,
        _ => look::PUCK,
    }
}

/// One unit across, around the z axis, with its outer face toward −z.
pub fn wheel(mesh: &mut Builder, printed: &Printed) {
    printed
        .wheel
        .iter()
        .for_each(|triangle| mesh.face(&triangle.map(|corner| (corner - 2.2 * Vec3::Z) / WHEEL_MM), look::PUCK));
    mesh.lathe(&[[0.42, -0.095], [0.5, -0.095], [0.5, 0.095], [0.42, 0.095]], look::INK);
}
