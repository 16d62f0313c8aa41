//! The part of the floor's plan that a narrow light sensor can see.

use bevy::math::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Wedge {
    tip: Vec2,
    /// Square to each edge, and pointing in.
    inward: [Vec2; 2],
}

pub(super) enum Overlap {
    None,
    Part,
    Whole,
}

impl Wedge {
    /// `half` is the cosine and the sine of half its width, which is less than a right angle.
    pub fn new(tip: Vec2, facing: Vec2, half: Vec2) -> Self {
        let (along, across) = (facing * half.y, facing.perp() * half.x);
        Self { tip, inward: [along + across, along - across] }
    }

    pub fn holds(self, point: Vec2) -> bool {
        self.inward.iter().all(|inward| inward.dot(point - self.tip) >= 0.0)
    }

    /// With a rectangle. It may say `Part` of one that is just outside.
    pub fn overlap(self, min: Vec2, max: Vec2) -> Overlap {
        let (centre, half) = (min.midpoint(max) - self.tip, (max - min) / 2.0);
        let depths = self.inward.map(|inward| (inward.dot(centre), inward.abs().dot(half)));
        if depths.iter().any(|(inside_m, reach_m)| inside_m + reach_m < 0.0) {
            Overlap::None
        } else if depths.iter().all(|(inside_m, reach_m)| inside_m >= reach_m) {
            Overlap::Whole
        } else {
            Overlap::Part
        }
    }
}
