//! The scene's VSLA learners, which robots and paddles share.
//!
//! Systems raise events in the [`EventQueue`]. In each round, `answer` takes one, other systems act on what it left in
//! [`Answered`], and they may raise more. Rounds repeat within the tick until no event is left.

mod answer;
mod curve;
mod events;
mod link;
pub mod remote;
mod shared;

use bevy::prelude::*;
pub use curve::Curve;
pub use events::Reason;
pub(crate) use events::{Answer, Answered, EventQueue, Happening, LearnerEvent};
pub use link::LearnerLink;
pub(crate) use link::drop_stale_choices;
pub use shared::SharedLearner;
pub(crate) use shared::{Carried, SharedLearners};

use crate::tick::{Phase, Round, Timetable};

/// Gives the finished schedule of a tick, so call it once all other parts have added their systems.
pub(crate) fn close_the_loop(world: &mut World, Timetable { mut tick, mut round }: Timetable) -> Schedule {
    world.init_resource::<SharedLearners>();
    world.init_resource::<EventQueue>();
    world.init_resource::<Answered>();
    round.add_systems(answer::answer.in_set(Round::Answer));
    let run_rounds = move |world: &mut World| {
        while !world.resource::<EventQueue>().is_empty() {
            round.run(world);
        }
    };
    tick.add_systems(run_rounds.in_set(Phase::Learn));
    tick
}
