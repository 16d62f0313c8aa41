//! All the components of a body and of a robot. Whatever is listed here is spawned, and goes into snapshots.

use bevy::prelude::*;

use crate::{
    body::{Body, Identity, Pose, Shape, Traction, Wheels},
    measure::{Arrival, Trail},
    physics::Remainder,
    robot::{CarriedLampLevel, Charge, Intentions, Mind, NextDecision, Senses, SharedBuild, Steering},
};

/// Declares a bundle that can be copied back out of an entity.
macro_rules! parts {
    ($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Bundle, Clone)]
        pub(super) struct $name {
            $(pub $field: $type,)*
        }

        impl $name {
            pub fn copied_from(entity: EntityRef) -> Self {
                Self { $($field: entity.components::<&$type>().clone(),)* }
            }
        }
    };
}

parts! {
    /// What robots and pucks both have.
    BodyParts {
        identity: Identity,
        body: Body,
        pose: Pose,
        shape: Shape,
        traction: Traction,
        wheels: Wheels,
        remainder: Remainder,
    }
}

parts! {
    /// What a robot has besides. One with a learner also has a `LearnerLink`.
    RobotParts {
        build: SharedBuild,
        mind: Mind,
        next_decision: NextDecision,
        senses: Senses,
        lamp_level: CarriedLampLevel,
        charge: Charge,
        steering: Steering,
        intentions: Intentions,
        arrival: Arrival,
        trail: Trail,
    }
}
