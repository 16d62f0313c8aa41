//! Time in the world, and the order in which a tick's systems run.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// One servo frame.
pub const TICK_MS: u64 = photovore_brain::FRAME_US as u64 / 1000;
pub const TICK_S: f32 = TICK_MS as f32 / 1000.0;
pub const TICKS_PER_SECOND: u64 = 1000 / TICK_MS;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

pub fn ticks(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND as f64).round() as u64
}

/// Ticks finished so far.
#[derive(Resource, Clone, Copy, Default)]
pub struct Clock {
    pub tick: u64,
}

/// The parts of a tick, in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Brains read their sensors and set their wheels, and Pong's ball flies. Both may raise events for a learner.
    Decide,
    /// Rounds of answering, acting and raising, until no event is left.
    Learn,
    /// The wheels turn.
    Drive,
    /// The bodies move, and get their new poses.
    Physics,
    Measure,
}

impl Phase {
    pub(crate) const ALL: [Self; 5] = [Self::Decide, Self::Learn, Self::Drive, Self::Physics, Self::Measure];
}

/// The systems that a world with no robots or pucks, such as Pong's, can skip.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ForBodies;

/// The parts of one round of [`Phase::Learn`], in their order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Round {
    Answer,
    Act,
    Raise,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Label {
    Tick,
    Round,
}

/// What each part's `plugin` adds its systems to.
pub(crate) struct Timetable {
    pub tick: Schedule,
    pub round: Schedule,
}

impl Default for Timetable {
    fn default() -> Self {
        let (mut tick, mut round) = (strict_schedule(Label::Tick), strict_schedule(Label::Round));
        tick.configure_sets((Phase::Decide, Phase::Learn, Phase::Drive, Phase::Physics, Phase::Measure).chain());
        round.configure_sets((Round::Answer, Round::Act, Round::Raise).chain());
        Self { tick, round }
    }
}

/// Two systems whose order could matter, and is not given, are an error.
fn strict_schedule(label: Label) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule
        .set_executor(SingleThreadedExecutor::default())
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    schedule
}
