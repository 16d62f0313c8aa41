//! Sensors, at the scale of a robot that is one unit long. Each but the bumper is at the origin, facing +x.

use bevy::prelude::*;

use super::builder::{Builder, circle};
use crate::view::look;

/// Above every robot's top, so that a sensor shows wherever it is put.
const TOP: f32 = 0.43;

pub fn flat_eye(mesh: &mut Builder, at: Vec2) {
    mesh.polygon(&circle(at, 0.13), TOP, look::INK);
    mesh.polygon(&circle(at, 0.08), TOP + 0.02, Color::WHITE);
}

/// A little ahead of its stalk, so that two on one stalk show where each looks.
pub fn eye(mesh: &mut Builder) {
    stalk(mesh);
    mesh.prism(&circle(Vec2::new(0.06, 0.0), 0.11), [TOP - 0.1, TOP], Color::WHITE);
    flat_eye(mesh, Vec2::new(0.06, 0.0));
}

/// An arrowhead, for a sensor with a ray.
pub fn pointer(mesh: &mut Builder) {
    stalk(mesh);
    let arrowhead = |size: f32| [[0.2, 0.0], [-0.1, 0.15], [-0.1, -0.15]].map(|corner| Vec2::from(corner) * size);
    mesh.prism(&arrowhead(1.0), [TOP - 0.06, TOP + 0.03], look::INK);
    mesh.polygon(&arrowhead(0.62), TOP + 0.04, look::RAY);
}

fn stalk(mesh: &mut Builder) {
    mesh.prism(&circle(Vec2::ZERO, 0.025), [0.1, TOP], look::INK);
}

/// Along the robot's own outline, a little short at each end so that two that meet can be told apart.
pub fn bumper(mesh: &mut Builder, round: bool, heading_deg: i16, arc_deg: u16) {
    let (steps, drawn_deg) = (arc_deg.div_ceil(8), (f32::from(arc_deg) - 12.0).max(6.0));
    let edge = |step: u16, radius: f32| {
        let share = f32::from(step) / f32::from(steps) - 0.5;
        let way = Vec2::from_angle((f32::from(heading_deg) + share * drawn_deg).to_radians());
        way * radius / if round { 1.0 } else { way.abs().max_element() }
    };
    for step in 0..steps {
        let outline = [edge(step, 0.42), edge(step, 0.52), edge(step + 1, 0.52), edge(step + 1, 0.42)];
        mesh.prism(&outline, [0.1, 0.375], look::PUCK);
    }
}
