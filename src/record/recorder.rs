//! Streams frames to a file, encoding them on a thread of its own.

use std::{
    io::{self, BufWriter},
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

use photovore_files::{Diagnostic, Kind, Output, Outputs};

use super::{
    Format, Frame, Spec,
    encode::{self, Encoder},
};

/// When this many frames are waiting for the encoder, whoever makes them waits too.
const QUEUE: usize = 2;

/// Dropped before [`Self::finish`], it leaves no file.
pub struct Recorder {
    path: PathBuf,
    /// None once it has ended.
    worker: Option<(SyncSender<Frame>, JoinHandle<io::Result<Output>>)>,
}

impl Recorder {
    /// It replaces none of the `inputs`.
    pub fn create(path: &Path, spec: Spec, inputs: &[PathBuf]) -> Result<Self, Diagnostic> {
        let kind = match spec.format {
            Format::Mp4 => Kind::new("an MP4 video", "mp4").seekable(),
            Format::Gif => Kind::new("a GIF", "gif"),
            Format::Png => Kind::new("a PNG", "png"),
        };
        Self::with_encoder(Outputs::sparing(inputs).create(path, kind)?, |out| encode::encoder(spec, out))
    }

    pub fn with_encoder(
        output: Output,
        encoder: impl FnOnce(BufWriter<Output>) -> io::Result<Box<dyn Encoder<BufWriter<Output>>>>,
    ) -> Result<Self, Diagnostic> {
        let path = output.name().to_owned();
        let mut encoder = encoder(BufWriter::new(output)).map_err(|error| failure(&path, &error))?;
        let (frames, queue) = mpsc::sync_channel(QUEUE);
        let worker = thread::spawn(move || {
            queue.into_iter().try_for_each(|frame| encoder.push(frame))?;
            Ok(encoder.finish()?.into_inner()?)
        });
        Ok(Self { path, worker: Some((frames, worker)) })
    }

    pub fn push(&mut self, frame: Frame) -> Result<(), Diagnostic> {
        match self.worker.as_ref().map(|(frames, _)| frames.send(frame)) {
            Some(Ok(())) => Ok(()),
            // The encoder hangs up only when it fails.
            _ => self.join().map(drop),
        }
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        self.join()?.finish()
    }

    fn join(&mut self) -> Result<Output, Diagnostic> {
        let result = self.worker.take().and_then(|(frames, worker)| {
            drop(frames);
            worker.join().ok()
        });
        let result = result.unwrap_or_else(|| Err(io::Error::other("the encoder has stopped")));
        result.map_err(|error| failure(&self.path, &error))
    }
}

/// The program may be about to end, and the worker still has the unfinished file.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.join().ok();
    }
}

fn failure(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(path.display(), format!("cannot be written: {error}"))
}
