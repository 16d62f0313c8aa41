//! An output that is passed on as it is written.

use std::{
    fs::File,
    io::{self, Write},
};

use super::place::{Place, stdout};

pub struct Stream {
    file: File,
    pub is_unread: bool,
}

impl Stream {
    pub fn open(place: &Place) -> io::Result<Self> {
        // Opened again by name, stdout would get a position of its own, and what is printed would overwrite this.
        let file = if place.is_stdout() { stdout() } else { File::options().append(true).open(&place.target) }?;
        Ok(Self { file, is_unread: false })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_unread {
            match write_unless_stalled(&self.file, bytes) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_unread = true,
                written => return written,
            }
        }
        Ok(bytes.len())
    }
}

/// A reader that has stopped, such as `less`, must not keep an interrupted command from saving its other outputs.
#[cfg(unix)]
fn write_unless_stalled(mut file: &File, bytes: &[u8]) -> io::Result<usize> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const PATIENCE: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };
    /// What a pipe that has room takes without waiting.
    const PIPE_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

    while poll(&mut [PollFd::new(&file, PollFlags::OUT)], Some(&PATIENCE))? == 0 {
        if crate::interrupt::is_asked() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
    }
    file.write(&bytes[..bytes.len().min(PIPE_BYTES)])
}

#[cfg(not(unix))]
fn write_unless_stalled(mut file: &File, bytes: &[u8]) -> io::Result<usize> {
    file.write(bytes)
}
