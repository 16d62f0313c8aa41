//! The one way to write an output, for every command and the window.

mod csv_output;
mod draft;
mod kind;
mod lock;
mod place;
mod stream;

use std::{
    fmt, fs,
    io::{self, Seek, SeekFrom, Write},
    path::Path,
};

pub use csv_output::CsvOutput;
use draft::Draft;
pub use kind::Kind;
use lock::Lock;
use place::Place;
pub use place::is_same_file;
use stream::Stream;

use super::{Diagnostic, has_extension};

/// What one command or action reads and writes, so that no output takes the place of another file of it.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<Place>,
    outputs: Vec<Place>,
}

impl Outputs {
    pub fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().filter_map(|path| Place::of_path(path.as_ref()).ok()).collect();
        Self { inputs, outputs: Vec::new() }
    }

    /// A new file, a file of the same kind to replace, or a stream: `-`, a pipe or a device.
    pub fn create(&mut self, path: &Path, kind: Kind) -> Result<Output, Diagnostic> {
        let place = Place::of_output(path).map_err(|error| cannot_write(path, error))?;
        if kind.needs_its_extension && !place.is_stream() && !has_extension(path, kind.extension) {
            let cause = format!("the name of {} must end in .{}", kind.name, kind.extension);
            return Err(Diagnostic::new(path.display(), cause));
        } else if let Some(input) = self.inputs.iter().find(|input| input.collides_with(&place)) {
            return Err(cannot_write(path, format!("it would replace {}, which is an input", input.name.display())));
        }
        self.check_is_free(&place)?;
        if !place.is_stream() && !kind.may_replace(&place.target) {
            let cause = format!("it holds something other than {}; delete it, or choose another name", kind.name);
            return Err(cannot_write(path, cause));
        }
        self.open(place, kind)
    }

    /// The file that the caller reads as this kind, and so may replace, whatever its name. It need not exist yet.
    pub fn update(&mut self, path: &Path, kind: Kind) -> Result<Output, Diagnostic> {
        let place = Place::of_output(path).map_err(|error| cannot_write(path, error))?;
        self.check_is_free(&place)?;
        self.open(place, kind.seekable())
    }

    fn check_is_free(&self, place: &Place) -> Result<(), Diagnostic> {
        match self.outputs.iter().find(|other| other.collides_with(place)) {
            Some(other) => Err(cannot_write(&place.name, format!("another output goes to {}", other.name.display()))),
            None => Ok(()),
        }
    }

    fn open(&mut self, place: Place, kind: Kind) -> Result<Output, Diagnostic> {
        let open_sink = || -> io::Result<Sink> {
            if place.is_stream() && kind.needs_seeking {
                return Err(io::Error::other(format!("{} needs an ordinary file", kind.name)));
            } else if place.is_stream() {
                return Stream::open(&place).map(Sink::Stream);
            }
            check_is_writable(&place.target)?;
            let lock = kind.needs_lock.then(|| Lock::take(&place.target)).transpose()?;
            Ok(Sink::File { draft: Draft::beside(&place.target)?, _lock: lock })
        };
        let sink = open_sink().map_err(|error| cannot_write(&place.name, error))?;
        self.outputs.push(place.clone());
        Ok(Output { sink, place })
    }

    /// Whether one of the outputs goes there, so that anything else for a person belongs on stderr.
    pub fn use_stdout(&self) -> bool {
        self.outputs.iter().any(Place::is_stdout)
    }
}

/// Renaming a draft over a file asks only its folder for permission.
fn check_is_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(file) if file.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(file) if file.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => fs::File::options().write(true).open(path).map(drop),
        Err(_) => Ok(()),
    }
}

/// A file appears under its name only at [`Self::finish`]. Dropped before that, it leaves nothing behind.
pub struct Output {
    sink: Sink,
    place: Place,
}

enum Sink {
    File { draft: Draft, _lock: Option<Lock> },
    Stream(Stream),
}

impl Output {
    /// Whether a stream's reader, such as `head`, has gone. That is no failure: what is written after it is dropped.
    pub fn is_unread(&self) -> bool {
        matches!(&self.sink, Sink::Stream(stream) if stream.is_unread)
    }

    /// The message for a write to this output that failed.
    pub fn failure(&self, error: impl fmt::Display) -> Diagnostic {
        cannot_write(&self.place.name, error)
    }

    pub fn name(&self) -> &Path {
        &self.place.name
    }

    /// Writes all that it will hold, and finishes it.
    pub fn fill(mut self, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.write_all(contents.as_ref()).map_err(|error| self.failure(error))?;
        self.finish()
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        match self.sink {
            Sink::File { draft, _lock } => draft.commit().map_err(|error| cannot_write(&self.place.name, error)),
            Sink::Stream(_) => Ok(()),
        }
    }
}

/// Unbuffered.
impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::File { draft, .. } => draft.file().write(bytes),
            Sink::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// It works for any kind that is [`Kind::seekable`].
impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &self.sink {
            Sink::File { draft, .. } => draft.file().seek(to),
            Sink::Stream(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

fn cannot_write(path: &Path, cause: impl fmt::Display) -> Diagnostic {
    Diagnostic::new(path.display(), format!("cannot be written: {cause}"))
}
