//! Wheels push on the floor as hard as friction lets them.

use bevy::prelude::*;
use bevy_rapier2d::rapier::prelude::RigidBody;

use super::{Pose, Shape, Wheels};
use crate::{
    scene::{Hardware, Puck},
    tick::TICK_S,
};

const GRAVITY_M_S2: f32 = 9.81;

/// How a body meets the floor: at two wheels, each with half its weight. A puck has two that never turn.
#[derive(Component, Clone, Copy)]
pub(crate) struct Traction {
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
