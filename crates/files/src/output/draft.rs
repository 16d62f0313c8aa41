//! A file that takes its name only when it is whole.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use tempfile::{NamedTempFile, TempPath};

pub struct Draft {
    file: File,
    /// None where the system has files with no name, which vanish even if the program is killed.
    hidden: Option<TempPath>,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> io::Result<Self> {
        let (file, hidden) = match nameless::create(folder_of(target)) {
            Ok(file) => (file, None),
            Err(_) => {
                let (file, hidden) = hidden_beside(target, |path| File::create_new(path))?.into_parts();
                (file, Some(hidden))
            }
        };
        if let Ok(existing) = target.metadata() {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, hidden, target: target.into() })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        let hidden = match self.hidden {
            Some(hidden) => hidden,
            None => hidden_beside(&self.target, |path| nameless::name(&self.file, path))?.into_temp_path(),
        };
        Ok(hidden.persist(&self.target)?)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn hidden_beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".photovore-").make_in(folder_of(target), make)
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, PathBuf, io};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666))?);
        // Without `/proc` it could never be named.
        in_proc(&file).metadata().map(|_| file)
    }

    pub fn name(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, in_proc(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn name(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
