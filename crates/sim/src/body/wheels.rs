//! From pulses to the speed of the wheels.

use bevy::prelude::*;
use photovore_brain::Pulses;

use crate::{
    scene::{Hardware, ServoMotor},
    tick::TICK_S,
};

/// The voltage at which a servo turns at its stated speed.
const NOMINAL_V: f32 = 3.7;

/// The left wheel, then the right.
#[derive(Component, Clone, Copy, Default)]
pub struct Wheels {
    /// At the rim, forward.
    pub speed_m_s: [f32; 2],
    pub(crate) rolled_m: [f32; 2],
}

impl Wheels {
    /// The servos are back to back, so a long pulse drives the left wheel forward and the right one backward.
    /// With no pulses, they stand still.
    pub(crate) fn obey(&mut self, pulses: Option<Pulses>, hardware: &Hardware) {
        let Some(pulses) = pulses else {
            self.speed_m_s = [0.0; 2];
            return;
        };
        let (left_us, right_us) = match hardware.swapped_leads {
            true => (pulses.right_us, pulses.left_us),
            false => (pulses.left_us, pulses.right_us),
        };
        let m_s_per_rpm = m_s_per_rpm(hardware);
        self.speed_m_s = [
            shaft_rpm(&hardware.left_servo, left_us) * m_s_per_rpm,
            -shaft_rpm(&hardware.right_servo, right_us) * m_s_per_rpm,
        ];
    }

    /// From 0 at rest to 1 with both at top speed.
    pub(crate) fn effort(&self, hardware: &Hardware) -> f32 {
        let share = |speed_m_s: f32, servo: &ServoMotor| match servo.rpm * m_s_per_rpm(hardware) {
            0.0 => 0.0,
            top_m_s => (speed_m_s.abs() / top_m_s).min(1.0),
        };
        (share(self.speed_m_s[0], &hardware.left_servo) + share(self.speed_m_s[1], &hardware.right_servo)) / 2.0
    }
}

fn m_s_per_rpm(hardware: &Hardware) -> f32 {
    let supply = if hardware.is_dead() { 0.0 } else { hardware.battery_v / NOMINAL_V };
    supply * std::f32::consts::PI * hardware.wheel_diameter / 60.0
}

/// `rpm × clamp((pulse − neutral) / full_speed, −1, 1)`, and zero inside the dead zone.
fn shaft_rpm(servo: &ServoMotor, pulse_us: u16) -> f32 {
    let offset_us = f32::from(pulse_us) - servo.neutral_us;
    let share =
        if offset_us.abs() <= servo.dead_zone_us { 0.0 } else { (offset_us / servo.full_speed_us).clamp(-1.0, 1.0) };
    servo.rpm * if servo.reversed { -share } else { share }
}

pub(super) fn turn(mut all: Query<&mut Wheels>) {
    for mut wheels in &mut all {
        let Wheels { speed_m_s, rolled_m } = &mut *wheels;
        *rolled_m = [0, 1].map(|side| rolled_m[side] + speed_m_s[side] * TICK_S);
    }
}
