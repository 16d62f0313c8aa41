//! Walls as boxes, indexed for the questions that placement and light ask.

use bevy::math::{Vec2, Vec3, Vec3Swizzles, Vec4};
use bevy_rapier2d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

use super::Wall;

#[derive(Clone, Copy, Debug)]
pub struct WallBox {
    pub centre: Vec2,
    /// A unit vector.
    pub along: Vec2,
    /// Half the length and half the thickness.
    pub half_m: Vec2,
    pub height_m: f32,
}

impl From<&Wall> for WallBox {
    fn from(wall: &Wall) -> Self {
        let (from, to) = (wall.from.vec(), wall.to.vec());
        Self {
            centre: from.midpoint(to),
            along: if from.distance(to) > 1e-6 { (to - from).normalize() } else { Vec2::X },
            half_m: Vec2::new(from.distance(to) + wall.thickness, wall.thickness) / 2.0,
            height_m: wall.height,
        }
    }
}

impl WallBox {
    /// Along the wall and across it, from its centre.
    pub fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        Vec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    /// Zero inside.
    pub fn distance_m(&self, point: Vec2) -> f32 {
        (self.local(point).abs() - self.half_m).max(Vec2::ZERO).length()
    }

    /// The share of the way from `from` to `to` at which the line enters the box, if it does.
    pub fn entry(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let start = self.local(from.xy()).extend(from.z);
        let travel = self.local(to.xy()).extend(to.z) - start;
        let (low, high) = ((-self.half_m).extend(-1.0), self.half_m.extend(self.height_m));
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for axis in [1, 0, 2] {
            if travel[axis] == 0.0 {
                if start[axis] < low[axis] || start[axis] > high[axis] {
                    return None;
                }
                continue;
            }
            let (a, b) = ((low[axis] - start[axis]) / travel[axis], (high[axis] - start[axis]) / travel[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            if enter > leave {
                return None;
            }
        }
        Some(enter)
    }

    fn bounds(&self) -> Aabb {
        let reach = self.along.abs() * self.half_m.x + self.along.perp().abs() * self.half_m.y;
        Aabb::from_half_extents(self.centre, reach + 1e-4)
    }
}

#[derive(Clone, Default)]
pub struct WallIndex {
    boxes: Vec<WallBox>,
    tree: Bvh,
}

impl WallIndex {
    pub fn new(walls: &[Wall]) -> Self {
        let boxes: Vec<WallBox> = walls.iter().map(WallBox::from).collect();
        let bounds: Vec<Aabb> = boxes.iter().map(WallBox::bounds).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), boxes }
    }

    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    pub fn touches_disc(&self, centre: Vec2, radius_m: f32) -> bool {
        let bounds = Aabb::from_half_extents(centre, Vec2::splat(radius_m));
        self.tree.intersect_aabb(&bounds).any(|wall| self.boxes[wall as usize].distance_m(centre) < radius_m)
    }

    /// False if the rectangle is certainly free of walls.
    pub fn may_be_in(&self, min: Vec2, max: Vec2) -> bool {
        !self.is_empty() && self.tree.intersect_aabb(&Aabb::new(min, max)).next().is_some()
    }

    /// At least every wall that a line from `from` to somewhere in the rectangle crosses.
    pub fn between(&self, from: Vec2, min: Vec2, max: Vec2) -> impl Iterator<Item = &WallBox> {
        // The rectangle grows out of `from` as t goes from 0 to 1. Each side of a box bounds t from above or below.
        let sides = move |high: Vec2, low: Vec2| Vec4::from((high - from, from - low));
        let growth = sides(min, max);
        let growth = Vec4::select(growth.abs().cmplt(Vec4::splat(1e-12)), Vec4::splat(1e-12), growth);
        let (per_m, from_above) = (Vec4::ONE / growth, growth.cmpgt(Vec4::ZERO));
        let is_met = move |bounds: Aabb| {
            let t = sides(bounds.maxs, bounds.mins) * per_m;
            let first = Vec4::select(from_above, Vec4::ZERO, t).max_element().max(0.0);
            first <= Vec4::select(from_above, t, Vec4::ONE).min_element().min(1.0)
        };
        self.tree.leaves(move |node| is_met(node.aabb())).map(|wall| &self.boxes[wall as usize])
    }

    /// For each wall on the line, the share of the way at which the line enters it.
    pub fn entries(&self, from: Vec3, to: Vec3) -> impl Iterator<Item = f32> {
        self.between(from.xy(), to.xy(), to.xy()).filter_map(move |wall| wall.entry(from, to))
    }

    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        // With a few walls, walking the tree costs more than it saves.
        if self.boxes.len() <= 12 {
            return self.boxes.iter().any(|wall| wall.entry(from, to).is_some());
        }
        self.entries(from, to).next().is_some()
    }
}
