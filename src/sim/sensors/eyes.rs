//! Light-dependent resistors. `light::ldr` has their equation.

use photovore_brain::Reading;

use super::{Pace, Probe, Sensor};
use crate::sim::light::ldr;

pub static ONE: Sensor = Sensor { pace: Pace::EachInteraction, reads_light: true, read: |probe| [read(probe, 0); 2] };

/// Splayed to the left and the right.
pub static TWO: Sensor =
    Sensor { pace: Pace::EachInteraction, reads_light: true, read: |probe| [read(probe, 1), read(probe, 2)] };

fn read(probe: &mut Probe, which: usize) -> Reading {
    let light = &**probe.light;
    let lux = light.lux(light.sensor(probe.pose, probe.build, which));
    ldr::reading(&probe.build.design.hardware.sensor, lux, probe.noise)
}
