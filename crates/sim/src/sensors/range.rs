//! A rangefinder, in millimetres: `round(clamp(1000 × distance + noise, 0, 1000 × reach))`, to the first thing on its
//! ray. With nothing in reach it reads its reach, with no noise.

use photovore_brain::Reading;

use super::{Mount, Outlook, Probe, SensorKind};
use crate::scene::{SettingsReader, deviation, table::table};

pub static KIND: SensorKind = SensorKind {
    settings: Some(SettingsReader::of::<Range>()),
    outlook: |mount| Outlook::Ray { reach_m: mount.settings::<Range>().reach },
    full_scale: |mount| Reading((1000.0 * mount.settings::<Range>().reach).round() as u16),
    words: |reading| format!("{} mm", reading.0),
    ..SensorKind::new("Range", read)
};

table! {
    pub struct Range {
        /// The furthest that it measures.
        reach: f32 = 2.0, "m" in 0.001..=60.0;
        /// The standard deviation of one reading.
        noise_mm: f32 = 0.0, "mm" in 0.0..=1000.0;
    }
}

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    let Range { reach, noise_mm } = mount.settings();
    let reach_mm = 1000.0 * reach;
    let distance_mm = match mount.look(probe, reach) {
        Some(hit) if noise_mm > 0.0 => 1000.0 * hit.distance_m + deviation(noise_mm, probe.noise),
        Some(hit) => 1000.0 * hit.distance_m,
        None => reach_mm,
    };
    Reading(distance_mm.clamp(0.0, reach_mm).round() as u16)
}
