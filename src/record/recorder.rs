//! Streams frames to a file, encoding them on a thread of its own.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
    sync::mpsc::{self, SyncSender},
    thread::{self, JoinHandle},
};

use photovore_files::{AtomicFile, Diagnostic};

use super::{
    Frame, Spec,
    encode::{self, Encoder},
};

/// When this many frames are waiting for the encoder, whoever makes them waits too.
const QUEUE: usize = 2;

/// Dropped before [`Self::finish`], it leaves no file.
pub struct Recorder {
    file: AtomicFile,
    frames: SyncSender<Frame>,
    /// None once it has failed.
    worker: Option<JoinHandle<io::Result<()>>>,
}

impl Recorder {
    pub fn create(path: &Path, spec: Spec) -> Result<Self, Diagnostic> {
        Self::with_encoder(path, |out| encode::encoder(spec, out))
    }

    pub fn with_encoder(
        path: &Path,
        encoder: impl FnOnce(BufWriter<File>) -> io::Result<Box<dyn Encoder<BufWriter<File>>>>,
    ) -> Result<Self, Diagnostic> {
        let file = AtomicFile::create(path)?;
        let mut encoder =
            file.file().try_clone().map(BufWriter::new).and_then(encoder).map_err(|error| file.failure(error))?;
        let (frames, queue) = mpsc::sync_channel(QUEUE);
        let worker = thread::spawn(move || {
            queue.into_iter().try_for_each(|frame| encoder.push(frame))?;
            encoder.finish()?.flush()
        });
        Ok(Self { file, frames, worker: Some(worker) })
    }

    pub fn push(&mut self, frame: Frame) -> Result<(), Diagnostic> {
        // The encoder hangs up only when it fails.
        self.frames.send(frame).or_else(|_| join(self.worker.take(), &self.file))
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        drop(self.frames);
        join(self.worker, &self.file)?;
        self.file.commit()
    }
}

fn join(worker: Option<JoinHandle<io::Result<()>>>, file: &AtomicFile) -> Result<(), Diagnostic> {
    let result = worker.and_then(|worker| worker.join().ok());
    result.unwrap_or_else(|| Err(io::Error::other("the encoder has stopped"))).map_err(|error| file.failure(error))
}
