//! From lux to ADC counts: the light-dependent resistor, the divider and the converter.

use photovore_brain::Reading;

use crate::scene::{Generator, LightSensor, deviation};

/// `1023 × R_divider / (R_divider + R)`, where `R = min(R_dark, R_10 × (lux / 10)^−γ)`. No noise, no rounding.
///
/// A covered sensor is at `R_dark`, and an inverted one reads 1023 less that.
pub fn counts(sensor: &LightSensor, lux: f32) -> f32 {
    let lit_ohm = (sensor.ohm_at_10_lux * libm::powf(lux / 10.0, -sensor.gamma)).min(sensor.dark_ohm);
    let ohm = if sensor.covered { sensor.dark_ohm } else { lit_ohm };
    let to_ground_ohm = if sensor.inverted { ohm } else { sensor.divider_ohm };
    f32::from(Reading::MAX.0) * to_ground_ohm / (sensor.divider_ohm + ohm)
}

/// One noisy conversion of a voltage worth `counts`.
pub fn convert(sensor: &LightSensor, counts: f32, noise: &mut Generator) -> u16 {
    let noisy = counts + deviation(sensor.noise_counts, noise);
    ((noisy + 0.5) as u16).min(Reading::MAX.0)
}

pub fn reading(sensor: &LightSensor, lux: f32, noise: &mut Generator) -> Reading {
    let counts = counts(sensor, lux);
    Reading::averaged(|| convert(sensor, counts, noise))
}
