//! A look at all bodies before a step, to find how long that step may be.

use bevy_rapier2d::rapier::prelude::{ColliderSet, NarrowPhase, RigidBody};

use super::solver::{CONTACT_REACH_M, SEPARATION_M_S};
use crate::{
    body::{Shape, Wheels},
    tick::TICK_S,
};

/// In one step, nothing goes further than this share of the thinnest body's inner radius.
const STRIDE_SHARE: f32 = 0.2;

pub(super) struct Survey {
    /// Of any point of any body, or of any wheel's rim.
    top_speed_m_s: f32,
    thinnest_m: f32,
    masses: Masses,
    /// Whether something may hit before it has a contact.
    pub any_is_fast: bool,
}

impl Default for Survey {
    fn default() -> Self {
        Self { top_speed_m_s: 0.0, thinnest_m: f32::INFINITY, masses: Masses::NONE, any_is_fast: false }
    }
}

impl Survey {
    pub fn add(&mut self, body: &RigidBody, shape: Shape, wheels: &Wheels) {
        let rim_m_s = wheels.speed_m_s[0].abs().max(wheels.speed_m_s[1].abs());
        let outline_m_s = body.linvel().length() + body.angvel().abs() * shape.outer_radius_m();
        self.top_speed_m_s = self.top_speed_m_s.max(rim_m_s).max(outline_m_s);
        self.thinnest_m = self.thinnest_m.min(shape.inner_radius_m());
        self.masses.add(shape.mass_kg());
        self.any_is_fast |=
            rim_m_s > CONTACT_REACH_M / TICK_S || body.linvel().length_squared() > SEPARATION_M_S * SEPARATION_M_S;
    }

    /// How many steps a whole tick would need at this pace. Under 1 for most worlds.
    ///
    /// A pass takes only as much momentum from a heavy body as the light one in its way can hold. So it sinks into a
    /// trapped one by `speed × step × √(ratio of masses / passes)`, as if it were faster by that root.
    pub fn steps_needed(&self, passes: u8, narrow_phase: &NarrowPhase, colliders: &ColliderSet) -> f32 {
        let stride_m = (STRIDE_SHARE * self.thinnest_m).max(CONTACT_REACH_M / 2.0);
        let steps_for = |masses: Masses| {
            let sinking = (masses.ratio() / f32::from(passes)).sqrt().max(1.0);
            self.top_speed_m_s * TICK_S * sinking / stride_m
        };
        let at_worst = steps_for(self.masses);
        if at_worst <= 1.0 {
            return at_worst;
        }
        steps_for(Masses::of_neighbours(narrow_phase, colliders))
    }
}

#[derive(Clone, Copy)]
struct Masses {
    lightest_kg: f32,
    heaviest_kg: f32,
}

impl Masses {
    const NONE: Self = Self { lightest_kg: f32::INFINITY, heaviest_kg: 0.0 };

    /// Of the bodies that touch another body, or soon may.
    fn of_neighbours(narrow_phase: &NarrowPhase, colliders: &ColliderSet) -> Self {
        let mut masses = Self::NONE;
        for pair in narrow_phase.contact_pairs() {
            // A pair outlives a removed collider until the next step, and a wall has no body.
            let mass_kg = |collider| colliders.get(collider).filter(|it| it.parent().is_some()).map(|it| it.mass());
            if let (Some(first_kg), Some(second_kg)) = (mass_kg(pair.collider1), mass_kg(pair.collider2)) {
                masses.add(first_kg);
                masses.add(second_kg);
            }
        }
        masses
    }

    fn add(&mut self, mass_kg: f32) {
        self.lightest_kg = self.lightest_kg.min(mass_kg);
        self.heaviest_kg = self.heaviest_kg.max(mass_kg);
    }

    fn ratio(self) -> f32 {
        self.heaviest_kg / self.lightest_kg
    }
}
