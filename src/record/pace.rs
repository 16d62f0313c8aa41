use photovore_sim as sim;

/// Which tick each frame of a video shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub from_tick: u64,
    pub fps: u32,
    /// Simulated seconds in each second of video.
    pub speed: f64,
}

impl Pace {
    pub fn tick(self, frame: u64) -> u64 {
        self.from_tick.saturating_add(sim::ticks(frame as f64 * self.speed / f64::from(self.fps)))
    }

    /// How many frames make a video this long.
    pub fn frames(self, video_s: f64) -> u64 {
        (video_s * f64::from(self.fps)).round() as u64
    }
}
