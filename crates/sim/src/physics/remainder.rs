//! A position is exact to only 15 µm at 150 m from the origin, and a slow robot goes less far than that in a step.
//! So what rounding takes from a free body's travel is saved, and given back in later steps.

use bevy::prelude::*;
use bevy_rapier2d::rapier::prelude::{IntegrationParameters, RigidBody};

#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Remainder {
    /// The only part that outlasts a step.
    pub owed_m: Vec2,
    start: Vec2,
    velocity: Vec2,
}

impl Remainder {
    pub(super) fn before_step(&mut self, body: &RigidBody) {
        (self.start, self.velocity) = (body.translation(), body.linvel());
    }

    pub(super) fn after_step(&mut self, body: &mut RigidBody, step: &IntegrationParameters) {
        let travel_m = self.velocity * step.dt;
        let lost_m = travel_m - (body.translation() - self.start);
        let rounding_m = (self.start.abs() + travel_m.abs()) * f32::EPSILON * step.num_solver_iterations as f32;
        let moved_freely = body.linvel() == self.velocity && lost_m.abs().cmple(rounding_m).all();
        if !moved_freely {
            self.owed_m = Vec2::ZERO;
            return;
        }
        let due_m = travel_m + self.owed_m;
        let end = self.start + due_m;
        self.owed_m = due_m - (end - self.start);
        // Its collider follows at the end of the next step.
        body.set_translation(end, false);
    }
}
