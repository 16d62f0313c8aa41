//! What is noted as a run goes: arrivals, trails, the floor covered, and statistics of each group and of the swarm.

mod arrival;
mod chains;
mod coverage;
mod export;
mod logs;
mod neighbours;
mod quantity;
mod statistics;
mod swarm;
mod trail;
mod zones;

pub use arrival::ARRIVAL_M;
pub(crate) use arrival::Arrival;
use bevy::prelude::*;

use crate::tick::{Clock, ForBodies, Phase, Timetable};

pub(crate) use coverage::Coverage;
pub use logs::LogMeans;
pub use quantity::Quantity;
pub use statistics::{Sample, Series, Statistics};
pub use swarm::{Measure, Measures, Unit};
pub(crate) use trail::Trail;
pub use trail::{TRAIL_TICKS, trail_length};
pub use zones::HeadCounts;

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<Statistics>();
    world.init_resource::<Coverage>();
    timetable.tick.add_systems(coverage::note.in_set(Phase::Drive).in_set(ForBodies));
    // Samples are whole seconds apart, so each falls on a trail's tick.
    let is_trail_tick = |clock: Res<Clock>| (clock.tick + 1).is_multiple_of(TRAIL_TICKS);
    let now_and_then =
        (trail::extend, statistics::sample_swarm, statistics::sample_groups).chain().run_if(is_trail_tick);
    timetable.tick.add_systems((arrival::note, now_and_then).chain().in_set(Phase::Measure).in_set(ForBodies));
}
