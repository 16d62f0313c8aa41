//! A light-dependent resistor, read in ADC counts from 0 to 1023. [`ldr`] has its equation.

use photovore_brain::Reading;

use super::{Mount, Outlook, Probe, SensorKind};
use crate::{
    light::ldr,
    scene::{Hardware, LightSensor, SettingsReader, table::table},
};

pub static KIND: SensorKind = SensorKind {
    settings: Some(SettingsReader::of::<Light>()),
    outlook: |mount| Outlook::Field { width_deg: mount.settings::<Light>().field_deg },
    words: |reading| format!("{} counts", reading.0),
    ..SensorKind::new("Light", read)
};

/// All that a flat face can see.
const OPEN_FIELD_DEG: f32 = 180.0;

table! {
    pub struct Light {
        /// How wide its view is. Blinkers hide the lamps outside it, and some of the room's light.
        field_deg: f32 = OPEN_FIELD_DEG, "°" in 1.0..=OPEN_FIELD_DEG;
        /// A fault of this one alone: more light reads lower.
        inverted: bool = false;
        /// A fault of this one alone: no light reaches it.
        covered: bool = false;
    }
}

/// Where a MERWOL has its own.
pub fn one(hardware: &Hardware) -> Vec<Mount> {
    vec![Mount::new("eye", &KIND, hardware.sensor.heading_deg)]
}

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    let (Light { field_deg, inverted, covered }, common) = (mount.settings(), &probe.hardware.sensor);
    let light = probe.light();
    let meter = light.meter(probe.pose, mount.place_m(probe.hardware).extend(common.height), mount.facing);
    let lux = if field_deg < OPEN_FIELD_DEG { light.lux_within(meter, field_deg) } else { light.lux(meter) };
    let resistor =
        LightSensor { inverted: inverted || common.inverted, covered: covered || common.covered, ..common.clone() };
    ldr::reading(&resistor, lux, probe.noise)
}
