//! Keeps a second program from a file that the first is going to write.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::place::Place;

/// Held on a hidden file beside the target, since the target may not exist yet, and is replaced when it is written.
/// The system releases it if the program is killed, and the next program then takes the hidden file over.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn take(target: &Path) -> io::Result<Self> {
        let path = target.with_file_name(format!(".{}.lock", target.file_name().unwrap_or_default().display()));
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::other("another program is using it; wait for that, or choose another name"));
                }
                // Some network disks have no locks, and learning must still be saved there.
                Err(TryLockError::Error(_)) => return Ok(Self { path, _file: file }),
                // The program before may have removed this file since it was opened.
                Ok(()) if cfg!(unix) && !Place::of_path(&path)?.is_open_as(&file) => {}
                Ok(()) => return Ok(Self { path, _file: file }),
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
