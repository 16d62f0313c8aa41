//! From pulses to motion: servos turn wheels, and wheels push on the floor as hard as friction lets them.

use bevy::prelude::*;
use bevy_rapier2d::rapier::{
    math::{Pose as RapierPose, Rotation},
    prelude::{RigidBody, RigidBodyHandle},
};
use photovore_brain::Pulses;

use super::{Phase, TICK_S, physics::Shape};
use crate::scene::{Hardware, Origin, Puck, ServoMotor};

const GRAVITY_M_S2: f32 = 9.81;
/// The voltage at which a servo turns at its stated speed.
const NOMINAL_V: f32 = 3.7;

pub(super) fn plugin(_: &mut World, tick: &mut Schedule) {
    tick.add_systems(turn_wheels.in_set(Phase::Drive));
}

#[derive(Component, Clone, Copy, Debug)]
pub(super) struct Identity {
    /// Never changes, and is never used again in the same run.
    pub id: u32,
    pub origin: Origin,
}

#[derive(Component, Clone, Copy)]
pub(super) struct Body(pub RigidBodyHandle);

/// Where a body was at the end of the last tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
}

impl Pose {
    pub fn new(at: Vec2, heading_rad: f32) -> Self {
        Self { at, facing: direction(heading_rad) }
    }

    /// From 0 up to 360.
    pub fn heading_deg(&self) -> f32 {
        let degrees = libm::atan2(self.facing.y.into(), self.facing.x.into()).to_degrees();
        ((degrees * 1e4).round() / 1e4 + 360.0).rem_euclid(360.0) as f32
    }
}

/// A unit vector, the same to the last bit on every platform.
pub fn direction(angle_rad: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle_rad);
    Vec2::new(cos, sin)
}

impl From<Pose> for RapierPose {
    fn from(pose: Pose) -> Self {
        Self::from_parts(pose.at, Rotation::from_cos_sin_unchecked(pose.facing.x, pose.facing.y))
    }
}

impl From<&RapierPose> for Pose {
    fn from(pose: &RapierPose) -> Self {
        Self { at: pose.translation, facing: Vec2::new(pose.rotation.re, pose.rotation.im) }
    }
}

/// The left wheel, then the right.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Wheels {
    /// At the rim, forward.
    pub speed_m_s: [f32; 2],
    pub rolled_m: [f32; 2],
}

impl Wheels {
    /// The servos are back to back, so a long pulse drives the left wheel forward and the right one backward.
    pub fn obey(&mut self, pulses: Pulses, hardware: &Hardware) {
        let supply = if hardware.is_dead() { 0.0 } else { hardware.battery_v / NOMINAL_V };
        let m_s_per_rpm = supply * std::f32::consts::PI * hardware.wheel_diameter / 60.0;
        self.speed_m_s = [
            shaft_rpm(&hardware.left_servo, pulses.left_us) * m_s_per_rpm,
            -shaft_rpm(&hardware.right_servo, pulses.right_us) * m_s_per_rpm,
        ];
    }
}

/// `rpm × clamp((pulse − neutral) / full_speed, −1, 1)`, and zero inside the dead zone.
fn shaft_rpm(servo: &ServoMotor, pulse_us: u16) -> f32 {
    let offset_us = f32::from(pulse_us) - servo.neutral_us;
    let share =
        if offset_us.abs() <= servo.dead_zone_us { 0.0 } else { (offset_us / servo.full_speed_us).clamp(-1.0, 1.0) };
    servo.rpm * if servo.reversed { -share } else { share }
}

/// How a body meets the floor: at two wheels, each with half its weight. A puck has two that never turn.
#[derive(Component, Clone, Copy)]
pub(super) struct Traction {
    half_track_m: f32,
    axle_behind_m: f32,
    gyration_m2: f32,
    /// The most that one wheel can change the body's velocity in a tick.
    grip_m_s: f32,
}

impl From<&Hardware> for Traction {
    fn from(hardware: &Hardware) -> Self {
        Self::new(hardware.into(), hardware.track / 2.0, hardware.axle_behind, hardware.traction)
    }
}

impl From<&Puck> for Traction {
    fn from(puck: &Puck) -> Self {
        // A disc's friction acts, on average, at two thirds of its radius.
        Self::new(puck.into(), puck.radius * 2.0 / 3.0, 0.0, puck.friction)
    }
}

impl Traction {
    fn new(shape: Shape, half_track_m: f32, axle_behind_m: f32, friction: f32) -> Self {
        Self {
            half_track_m,
            axle_behind_m,
            gyration_m2: shape.gyration_m2(),
            grip_m_s: friction * GRAVITY_M_S2 * TICK_S / 2.0,
        }
    }

    /// Pushes a body for this share of a tick.
    pub fn drive(&self, body: &mut RigidBody, wheels: &Wheels, share: f32) {
        let (facing, velocity, spin) = (Pose::from(body.position()).facing, body.linvel(), body.angvel());
        let own_velocity = Vec2::new(facing.dot(velocity), facing.perp_dot(velocity));
        let (push, twist) = self.push(own_velocity, spin, wheels.speed_m_s, self.grip_m_s * share);
        body.set_linvel(velocity + facing.rotate(push), false);
        body.set_angvel(spin + twist, false);
    }

    /// Finds the pushes that would leave neither wheel slipping, cuts each to its grip, and gives the change in
    /// velocity and spin. Vectors are in the body's frame, and pushes are per kilogram.
    fn push(&self, velocity: Vec2, spin: f32, [left_m_s, right_m_s]: [f32; 2], grip_m_s: f32) -> (Vec2, f32) {
        let rolling_spin = (right_m_s - left_m_s) / (2.0 * self.half_track_m);
        let rolling = Vec2::new((left_m_s + right_m_s) / 2.0, rolling_spin * self.axle_behind_m);
        let (wanted, wanted_spin) = (rolling - velocity, rolling_spin - spin);
        let couple = (wanted_spin * self.gyration_m2 + wanted.y * self.axle_behind_m) / self.half_track_m;
        let [left, right] = [-couple, couple].map(|couple| Vec2::new(wanted.x + couple, wanted.y) / 2.0);
        if left.length_squared().max(right.length_squared()) <= grip_m_s * grip_m_s {
            return (wanted, wanted_spin);
        }
        let [left, right] = [left, right].map(|push| push.clamp_length_max(grip_m_s));
        let torque = (right.x - left.x) * self.half_track_m - (left.y + right.y) * self.axle_behind_m;
        (left + right, torque / self.gyration_m2)
    }
}

fn turn_wheels(mut all: Query<&mut Wheels>) {
    for mut wheels in &mut all {
        let Wheels { speed_m_s, rolled_m } = &mut *wheels;
        *rolled_m = [0, 1].map(|side| rolled_m[side] + speed_m_s[side] * TICK_S);
    }
}
