//! One recording, from its first shot to its closed file.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    task::Poll,
    time::Duration,
};

use bevy::platform::time::Instant;
use photovore_files::Diagnostic;
use photovore_sim::{Goal, TICKS_PER_SECOND};

use super::{Filmed, Footage, RecordingOptions};
use crate::{
    model::{Messages, Speed, transport::try_step},
    platform::Sink,
    record::{Frame, Labels, Moment, Overlay, Pace, Spec},
};

/// Shots that may be on their way back from the GPU.
const MOST_PENDING: usize = 4;
/// Frames for the dialog to vanish and the canvas to take its size.
const SETTLING_FRAMES: u32 = 3;
/// A shot of a window that has no surface never comes back. This many frames later, the recording ends.
const PATIENCE_FRAMES: u32 = 600;
/// What "Fastest" means in a video.
const TOP_SPEED: Speed = Speed(100.0);

enum Timing {
    /// The user plays, and each frame is worth the same time, however long it takes to make.
    Live { owed_ticks: f64, waited: Duration },
    /// Part of the run is played again. Then the playground goes back to its tick, and plays if it was playing.
    Replay { pace: Pace, frames: u64, resume: Option<(u64, bool)> },
}

struct Pending {
    moment: Moment,
    frame: Option<Result<Frame, String>>,
}

pub(super) struct Job {
    pub options: RecordingOptions,
    path: PathBuf,
    spec: Spec,
    sink: Box<dyn Sink>,
    overlay: Overlay,
    timing: Timing,
    /// Frames given to the sink. Those in `pending` come next.
    written: u64,
    pending: VecDeque<Pending>,
    /// The number of the shot to take of the frame that is about to be drawn.
    pub wanted: Option<u64>,
    /// While no shot can be taken, the world waits.
    pub is_on_hold: bool,
    /// Frames of the window since the start, or since a shot last came back.
    idle_frames: u32,
    is_stopping: bool,
}

impl Job {
    pub fn start(filmed: &mut Filmed, options: RecordingOptions, path: &Path, spec: Spec, sink: Box<dyn Sink>) -> Self {
        let now = filmed.playback.tick();
        let timing = if options.footage == Footage::Live {
            Timing::Live { owed_ticks: 0.0, waited: Duration::ZERO }
        } else {
            let (pace, frames) = options.replay(now);
            let was_playing = std::mem::take(&mut filmed.transport.is_playing);
            Timing::Replay { pace, frames, resume: Some((now, was_playing)) }
        };
        // The window has scales of its own.
        let has_scales = options.labels.has_scales && !options.films_window();
        if options.is_export() {
            filmed.viewpoint.size_px = spec.size_px;
        }
        Self {
            path: path.to_owned(),
            spec,
            sink,
            overlay: Overlay::new(&Labels { has_scales, ..options.labels.clone() }),
            options,
            timing,
            written: 0,
            pending: VecDeque::new(),
            wanted: None,
            is_on_hold: false,
            idle_frames: 0,
            is_stopping: false,
        }
    }

    pub fn video_s(&self) -> f64 {
        self.written as f64 / f64::from(self.spec.fps)
    }

    pub fn progress(&self) -> Option<(u64, u64)> {
        let Timing::Replay { frames, .. } = self.timing else { return None };
        Some((self.written, frames))
    }

    pub fn stop(&mut self) {
        self.is_stopping = true;
    }

    pub fn forget_run(&mut self) {
        self.stop();
        if let Timing::Replay { resume, .. } = &mut self.timing {
            *resume = None;
        }
    }

    pub fn receive(&mut self, number: u64, frame: Result<Frame, String>) {
        if let Some(pending) = number.checked_sub(self.written).and_then(|index| self.pending.get_mut(index as usize)) {
            pending.frame = Some(frame);
        }
    }

    pub fn end_now(mut self) -> Result<(), Diagnostic> {
        self.write_arrived()?;
        match (self.written > 0).then(|| self.sink.close()) {
            Some(Poll::Ready(result)) => result,
            _ => Ok(()),
        }
    }

    /// None when it has ended.
    pub fn advance(
        mut self,
        filmed: &mut Filmed,
        messages: &mut Messages,
        elapsed: Duration,
        budget: Duration,
    ) -> Option<Self> {
        let Poll::Ready(result) = self.work(filmed, elapsed, budget) else { return Some(self) };
        if let Timing::Replay { resume: Some((tick, was_playing)), .. } = self.timing {
            (filmed.transport.goal, filmed.transport.is_playing) = (Some(Goal::at_tick(tick)), was_playing);
        }
        match result {
            Ok(()) if self.written == 0 => messages.tell("The recording stopped before its first frame."),
            Ok(()) => match self.overlay.caption_warning(self.spec.size_px) {
                Some(warning) => messages.warn(format!("Saved {}, but {warning}.", self.path.display())),
                None => messages.tell(format!("Saved {}", self.path.display())),
            },
            Err(error) => messages.fail("Nothing was recorded", error),
        }
        None
    }

    fn work(&mut self, filmed: &mut Filmed, elapsed: Duration, budget: Duration) -> Poll<Result<(), Diagnostic>> {
        self.write_arrived()?;
        if self.is_on_hold {
            return Poll::Pending;
        }
        self.idle_frames = self.idle_frames.saturating_add(1);
        if !self.pending.is_empty() && self.idle_frames > PATIENCE_FRAMES {
            self.pending.clear();
            self.stop();
        }
        if self.is_stopping {
            return match (self.pending.is_empty(), self.written) {
                (false, _) => Poll::Pending,
                (true, 0) => Poll::Ready(Ok(())),
                (true, _) => self.sink.close(),
            };
        }

        let number = self.written + self.pending.len() as u64;
        let is_settled = number > 0 || self.idle_frames > SETTLING_FRAMES;
        let has_room = is_settled && self.pending.len() < MOST_PENDING && self.sink.has_room();
        if self.reach(number, filmed, elapsed, budget) && has_room {
            if self.pending.is_empty() {
                self.idle_frames = 0;
            }
            let moment = Moment::of(filmed.playback.simulation(), filmed.viewpoint);
            self.pending.push_back(Pending { moment, frame: None });
            self.wanted = Some(number);
            self.plan_next(number + 1, filmed);
        }
        Poll::Pending
    }

    fn write_arrived(&mut self) -> Result<(), Diagnostic> {
        while let Some(Pending { moment, frame: Some(frame) }) = self.pending.pop_front_if(|it| it.frame.is_some()) {
            let frame = frame.map_err(|cause| Diagnostic::new(self.path.display(), cause))?;
            let mut frame = frame.resized(self.spec.size_px);
            self.overlay.draw(&mut frame, moment);
            self.sink.push(frame)?;
            (self.written, self.idle_frames) = (self.written + 1, 0);
        }
        Ok(())
    }

    /// Whether the world is at the moment of this frame. If not, it moves toward it.
    fn reach(&mut self, number: u64, filmed: &mut Filmed, elapsed: Duration, budget: Duration) -> bool {
        let Filmed { playback, transport, servers, .. } = filmed;
        match &mut self.timing {
            Timing::Replay { pace, .. } => {
                transport.goal = Some(Goal::at_tick(pace.tick(number)));
                playback.tick() == pace.tick(number)
            }
            Timing::Live { owed_ticks, waited } => {
                *waited += elapsed;
                if !transport.is_playing || transport.goal.is_some() {
                    *owed_ticks = 0.0;
                }
                let started = Instant::now();
                while *owed_ticks >= 1.0 && started.elapsed() < budget && try_step(playback, servers) {
                    *owed_ticks -= 1.0;
                }
                *owed_ticks < 1.0 && *waited >= Duration::from_secs(1) / self.spec.fps
            }
        }
    }

    fn plan_next(&mut self, number: u64, filmed: &mut Filmed) {
        match &mut self.timing {
            Timing::Replay { frames, .. } if number == *frames => self.is_stopping = true,
            Timing::Replay { pace, .. } => filmed.transport.goal = Some(Goal::at_tick(pace.tick(number))),
            Timing::Live { owed_ticks, waited } => {
                let period = Duration::from_secs(1) / self.spec.fps;
                *waited = waited.saturating_sub(period).min(period);
                let speed = filmed.transport.speed.0.min(TOP_SPEED.0);
                *owed_ticks += speed * TICKS_PER_SECOND as f64 / f64::from(self.spec.fps);
            }
        }
    }
}
