//! Who is near whom: chains of bodies, and each one's nearest neighbour.
//!
//! Each body has a box that reaches one length from its centre, so the boxes of two links of a chain overlap. A tree of
//! boxes finds those pairs however the bodies are spread or sized, and since bodies are solid, each is in few of them.

use bevy::prelude::*;
use bevy_rapier2d::parry::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace},
};

use super::chains::Chains;
use crate::body::{Pose, Shape};

/// Bodies that a scene puts exactly two lengths apart are linked, however their places were rounded.
const LINK_SLACK_M: f32 = 1e-6;
/// More than a box's corner is rounded by in the largest arena.
const BOX_SLACK_M: f32 = 1e-4;

/// What measuring needs to know of a robot or a puck.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub pose: Pose,
    length_m: f32,
}

impl Member {
    pub fn new((&pose, &shape): (&Pose, &Shape)) -> Self {
        let length_m = match shape {
            Shape::Disc { radius_m, .. } => 2.0 * radius_m,
            Shape::Box { size_m, .. } => size_m.x,
        };
        Self { pose, length_m }
    }

    fn reach(&self) -> Aabb {
        Aabb::from_half_extents(self.pose.at, Vec2::splat(self.length_m + BOX_SLACK_M))
    }
}

pub(super) struct Neighbours<'a> {
    members: &'a [Member],
    tree: Bvh,
    chains: Chains,
    /// For each member, the square of the distance to the nearest one whose box overlaps its own.
    nearest_met_m2: Vec<f32>,
}

impl<'a> Neighbours<'a> {
    /// None unless there are two or more.
    pub fn among(members: &'a [Member]) -> Option<Self> {
        if members.len() < 2 {
            return None;
        }
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(members.iter().map(Member::reach)));
        let (mut chains, mut nearest_met_m2) = (Chains::new(members.len()), vec![f32::MAX; members.len()]);
        tree.traverse_bvtt_single_tree::<false>(&mut BvhWorkspace::default(), &mut |first, second| {
            let (first, second) = (first as usize, second as usize);
            let distance_m2 = members[first].pose.at.distance_squared(members[second].pose.at);
            let link_m = members[first].length_m + members[second].length_m + LINK_SLACK_M;
            if distance_m2 <= link_m * link_m {
                chains.link(first, second);
            }
            for index in [first, second] {
                nearest_met_m2[index] = nearest_met_m2[index].min(distance_m2);
            }
        });
        Some(Self { members, tree, chains, nearest_met_m2 })
    }

    pub fn share_in_largest_chain(&self) -> f64 {
        self.chains.largest() as f64 / self.members.len() as f64
    }

    pub fn mean_nearest_m(&self) -> f64 {
        let shortest_m = self.members.iter().map(|member| member.length_m).fold(f32::MAX, f32::min);
        let nearest_m = |index| f64::from(self.nearest_m2(index, shortest_m)).sqrt();
        (0..self.members.len()).map(nearest_m).sum::<f64>() / self.members.len() as f64
    }

    /// `shortest_m` is the length of the shortest member.
    fn nearest_m2(&self, index: usize, shortest_m: f32) -> f32 {
        let (Member { pose: Pose { at, .. }, length_m }, met_m2) = (self.members[index], self.nearest_met_m2[index]);
        let all_were_met_within_m = length_m + shortest_m;
        if met_m2 <= all_were_met_within_m * all_were_met_within_m {
            return met_m2;
        }
        // Every centre lies at least the shortest length inside its node's box.
        let at_least_m2 = |node: &BvhNode, _| {
            let outside_m = (node.mins() - at).max(at - node.maxs()) + shortest_m;
            outside_m.max(Vec2::ZERO).length_squared()
        };
        let exactly_m2 = |other: u32, _| {
            (other as usize != index).then(|| at.distance_squared(self.members[other as usize].pose.at))
        };
        self.tree.find_best(met_m2, at_least_m2, exactly_m2).map_or(met_m2, |(_, distance_m2)| distance_m2)
    }
}
