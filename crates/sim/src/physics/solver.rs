//! How hard the physics works. `docs/physics.md` gives the reasons for each setting.

use bevy::prelude::*;
use bevy_rapier2d::rapier::prelude::{IntegrationParameters, SpringCoefficients};
use serde::{Deserialize, Serialize};

use crate::{scene::Problem, tick::TICK_S};

/// Rapier's broad phase looks at a body again when it has moved 4% of this: 8 mm.
const LENGTH_UNIT_M: f32 = 0.2;
/// Things this near each other have a contact, which stops them before they overlap.
pub(super) const CONTACT_REACH_M: f32 = 0.003;
/// How fast overlapping bodies are moved apart.
pub(super) const SEPARATION_M_S: f32 = 0.3;
const CONTACT_SPRING_HZ: f32 = 100.0;
const WALL_SPRING_HZ: f32 = 200.0;
const SPRING_DAMPING_RATIO: f32 = 10.0;

/// A scene always gets the default. A saved run holds every field, so it plays the same when a default changes.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solver {
    /// A contact keeps its normal and arms until its bodies have shifted this far. That glues them together.
    pub contact_reuse_m: f32,
    /// Rapier's own, within each step. They share the step's contacts.
    pub substeps: u8,
    /// How often each substep goes over the contacts.
    pub passes: u8,
    /// The same, in a world with only a few bodies, all of one mass.
    pub passes_for_few: u8,
    /// Multiplies the contact springs' frequency and damping alike, so they yield less and push out as fast.
    pub hardness: f32,
    /// The most steps that a tick is cut into. A power of two.
    pub most_steps: u16,
    /// Whether travel that is too small for a position's precision is saved up for later steps.
    pub saves_remainders: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            contact_reuse_m: 0.0,
            substeps: 2,
            passes: 2,
            passes_for_few: 2,
            hardness: 100.0,
            most_steps: 1024,
            saves_remainders: true,
        }
    }
}

impl Solver {
    pub(crate) fn validate(&self) -> Result<(), Problem> {
        let checks = [
            ("contact_reuse_m", (0.0..=0.01).contains(&self.contact_reuse_m), "from 0 to 0.01 m"),
            ("substeps", (1..=16).contains(&self.substeps), "from 1 to 16"),
            ("passes", (1..=64).contains(&self.passes), "from 1 to 64"),
            ("passes_for_few", (1..=64).contains(&self.passes_for_few), "from 1 to 64"),
            ("hardness", (1.0..=1000.0).contains(&self.hardness), "from 1 to 1000"),
            ("most_steps", self.most_steps.is_power_of_two() && self.most_steps <= 1024, "a power of two up to 1024"),
        ];
        match checks.into_iter().find(|(_, holds, _)| !holds) {
            Some((field, _, allowed)) => Err(Problem::new(format!("must be {allowed}")).within(field)),
            None => Ok(()),
        }
    }

    /// What holds for every step.
    pub(super) fn parameters(&self) -> IntegrationParameters {
        let spring = |hz: f32| SpringCoefficients::new(hz * self.hardness, SPRING_DAMPING_RATIO * self.hardness);
        IntegrationParameters {
            dt: TICK_S,
            num_solver_iterations: self.substeps.into(),
            contact_softness: spring(CONTACT_SPRING_HZ),
            static_contact_softness: spring(WALL_SPRING_HZ),
            length_unit: LENGTH_UNIT_M,
            normalized_prediction_distance: CONTACT_REACH_M / LENGTH_UNIT_M,
            // Zero switches it off.
            normalized_contact_recycle_distance: self.contact_reuse_m / LENGTH_UNIT_M,
            normalized_max_corrective_velocity: SEPARATION_M_S / LENGTH_UNIT_M,
            ..default()
        }
    }
}
