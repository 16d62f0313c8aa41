//! Recording from the window: live, a stretch of the timeline, or a still.
//!
//! While a job runs it decides when the world steps, and asks for one shot for each frame of the video. The window
//! takes them. They come back a few frames later, and go to the platform's sink in order.

mod job;
mod options;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use bevy::math::UVec2;
use job::Job;
pub use options::{Footage, RecordingOptions};
use photovore_files::Diagnostic;
use photovore_sim::Playback;

use super::{Messages, Servers, Transport};
use crate::{
    platform::Platform,
    record::{Frame, Spec},
    view::Viewpoint,
};

pub struct Recording {
    window_px: UVec2,
    job: Option<Job>,
}

/// The parts of the model that a job is in charge of.
pub(super) struct Filmed<'a> {
    pub playback: &'a mut Playback,
    pub transport: &'a mut Transport,
    pub servers: &'a mut Servers,
    pub viewpoint: &'a mut Viewpoint,
}

/// A picture to take of the frame that is about to be drawn.
pub struct Shot {
    pub number: u64,
    /// Otherwise it is of the drawn world alone.
    pub is_of_window: bool,
}

impl Default for Recording {
    fn default() -> Self {
        Self { window_px: RecordingOptions::default().size_px, job: None }
    }
}

impl Recording {
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_exporting(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.options.is_export())
    }

    /// The length of the video so far.
    pub fn video_s(&self) -> Option<f64> {
        self.job.as_ref().map(Job::video_s)
    }

    /// Frames written and frames to write, if that is known.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.job.as_ref()?.progress()
    }

    /// What these options would make now, or why they can't.
    pub fn spec(&self, options: &RecordingOptions, viewpoint: &Viewpoint) -> Result<Spec, String> {
        let size_px = match options.films_window() {
            true => self.window_px,
            false if options.is_export() => options.size_px,
            false => viewpoint.size_px,
        };
        Spec { format: options.format(), size_px, fps: options.fps }.check()
    }

    /// Call once a frame.
    pub fn take_wanted_shot(&mut self, window_px: UVec2, is_covered: bool) -> Option<Shot> {
        self.window_px = window_px;
        let job = self.job.as_mut()?;
        // On macOS nothing is drawn in a covered window, and its shot would be black.
        job.is_on_hold = is_covered && job.options.films_window();
        if job.is_on_hold {
            return None;
        }
        Some(Shot { number: job.wanted.take()?, is_of_window: job.options.films_window() })
    }

    pub fn receive_shot(&mut self, number: u64, frame: Result<Frame, String>) {
        if let Some(job) = &mut self.job {
            job.receive(number, frame);
        }
    }

    /// Closes the file without waiting for more shots.
    pub(super) fn end_now(&mut self) -> Result<(), Diagnostic> {
        self.job.take().map_or(Ok(()), Job::end_now)
    }

    pub(super) fn start(
        &mut self,
        options: RecordingOptions,
        path: &Path,
        inputs: &[PathBuf],
        platform: &mut dyn Platform,
        filmed: &mut Filmed,
    ) -> Result<(), Diagnostic> {
        let spec = self.spec(&options, filmed.viewpoint).map_err(|cause| Diagnostic::new(path.display(), cause))?;
        self.job = Some(Job::start(filmed, options, path, spec, platform.record(path, spec, inputs)?));
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        self.job.iter_mut().for_each(Job::stop);
    }

    /// For when the run that is being exported is replaced.
    pub(super) fn stop_exporting(&mut self) {
        if self.is_exporting() {
            self.job.iter_mut().for_each(Job::forget_run);
        }
    }

    pub(super) fn advance(
        &mut self,
        filmed: &mut Filmed,
        messages: &mut Messages,
        elapsed: Duration,
        budget: Duration,
    ) {
        self.job = self.job.take().and_then(|job| job.advance(filmed, messages, elapsed, budget));
    }
}
