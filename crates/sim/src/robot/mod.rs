//! A robot is a body, a list of sensors and a brain. `decide` lets each brain that is due read the one and drive the
//! other.

mod build;
mod decide;
mod parts;

use bevy::prelude::*;

use crate::{
    brains::Scratch,
    registry::Registry,
    tick::{ForBodies, Phase, Round, Timetable},
};

pub use build::Build;
pub(crate) use parts::{CarriedLampLevel, Intentions, Mind, NextDecision, Senses, SharedBuild};

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Scratch>();
    world.init_resource::<decide::Due>();
    let has_due = |due: Res<decide::Due>| !due.is_empty();
    let first = (decide::find_due, decide::decide.run_if(has_due)).chain().in_set(Phase::Decide);
    timetable.tick.add_systems(first.in_set(ForBodies));
    let after_an_answer = (decide::obey.in_set(Round::Act), decide::decide.run_if(has_due).in_set(Round::Raise));
    timetable.round.add_systems(after_an_answer.in_set(ForBodies));
}

/// Call when the scene or its robots may have changed.
pub(crate) fn prepare_brains(world: &mut World) {
    for kind in Vec::from_iter(world.resource::<Registry>().brains()) {
        if let Some(prepare) = kind.prepare {
            let robots = world.query::<&SharedBuild>().iter(world).filter(|build| build.kind.is(kind)).count();
            prepare(&mut world.resource_mut::<Scratch>(), robots);
        }
    }
}
