//! What the Record dialog asks.

use bevy::math::UVec2;
use photovore_sim as sim;

use crate::record::{Format, Labels, Pace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footage {
    Live,
    Stretch,
    Still,
}

#[derive(Clone)]
pub struct RecordingOptions {
    pub footage: Footage,
    pub video: Format,
    pub fps: u32,
    pub has_panels: bool,
    pub size_px: UVec2,
    pub stretch_s: [f64; 2],
    pub speed: f64,
    pub labels: Labels,
}

impl Default for RecordingOptions {
    fn default() -> Self {
        Self {
            footage: Footage::Live,
            video: Format::Mp4,
            fps: Format::Mp4.default_fps(),
            has_panels: false,
            size_px: UVec2::new(1280, 720),
            stretch_s: [0.0; 2],
            speed: 1.0,
            labels: Labels::default(),
        }
    }
}

impl RecordingOptions {
    pub fn format(&self) -> Format {
        if self.footage == Footage::Still { Format::Png } else { self.video }
    }

    pub fn films_window(&self) -> bool {
        self.has_panels && self.footage != Footage::Stretch
    }

    /// Whether the picture is drawn at a size of its own, while the playground waits.
    pub fn is_export(&self) -> bool {
        self.footage != Footage::Live && !self.films_window()
    }

    /// The pace and the number of frames of a stretch, or of a still of the tick `now`.
    pub fn replay(&self, now: u64) -> (Pace, u64) {
        let [from_s, to_s] = self.stretch_s;
        let pace = Pace { from_tick: sim::ticks(from_s), fps: self.fps, speed: self.speed };
        match self.footage {
            Footage::Stretch => (pace, pace.frames((to_s - from_s) / self.speed).max(1)),
            _ => (Pace { from_tick: now, ..pace }, 1),
        }
    }
}
