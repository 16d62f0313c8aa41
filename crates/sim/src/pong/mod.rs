//! Pong. The ball and the paddles are entities, `referee` has the rules, and `systems` plays them in each tick.

pub mod court;
mod entities;
mod game;
mod lineup;
mod pieces;
mod referee;
mod scripted;
mod systems;
pub mod vocabulary;

use bevy::prelude::*;
pub use entities::PongRef;
pub(crate) use entities::aim_persons_paddle;
pub use game::Game;
pub(crate) use lineup::{Lineup, check_learners_fit};
pub use pieces::{Ball, Paddle, Stats};
pub use referee::{CourtEvent, Referee};
pub use scripted::Scripted;

use crate::tick::{Phase, Round, Timetable};

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    world.init_resource::<systems::Unseen>();
    // A Pong scene has no robots, so the order of their systems and these never matters.
    let serve = (systems::begin_tick, systems::fly_ball).chain().in_set(Phase::Decide);
    timetable.tick.add_systems(serve.run_if(resource_exists::<Referee>).ambiguous_with(Phase::Decide));
    let act = (systems::aim_scripted, systems::obey).chain().in_set(Round::Act);
    let fly_on = systems::fly_ball.in_set(Round::Raise).ambiguous_with(Round::Raise);
    timetable.round.add_systems((act, fly_on).run_if(resource_exists::<Referee>));
}
