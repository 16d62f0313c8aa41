//! Recording from the window: live, a stretch of the timeline, or a still.
//!
//! While a job runs it decides when the world steps, and asks for one shot for each frame of the video.
//! `shots` takes them with Bevy. They come back a few frames later, and go to the platform's sink in order.

mod controls;
mod job;
mod shots;

use std::{path::Path, time::Duration};

use bevy::math::UVec2;
use job::Job;
use photovore_files::Diagnostic;
use photovore_sim as sim;

use super::{Playground, dialogs::Dialog, state::Errand};
use crate::record::{Format, Labels, Spec};

pub(super) use controls::{button, dialog, export_progress};
pub(super) use shots::plugin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Footage {
    Live,
    Stretch,
    Still,
}

/// What the dialog asks.
struct Options {
    kind: Footage,
    video: Format,
    fps: u32,
    has_panels: bool,
    size_px: UVec2,
    stretch_s: [f64; 2],
    speed: f64,
    labels: Labels,
}

impl Options {
    fn films_window(&self) -> bool {
        self.has_panels && self.kind != Footage::Stretch
    }

    /// Whether the picture is drawn at a size of its own, while the playground waits.
    fn is_export(&self) -> bool {
        self.kind != Footage::Live && !self.films_window()
    }
}

pub struct Recording {
    options: Options,
    window_px: UVec2,
    job: Option<Job>,
}

impl Default for Recording {
    fn default() -> Self {
        let size_px = UVec2::new(1280, 720);
        let options = Options {
            kind: Footage::Live,
            video: Format::Mp4,
            fps: Format::Mp4.default_fps(),
            has_panels: false,
            size_px,
            stretch_s: [0.0; 2],
            speed: 1.0,
            labels: Labels::default(),
        };
        Self { options, window_px: size_px, job: None }
    }
}

impl Playground {
    pub fn is_recording(&self) -> bool {
        self.recording.job.is_some()
    }

    pub(super) fn is_exporting(&self) -> bool {
        self.is_recording() && self.recording.options.is_export()
    }

    fn open_recording_dialog(&mut self) {
        self.recording.options.stretch_s = [0.0, sim::seconds(self.playback.last_tick())];
        self.dialog = Some(Dialog::Record);
    }

    fn recording_spec(&self) -> Result<Spec, String> {
        let options = &self.recording.options;
        let format = if options.kind == Footage::Still { Format::Png } else { options.video };
        let size_px = match options.films_window() {
            true => self.recording.window_px,
            false if options.is_export() => options.size_px,
            false => self.viewpoint.size_px,
        };
        Spec { format, size_px, fps: options.fps }.check()
    }

    fn ask_where_to_record(&mut self, format: Format) {
        self.dialog = None;
        self.start_errand(Errand::Record { name: format!("{}.{}", self.document.file_stem(), format.extension()) });
    }

    pub(super) fn start_recording(&mut self, path: &Path) {
        // It may have been opened again meanwhile, and the options must not change under a job.
        self.dialog = None;
        let spec = self.recording_spec().map_err(|cause| Diagnostic::new(path.display(), cause));
        match spec.and_then(|spec| self.platform.record(path, spec).map(|sink| (spec, sink))) {
            Ok((spec, sink)) => self.recording.job = Some(Job::start(self, path, spec, sink)),
            Err(error) => self.fail("Nothing was recorded", error),
        }
    }

    /// The file gets the frames so far.
    pub(super) fn stop_recording(&mut self) {
        self.recording.job.iter_mut().for_each(Job::stop);
    }

    /// For when the run that is being exported is replaced.
    pub(super) fn stop_exporting(&mut self) {
        if self.is_exporting() {
            self.recording.job.iter_mut().for_each(Job::forget_run);
        }
    }

    pub(super) fn advance_recording(&mut self, elapsed: Duration, budget: Duration) {
        if let Some(job) = self.recording.job.take() {
            self.recording.job = job.advance(self, elapsed, budget);
        }
    }
}
