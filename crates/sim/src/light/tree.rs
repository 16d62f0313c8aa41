//! Lamps in a k-d tree, so that thousands can be summed quickly and the nearest found.

use std::ops::Range;

use bevy::{math::DVec3, prelude::*};
use wide::f32x8;

use super::glow::{Glow, LuxMeter, NEAREST_M2};
use super::pack::{LANES, Pack};
use super::wedge::{Overlap, Wedge};
use crate::scene::{WallBox, WallIndex};

/// Up to this many lamps are always summed one by one.
pub const LEAF_LAMPS: usize = 64;
/// A cluster can shine as one lamp only from this many times its size away.
const FAR_SIZES: f32 = 9.0;
/// The error allowed in a merged cluster's light, to second order. Higher orders add under a third, which makes 1%.
const MERGING_ERROR: f32 = 0.0075;
/// With fewer lamps in a leaf or more walls before it, it is quicker to follow each lamp's ray through the walls' tree.
const SHADED_TOGETHER_LAMPS: usize = 24;
const SHADED_TOGETHER_WALLS: usize = 96;

#[derive(Default)]
pub(super) struct LampTree {
    glows: Vec<Glow>,
    /// The same lamps, eight at a time.
    packs: Vec<Pack>,
    /// Children before their parent, so the root is last.
    nodes: Vec<Node>,
}

struct Node {
    min: Vec3,
    max: Vec3,
    lamps: Range<usize>,
    /// None for a leaf.
    cluster: Option<Cluster>,
}

struct Cluster {
    children: [usize; 2],
    /// All its lamps as one, at their centre of brightness.
    merged: Glow,
    /// Their mean squared distance from there, weighted by brightness.
    spread_m2: f32,
    /// The square of the distance from which they may be merged.
    far_m2: f32,
}

impl Cluster {
    fn new(children: [usize; 2], glows: &[Glow], size_m: f32) -> Self {
        // Single precision loses centimetres in a long sum that is far from the origin.
        let (mut candela, mut moment, mut second_moment) = (0.0, DVec3::ZERO, 0.0);
        for glow in glows {
            let (weight, at) = (f64::from(glow.candela), glow.at.as_dvec3());
            candela += weight;
            moment += weight * at;
            second_moment += weight * at.length_squared();
        }
        let centre = moment / candela;
        // No lamp gets brighter inside its nearest distance, and the bound on the error knows nothing of that.
        let far_m = (FAR_SIZES * size_m).max(NEAREST_M2.sqrt() + size_m);
        Self {
            children,
            merged: Glow { at: centre.as_vec3(), candela: candela as f32, beam: None, carrier: None },
            spread_m2: (second_moment / candela - centre.length_squared()) as f32,
            far_m2: far_m * far_m,
        }
    }

    /// Light goes as `ahead / distance³`. Expanding that about the centre, merging is wrong by a share of at most
    /// `spread × (6 / distance² + 3 / (ahead × distance))`, so a cluster at the edge of the view must be further off.
    fn shines_as_one(&self, sensor: LuxMeter) -> bool {
        let toward = self.merged.at - sensor.at;
        let distance_m2 = toward.length_squared();
        if distance_m2 <= self.far_m2 {
            return false;
        }
        let distance_m = distance_m2.sqrt();
        let ahead_m = sensor.facing.map_or(distance_m, |facing| toward.xy().dot(facing));
        self.spread_m2 * (6.0 / distance_m2 + 3.0 / (ahead_m * distance_m)) < MERGING_ERROR
    }
}

impl LampTree {
    pub fn new(glows: Vec<Glow>) -> Self {
        let mut tree = Self { glows, ..default() };
        if !tree.glows.is_empty() {
            tree.split(0..tree.glows.len());
            tree.packs = tree.glows.chunks(LANES).map(Pack::new).collect();
        }
        tree
    }

    fn split(&mut self, lamps: Range<usize>) -> usize {
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for glow in &self.glows[lamps.clone()] {
            (min, max) = (min.min(glow.at), max.max(glow.at));
        }
        let cluster = (lamps.len() > LEAF_LAMPS).then(|| {
            let axis = usize::from(max.y - min.y > max.x - min.x);
            // A stable sort has one right answer, so the tree is the same whichever compiler built this.
            self.glows[lamps.clone()].sort_by(|a, b| a.at[axis].total_cmp(&b.at[axis]));
            let middle = lamps.start + (lamps.len() / 2).next_multiple_of(LANES);
            let children = [self.split(lamps.start..middle), self.split(middle..lamps.end)];
            Cluster::new(children, &self.glows[lamps.clone()], min.distance(max))
        });
        self.nodes.push(Node { min, max, lamps, cluster });
        self.nodes.len() - 1
    }

    pub fn glows(&self) -> &[Glow] {
        &self.glows
    }

    fn packs_of(&self, node: &Node) -> &[Pack] {
        &self.packs[node.lamps.start / LANES..node.lamps.end.div_ceil(LANES)]
    }

    pub fn lux(&self, sensor: LuxMeter, walls: &WallIndex) -> f32 {
        self.nodes.last().map_or(0.0, |root| self.node_lux(root, sensor, walls, !walls.is_empty()))
    }

    /// From the lamps in the wedge alone.
    pub fn lux_within(&self, sensor: LuxMeter, wedge: Wedge, walls: &WallIndex) -> f32 {
        self.nodes.last().map_or(0.0, |root| self.node_lux_within(root, sensor, wedge, walls))
    }

    fn node_lux_within(&self, node: &Node, sensor: LuxMeter, wedge: Wedge, walls: &WallIndex) -> f32 {
        match (wedge.overlap(node.min.xy(), node.max.xy()), &node.cluster) {
            (Overlap::None, _) => 0.0,
            (Overlap::Whole, _) => self.node_lux(node, sensor, walls, !walls.is_empty()),
            (Overlap::Part, Some(Cluster { children, .. })) => {
                children.iter().map(|&child| self.node_lux_within(&self.nodes[child], sensor, wedge, walls)).sum()
            }
            (Overlap::Part, None) => {
                let seen = self.glows[node.lamps.clone()].iter().filter(|glow| wedge.holds(glow.at.xy()));
                seen.map(|glow| glow.shaded_lux(sensor, walls)).sum()
            }
        }
    }

    fn node_lux(&self, node: &Node, sensor: LuxMeter, walls: &WallIndex, may_be_shaded: bool) -> f32 {
        let (centre, half) = (node.min.midpoint(node.max) - sensor.at, (node.max - node.min) / 2.0);
        let (ahead_m, depth_m) =
            sensor.facing.map_or((1.0, 0.0), |facing| (centre.xy().dot(facing), half.xy().dot(facing.abs())));
        if ahead_m + depth_m <= 0.0 {
            return 0.0;
        }
        let may_be_shaded = may_be_shaded
            && (node.lamps.len() < LANES
                || walls.may_be_in(node.min.min(sensor.at).xy(), node.max.max(sensor.at).xy()));
        match &node.cluster {
            Some(cluster) if !may_be_shaded && ahead_m > depth_m && cluster.shines_as_one(sensor) => {
                cluster.merged.lux(sensor)
            }
            Some(Cluster { children, .. }) => {
                children.iter().map(|&child| self.node_lux(&self.nodes[child], sensor, walls, may_be_shaded)).sum()
            }
            None if may_be_shaded => self.shaded_leaf_lux(node, sensor, walls),
            None => self.leaf_lux(node, sensor, &[]),
        }
    }

    fn leaf_lux(&self, leaf: &Node, sensor: LuxMeter, walls: &[&WallBox]) -> f32 {
        let lanes = self.packs_of(leaf).iter().fold(f32x8::ZERO, |sum, pack| sum + pack.lux(sensor, walls));
        lanes.to_array().iter().sum()
    }

    fn shaded_leaf_lux(&self, leaf: &Node, sensor: LuxMeter, walls: &WallIndex) -> f32 {
        if leaf.lamps.len() >= SHADED_TOGETHER_LAMPS {
            let between = walls.between(sensor.at.xy(), leaf.min.xy(), leaf.max.xy());
            let between: Vec<&WallBox> = between.take(SHADED_TOGETHER_WALLS).collect();
            if between.len() < SHADED_TOGETHER_WALLS {
                return self.leaf_lux(leaf, sensor, &between);
            }
        }
        self.glows[leaf.lamps.clone()].iter().map(|glow| glow.shaded_lux(sensor, walls)).sum()
    }

    /// The squared distance along the floor to the nearest lamp, or `at_most_m2` if that is less.
    pub fn nearest_m2(&self, at: Vec2, at_most_m2: f32) -> f32 {
        self.nodes.last().map_or(at_most_m2, |root| self.nearest_in(root, at, at_most_m2))
    }

    fn nearest_in(&self, node: &Node, at: Vec2, best_m2: f32) -> f32 {
        let gap_m2 = |node: &Node| at.distance_squared(at.clamp(node.min.xy(), node.max.xy()));
        if gap_m2(node) >= best_m2 {
            return best_m2;
        }
        match node.cluster.as_ref().map(|cluster| cluster.children.map(|child| &self.nodes[child])) {
            Some([a, b]) => {
                let (near, far) = if gap_m2(a) <= gap_m2(b) { (a, b) } else { (b, a) };
                self.nearest_in(far, at, self.nearest_in(near, at, best_m2))
            }
            None => {
                let packs = self.packs_of(node).iter();
                let nearest = packs.fold(f32x8::splat(best_m2), |best, pack| best.fast_min(pack.floor_distance_m2(at)));
                nearest.to_array().into_iter().fold(best_m2, f32::min)
            }
        }
    }
}
