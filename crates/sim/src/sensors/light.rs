//! A light-dependent resistor, read in ADC counts from 0 to 1023. [`ldr`] has its equation.

use photovore_brain::Reading;

use super::{Mount, Probe, SensorKind};
use crate::{light::ldr, scene::Hardware};

pub static KIND: SensorKind = SensorKind { name: "Light", read };

/// Where a MERWOL has its own.
pub fn one(hardware: &Hardware) -> Vec<Mount> {
    vec![Mount::new("eye", &KIND, hardware.sensor.heading_deg)]
}

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    let (light, resistor) = (probe.light(), &probe.hardware.sensor);
    let lux = light.lux(light.meter(probe.pose, resistor, mount.facing));
    ldr::reading(resistor, lux, probe.noise)
}
