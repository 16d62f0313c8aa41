//! The light on the floor: the sensors' own model, sampled finely only where it changes quickly.

use bevy::prelude::*;
use photovore_sim::{
    light::{LightField, LuxMeter},
    scene::LightSensor,
};

/// Texels along each side.
pub const SIDE: usize = 640;
/// What the darkest and brightest colours stand for. Levels between are logarithmic.
pub const LUX_RANGE: [f32; 2] = [3.0, 10_000.0];
/// The levels that a key names.
pub const KEY_LUX: [f32; 4] = [10.0, 100.0, 1000.0, 10_000.0];
/// Rises steadily in lightness, so it reads the same without colour.
pub const RAMP: [Color; 6] = [
    Color::srgb_u8(14, 18, 34),
    Color::srgb_u8(32, 38, 66),
    Color::srgb_u8(74, 68, 92),
    Color::srgb_u8(150, 118, 100),
    Color::srgb_u8(226, 186, 124),
    Color::srgb_u8(255, 246, 214),
];

/// From 0 to 255.
pub fn level(lux: f32) -> f32 {
    let [darkest, brightest] = LUX_RANGE;
    255.0 * ((lux.max(darkest) / darkest).ln() / (brightest / darkest).ln()).min(1.0)
}

/// What a default sensor would get at `at` if it faced each lamp squarely.
pub fn lux_at(light: &LightField, at: Vec2) -> f32 {
    light.lux(LuxMeter { at: at.extend(LightSensor::default().height), facing: None })
}

/// The texels between the closest samples. Many lamps get fewer samples, unless the map will be kept for a while.
pub fn spacing(light: &LightField, has_walls: bool, is_lasting: bool) -> usize {
    let cost = light.glows().count() * if has_walls { 6 } else { 1 };
    (cost / if is_lasting { 3000 } else { 200 }).next_power_of_two().min(128)
}

/// Fills [`SIDE`]² levels for `area`, in rows from its lower left. `finest` comes from [`spacing`].
pub fn fill(levels: &mut [u8], light: &LightField, area: Rect, finest: usize) {
    let mut map = Sampler { levels, light, area, finest };
    let size = finest.max(16);
    let row_of = |map: &Sampler, y: usize| (0..=SIDE).step_by(size).map(|x| map.sample(x, y)).collect::<Vec<_>>();
    let mut below = row_of(&map, 0);
    for y in (0..SIDE).step_by(size) {
        let above = row_of(&map, y + size);
        for (cell, x) in (0..SIDE).step_by(size).enumerate() {
            map.fill_cell(x, y, size, [below[cell], below[cell + 1], above[cell], above[cell + 1]]);
        }
        below = above;
    }
}

struct Sampler<'a> {
    levels: &'a mut [u8],
    light: &'a LightField,
    area: Rect,
    finest: usize,
}

impl Sampler<'_> {
    /// At a corner between texels.
    fn sample(&self, x: usize, y: usize) -> f32 {
        level(lux_at(self.light, self.area.min + self.area.size() * Vec2::new(x as f32, y as f32) / SIDE as f32))
    }

    /// The corners are lower left, lower right, upper left and upper right.
    fn fill_cell(&mut self, x: usize, y: usize, size: usize, [a, b, c, d]: [f32; 4]) {
        if size > self.finest {
            let half = size / 2;
            let centre = self.sample(x + half, y + half);
            if (centre - (a + b + c + d) / 4.0).abs() > 0.6 {
                let [south, west, east, north] =
                    [(half, 0), (0, half), (size, half), (half, size)].map(|(dx, dy)| self.sample(x + dx, y + dy));
                self.fill_cell(x, y, half, [a, south, west, centre]);
                self.fill_cell(x + half, y, half, [south, b, centre, east]);
                self.fill_cell(x, y + half, half, [west, centre, c, north]);
                return self.fill_cell(x + half, y + half, half, [centre, east, north, d]);
            }
        }
        // In 16.16 fixed point, which the compiler vectorises.
        let (scale, fixed) = (1.0 / size as f32, |level: f32| (level * 65536.0) as i32);
        for row in 0..size {
            let up = (row as f32 + 0.5) * scale;
            let (left, right) = (a + (c - a) * up, b + (d - b) * up);
            let (start, step) = (fixed(left + (right - left) * scale / 2.0 + 0.5), fixed((right - left) * scale));
            let mut level = start;
            for texel in &mut self.levels[(y + row) * SIDE + x..][..size] {
                *texel = (level >> 16) as u8;
                level = level.wrapping_add(step);
            }
        }
    }
}
