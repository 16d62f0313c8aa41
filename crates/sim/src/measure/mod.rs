//! What is noted at the end of a tick: arrivals, trails, and each group's statistics.

mod arrival;
mod statistics;
mod trail;

pub use arrival::ARRIVAL_M;
pub(crate) use arrival::Arrival;
use bevy::prelude::*;
pub use statistics::{Sample, Series, Statistics};
pub(crate) use trail::Trail;
pub use trail::{TRAIL_TICKS, trail_length};

use crate::tick::{Phase, Timetable};

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Statistics>();
    timetable.tick.add_systems((arrival::note, trail::extend, statistics::sample).chain().in_set(Phase::Measure));
}
