//! Eight lamps at a time. Only exactly rounded operations are used, so every processor gives the same bits.

use bevy::prelude::*;
use wide::f32x8;

use super::glow::{Glow, LuxMeter, NEAREST_M2};
use crate::scene::WallBox;

pub(super) const LANES: usize = 8;

pub(super) struct Pack {
    x: f32x8,
    y: f32x8,
    z: f32x8,
    candela: f32x8,
}

impl Pack {
    /// Spare lanes repeat the first lamp, unlit.
    pub fn new(glows: &[Glow]) -> Self {
        let along =
            |axis: usize| f32x8::from_array(std::array::from_fn(|lane| glows.get(lane).unwrap_or(&glows[0]).at[axis]));
        let candela = f32x8::from_array(std::array::from_fn(|lane| glows.get(lane).map_or(0.0, |glow| glow.candela)));
        Self { x: along(0), y: along(1), z: along(2), candela }
    }

    pub fn floor_distance_m2(&self, at: Vec2) -> f32x8 {
        let (x, y) = (self.x - at.x, self.y - at.y);
        x * x + y * y
    }

    /// [`Glow::shaded_lux`] for lamps that have no beam.
    #[inline]
    pub fn lux(&self, sensor: LuxMeter, walls: &[&WallBox]) -> f32x8 {
        let (x, y, z) = (self.x - sensor.at.x, self.y - sensor.at.y, self.z - sensor.at.z);
        let distance_m2 = (x * x + y * y + z * z).fast_max(f32x8::splat(NEAREST_M2));
        let mut lux = match sensor.facing {
            Some(facing) => {
                self.candela * (x * facing.x + y * facing.y).fast_max(f32x8::ZERO) / (distance_m2 * distance_m2.sqrt())
            }
            None => self.candela / distance_m2,
        };
        for wall in walls {
            if lux.simd_gt(f32x8::ZERO).none() {
                break;
            }
            lux &= misses(wall, sensor.at, [x, y, z]);
        }
        lux
    }
}

/// A mask of the rays for which [`WallBox::entry`] finds nothing.
#[inline]
fn misses(wall: &WallBox, from: Vec3, [x, y, z]: [f32x8; 3]) -> f32x8 {
    let WallBox { along, half_m, height_m, .. } = *wall;
    let start = wall.local(from.xy()).extend(from.z);
    let (low, high) = ((-half_m).extend(-1.0) - start, half_m.extend(height_m) - start);
    let (mut enter, mut leave) = (f32x8::ZERO, f32x8::ONE);
    for (axis, travel) in [x * along.x + y * along.y, y * along.x - x * along.y, z].into_iter().enumerate() {
        // Too small to change any other number, it keeps a ray that runs along a face from dividing by zero.
        let per_m = f32x8::ONE / (travel + 1e-30);
        let (a, b) = (per_m * low[axis], per_m * high[axis]);
        (enter, leave) = (enter.fast_max(a.fast_min(b)), leave.fast_min(a.fast_max(b)));
    }
    enter.simd_gt(leave)
}
