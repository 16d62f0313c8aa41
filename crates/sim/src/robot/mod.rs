//! A robot is a body, a list of sensors and a brain. `decide` lets each brain that is due read the one and drive the
//! other.

mod battery;
mod build;
mod decide;
mod parts;

use bevy::prelude::*;

use crate::{
    brains::Scratch,
    registry::Registry,
    tick::{ForBodies, Phase, Round, Timetable},
};

pub(crate) use battery::Charge;
pub use build::Build;
pub(crate) use parts::{CarriedLampLevel, Intentions, Mind, NextDecision, Senses, SharedBuild, Steering};

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Scratch>();
    world.init_resource::<decide::Due>();
    let has_due = |due: Res<decide::Due>| !due.is_empty();
    world.init_resource::<battery::AnyBattery>();
    let batteries = battery::charge_and_drain.run_if(|any: Res<battery::AnyBattery>| any.0);
    let first = (batteries, decide::find_due, decide::decide.run_if(has_due)).chain().in_set(Phase::Decide);
    timetable.tick.add_systems(first.in_set(ForBodies));
    let after_an_answer = (decide::obey.in_set(Round::Act), decide::decide.run_if(has_due).in_set(Round::Raise));
    timetable.round.add_systems(after_an_answer.in_set(ForBodies));
}

/// Call when the scene or its robots may have changed.
pub(crate) fn prepare(world: &mut World) {
    let any_battery = world.query::<&SharedBuild>().iter(world).any(|build| build.design.battery.is_some());
    world.insert_resource(battery::AnyBattery(any_battery));
    for kind in Vec::from_iter(world.resource::<Registry>().brains()) {
        if let Some(prepare) = kind.prepare {
            let robots = world.query::<&SharedBuild>().iter(world).filter(|build| build.kind.is(kind)).count();
            prepare(&mut world.resource_mut::<Scratch>(), robots);
        }
    }
}
