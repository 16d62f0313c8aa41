//! What is noted at the end of a tick: arrivals, trails, and each group's statistics.

mod arrival;
mod statistics;
mod trail;

pub use arrival::ARRIVAL_M;
pub(crate) use arrival::Arrival;
use bevy::prelude::*;

use crate::tick::{Clock, ForBodies, Phase, Timetable};

pub use statistics::{Sample, Series, Statistics};
pub(crate) use trail::Trail;
pub use trail::{TRAIL_TICKS, trail_length};

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Statistics>();
    // Samples are whole seconds apart, so each falls on a trail's tick.
    let is_trail_tick = |clock: Res<Clock>| (clock.tick + 1).is_multiple_of(TRAIL_TICKS);
    let now_and_then = (trail::extend, statistics::sample).run_if(is_trail_tick);
    timetable.tick.add_systems((arrival::note, now_and_then).chain().in_set(Phase::Measure).in_set(ForBodies));
}
