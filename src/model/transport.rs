//! How many ticks to run in a frame. Nothing else about time reaches the world, so speed never changes a result.

use std::time::Duration;

use bevy::platform::time::Instant;
use photovore_sim::{Goal, Playback, TICKS_PER_SECOND};

use super::Servers;

/// Simulated seconds for each real one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Speed(pub f64);

impl Speed {
    pub const REAL: Self = Self(1.0);
    pub const FASTEST: Self = Self(f64::INFINITY);
    pub const STEPS: [Self; 10] = [
        Self(0.1),
        Self(0.25),
        Self(0.5),
        Self::REAL,
        Self(2.0),
        Self(5.0),
        Self(10.0),
        Self(30.0),
        Self(100.0),
        Self::FASTEST,
    ];

    pub fn label(self) -> String {
        if self == Self::FASTEST { "Fastest".into() } else { format!("{}×", self.0) }
    }

    pub fn faster(self) -> Self {
        Self::STEPS.into_iter().find(|step| *step > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::STEPS.into_iter().rfind(|step| *step < self).unwrap_or(self)
    }
}

pub struct Transport {
    pub is_playing: bool,
    pub speed: Speed,
    /// Somewhere to get to as fast as possible, over as many frames as it takes.
    pub goal: Option<Goal>,
    /// The speed that the last few frames reached.
    pub measured: f64,
    owed_ticks: f64,
}

impl Transport {
    pub(super) fn new(is_playing: bool) -> Self {
        Self { is_playing, speed: Speed::REAL, goal: None, measured: 1.0, owed_ticks: 0.0 }
    }

    pub(super) fn play(&mut self, playback: &mut Playback, servers: &mut Servers, elapsed: Duration, budget: Duration) {
        let started = Instant::now();
        let mut step_in_time = |playback: &mut Playback| try_step(playback, servers) && started.elapsed() < budget;
        if let Some(goal) = self.goal {
            if let Some(tick) = goal.tick {
                playback.jump_toward(tick);
            }
            while !goal.is_reached(playback.simulation()) {
                if !step_in_time(playback) {
                    return;
                }
            }
            self.goal = None;
        } else if self.is_playing && !elapsed.is_zero() {
            let (first_tick, real_ticks) = (playback.tick(), elapsed.as_secs_f64() * TICKS_PER_SECOND as f64);
            self.owed_ticks += real_ticks * self.speed.0;
            while self.owed_ticks >= 1.0 {
                // A machine or a server that can't keep up makes it run slower. It never owes time.
                self.owed_ticks = if step_in_time(playback) { self.owed_ticks - 1.0 } else { 0.0 };
            }
            let speed = (playback.tick() - first_tick) as f64 / real_ticks;
            self.measured += elapsed.as_secs_f64().min(1.0) * (speed - self.measured);
        }
    }
}

/// One tick, unless the world is waiting for a server.
pub(super) fn try_step(playback: &mut Playback, servers: &mut Servers) -> bool {
    let may_step = servers.exchange(playback);
    if may_step {
        playback.step();
    }
    may_step
}
