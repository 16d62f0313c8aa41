//! Coloured triangles, a shape at a time. Polygons go anticlockwise, and +z is up.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use photovore_sim::scene::WallBox;

#[derive(Default)]
pub struct Builder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<Vec4>,
    indices: Vec<u32>,
}

pub fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    polygon(centre, radius, 24)
}

pub fn polygon(centre: Vec2, radius: f32, corners: u8) -> Vec<Vec2> {
    (0..corners)
        .map(|corner| centre + Vec2::from_angle(TAU * f32::from(corner) / f32::from(corners)) * radius)
        .collect()
}

pub fn corners(rect: Rect) -> Vec<Vec2> {
    vec![rect.min, Vec2::new(rect.max.x, rect.min.y), rect.max, Vec2::new(rect.min.x, rect.max.y)]
}

impl Builder {
    /// A flat, convex face.
    pub fn face(&mut self, corners: &[Vec3], colour: Color) {
        let first = self.positions.len() as u32;
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Z);
        self.positions.extend(corners);
        self.normals.resize(self.positions.len(), normal);
        self.colours.resize(self.positions.len(), colour.to_linear().to_vec4());
        self.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }

    /// A level polygon, every corner of which can be seen from its middle.
    pub fn polygon(&mut self, outline: &[Vec2], z: f32, colour: Color) {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let fan: Vec<Vec3> =
            [&middle].into_iter().chain(outline).chain(&outline[..1]).map(|corner| corner.extend(z)).collect();
        self.face(&fan, colour);
    }

    pub fn rectangle(&mut self, rect: Rect, z: f32, colour: Color) {
        self.polygon(&corners(rect), z, colour);
    }

    /// The faces between two outlines that have as many corners, each at its height.
    pub fn band(&mut self, (low, low_z): (&[Vec2], f32), (high, high_z): (&[Vec2], f32), colour: Color) {
        for (this, next) in (0..low.len()).map(|corner| (corner, (corner + 1) % low.len())) {
            self.face(
                &[
                    low[this].extend(low_z),
                    low[next].extend(low_z),
                    high[next].extend(high_z),
                    high[this].extend(high_z),
                ],
                colour,
            );
        }
    }

    pub fn prism(&mut self, outline: &[Vec2], [bottom, top]: [f32; 2], colour: Color) {
        self.band((outline, bottom), (outline, top), colour);
        self.polygon(outline, top, colour);
    }

    pub fn wall(&mut self, wall: WallBox, colour: Color) {
        let outline = corners(Rect::from_center_half_size(Vec2::ZERO, wall.half_m));
        let outline: Vec<Vec2> = outline.into_iter().map(|corner| wall.centre + wall.along.rotate(corner)).collect();
        self.prism(&outline, [0.0, wall.height_m], colour);
    }

    /// Rings around the z axis, each a radius and a height, from the bottom up.
    pub fn lathe(&mut self, rings: &[[f32; 2]], colour: Color) {
        for pair in rings.windows(2) {
            let [low, high] = [pair[0], pair[1]].map(|[radius, z]| (circle(Vec2::ZERO, radius.max(1e-3)), z));
            self.band((&low.0, low.1), (&high.0, high.1), colour);
        }
    }

    /// A line just above the floor, clear at its start and `colour` at its end.
    pub fn fading_ribbon(&mut self, points: &[Vec2], most_points: usize, half_width: f32, colour: Color) {
        let colour = colour.to_linear().to_vec4();
        for (index, point) in points.iter().enumerate() {
            let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            let (aside, left) = (along.normalize_or_zero().perp() * half_width, self.positions.len() as u32);
            self.positions.extend([(point + aside).extend(0.0008), (point - aside).extend(0.0008)]);
            self.colours.extend(
                [colour.with_w(colour.w * (1.0 - (points.len() - index) as f32 / most_points as f32).max(0.0)); 2],
            );
            if index > 0 {
                self.indices.extend([left - 2, left - 1, left, left, left - 1, left + 1]);
            }
        }
        self.normals.resize(self.positions.len(), Vec3::Z);
    }

    pub fn finish(mut self) -> Mesh {
        // The renderer cannot hold an empty mesh.
        if self.indices.is_empty() {
            self.face(&[Vec3::ZERO; 3], Color::NONE);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
