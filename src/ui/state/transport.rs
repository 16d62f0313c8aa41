//! How many ticks to run in a frame. Nothing else about time reaches the world, so speed never changes a result.

use std::time::Duration;

use bevy::platform::time::Instant;
use photovore_sim::{Goal, TICKS_PER_SECOND, brains::Cadence};

use super::Playground;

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

impl Default for Transport {
    fn default() -> Self {
        Self::new(true)
    }
}

impl Transport {
    pub fn new(is_playing: bool) -> Self {
        Self { is_playing, speed: Speed::REAL, goal: None, measured: 1.0, owed_ticks: 0.0 }
    }

    pub(super) fn stop_seeking(&mut self) {
        self.goal = None;
    }
}

impl Playground {
    pub(super) fn play(&mut self, elapsed: Duration, budget: Duration) {
        let started = Instant::now();
        if let Some(goal) = self.transport.goal {
            if let Some(tick) = goal.tick {
                self.playback.jump_toward(tick);
            }
            while !goal.is_reached(self.playback.simulation()) {
                if !self.try_step() || started.elapsed() >= budget {
                    return;
                }
            }
            self.transport.goal = None;
        } else if self.transport.is_playing && !elapsed.is_zero() {
            let (first_tick, real_ticks) = (self.playback.tick(), elapsed.as_secs_f64() * TICKS_PER_SECOND as f64);
            let mut owed_ticks = self.transport.owed_ticks + real_ticks * self.transport.speed.0;
            while owed_ticks >= 1.0 {
                // A machine or a server that can't keep up makes it run slower. It never owes time.
                owed_ticks = if self.try_step() && started.elapsed() < budget { owed_ticks - 1.0 } else { 0.0 };
            }
            let (speed, transport) = ((self.playback.tick() - first_tick) as f64 / real_ticks, &mut self.transport);
            transport.owed_ticks = owed_ticks;
            transport.measured += elapsed.as_secs_f64().min(1.0) * (speed - transport.measured);
        }
    }

    /// One tick, unless the world is waiting for a server.
    pub(in crate::ui) fn try_step(&mut self) -> bool {
        self.may_step().then(|| self.playback.step()).is_some()
    }

    /// Pauses just after the next decision of the selected robot, or else of the first.
    pub fn step_interaction(&mut self) {
        let robot = self.selected_robot().or_else(|| self.simulation().robots().next());
        let tick = match robot.filter(|robot| robot.cadence() == Cadence::EachInteraction) {
            // The reading at start-up is not yet an interaction.
            Some(robot) if robot.recent_readings().len() == 0 => {
                robot.next_decision_tick() + u64::from(robot.build().config.program.frames_per_interaction) + 1
            }
            Some(robot) => robot.next_decision_tick() + 1,
            None => self.playback.tick() + TICKS_PER_SECOND / 5,
        };
        self.seek(tick);
    }

    pub fn seek(&mut self, tick: u64) {
        (self.transport.is_playing, self.transport.goal) = (false, Some(Goal::at_tick(tick)));
    }

    pub fn skip_seconds(&mut self, seconds: i64) {
        let tick = self.playback.tick().saturating_add_signed(seconds * TICKS_PER_SECOND as i64);
        self.transport.goal = Some(Goal::at_tick(tick));
    }
}
