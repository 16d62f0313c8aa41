//! From lux to ADC counts: the light-dependent resistor, the divider and the converter.

use photovore_brain::Reading;
use rand::Rng;

use crate::scene::{Generator, LightSensor};

/// `1023 × R_divider / (R_divider + R)`, where `R = min(R_dark, R_10 × (lux / 10)^−γ)`. No noise, no rounding.
pub fn counts(sensor: &LightSensor, lux: f32) -> f32 {
    let ohm = (sensor.ohm_at_10_lux * libm::powf(lux / 10.0, -sensor.gamma)).min(sensor.dark_ohm);
    f32::from(Reading::MAX.0) * sensor.divider_ohm / (sensor.divider_ohm + ohm)
}

/// One noisy conversion of a voltage worth `counts`.
pub fn convert(sensor: &LightSensor, counts: f32, noise: &mut Generator) -> u16 {
    // The sum of four uniform bytes is near enough to normal, and the same on every platform.
    const MEAN: f32 = 510.0;
    const DEVIATION: f32 = 147.8;
    let sum: u16 = noise.next_u32().to_le_bytes().into_iter().map(u16::from).sum();
    let noisy = counts + sensor.noise_counts * (f32::from(sum) - MEAN) / DEVIATION;
    ((noisy + 0.5) as u16).min(Reading::MAX.0)
}

pub fn reading(sensor: &LightSensor, lux: f32, noise: &mut Generator) -> Reading {
    let counts = counts(sensor, lux);
    Reading::averaged(|| convert(sensor, counts, noise))
}
