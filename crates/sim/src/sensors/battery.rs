//! The robot's own charge, in percent: `round(100 × energy / capacity)`. With no battery it reads 100.

use photovore_brain::Reading;

use super::{Mount, Outlook, Probe, SensorKind};

pub static KIND: SensorKind = SensorKind {
    outlook: |_| Outlook::Inward,
    full_scale: |_| Reading(100),
    words: |reading| format!("{}%", reading.0),
    ..SensorKind::new("Battery", read)
};

fn read(_: &Mount, probe: &mut Probe) -> Reading {
    Reading(probe.charge_percent.map_or(100, |percent| percent.round() as u16))
}
