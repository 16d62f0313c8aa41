//! The places under lamps where batteries charge, at one moment.

use bevy::math::{Vec2, Vec3Swizzles};
use bevy_rapier2d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy},
};

use super::Lighting;
use crate::scene::Hearth;

pub(crate) struct Hearths<'a> {
    all: Vec<(Vec2, &'a Hearth)>,
    tree: Bvh,
}

impl Lighting {
    pub(crate) fn hearths(&self, tick: u64) -> Hearths<'_> {
        let lamps = self.scene.lamps.iter().enumerate();
        let all: Vec<_> = lamps
            .filter_map(|(index, lamp)| lamp.hearth.as_ref().map(|it| (self.lamp(index, tick).at.xy(), it)))
            .collect();
        let bounds =
            Vec::from_iter(all.iter().map(|&(at, hearth)| Aabb::from_half_extents(at, Vec2::splat(hearth.radius))));
        Hearths { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), all }
    }
}

impl Hearths<'_> {
    /// That of the strongest one that reaches this point.
    pub fn power_w(&self, at: Vec2) -> f32 {
        let point = Aabb::new(at, at);
        let near = self.tree.intersect_aabb(&point).map(|index| self.all[index as usize]);
        let reaching = near.filter(|(centre, hearth)| centre.distance(at) <= hearth.radius);
        reaching.map(|(_, hearth)| hearth.power_w).fold(0.0, f32::max)
    }
}
