//! What robots and pucks both are: a shape on the floor, which wheels and contacts move.

mod pose;
mod shape;
mod traction;
mod wheels;

use bevy::prelude::*;
use bevy_rapier2d::rapier::prelude::RigidBodyHandle;

use crate::{
    scene::Origin,
    tick::{ForBodies, Phase, Timetable},
};

pub use pose::{Pose, direction};
pub(crate) use shape::Shape;
pub(crate) use traction::Traction;
pub use wheels::Wheels;

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Roster>();
    let has_bodies = |roster: Res<Roster>| roster.bodies().next().is_some();
    timetable.tick.configure_sets(ForBodies.run_if(has_bodies));
    timetable.round.configure_sets(ForBodies.run_if(has_bodies));
    timetable.tick.add_systems(wheels::turn.in_set(Phase::Drive).in_set(ForBodies));
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Identity {
    /// Never changes, and is never used again in the same run.
    pub id: u32,
    pub origin: Origin,
}

#[derive(Component, Clone, Copy)]
pub(crate) struct Body(pub RigidBodyHandle);

/// Robots and pucks in the order in which they were made, which unlike a query's order is the same in every run.
#[derive(Resource, Default)]
pub struct Roster {
    pub robots: Vec<Entity>,
    pub pucks: Vec<Entity>,
    pub(crate) next_id: u32,
}

impl Roster {
    pub fn bodies(&self) -> impl Iterator<Item = Entity> {
        self.robots.iter().chain(&self.pucks).copied()
    }
}
