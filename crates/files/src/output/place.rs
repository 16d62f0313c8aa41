//! Where a path really leads.

use std::{
    fs::{self, File, Metadata},
    io,
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone)]
pub struct Place {
    /// As the user gave it.
    pub name: PathBuf,
    /// With every link followed, even one that leads to nothing yet.
    pub target: PathBuf,
    /// Of what is there now.
    metadata: Option<Metadata>,
    /// Such as `/dev/fd/3`. Whoever opened that file means to add to it.
    is_descriptor: bool,
}

impl Place {
    pub fn of_output(name: &Path) -> io::Result<Self> {
        if name != Path::new("-") {
            return Self::of_path(name);
        }
        Ok(Self { name: name.into(), target: name.into(), metadata: stdout()?.metadata().ok(), is_descriptor: true })
    }

    pub fn of_path(name: &Path) -> io::Result<Self> {
        let mut path = std::path::absolute(name)?;
        for _ in 0..MOST_LINKS {
            let ends_in_a_slash = path.to_string_lossy().ends_with(std::path::is_separator);
            let (Some(folder), Some(file), false) = (path.parent(), path.file_name(), ends_in_a_slash) else {
                return Err(io::Error::other("it is a folder"));
            };
            // Windows has devices, and some drives, whose folders have no canonical name.
            let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.into());
            let is_descriptor = folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd");
            let target = folder.join(file);
            match fs::read_link(&target) {
                Ok(next) if !is_descriptor => path = folder.join(next),
                _ => {
                    // This gives an existing file's own capitals, where the disk ignores them.
                    let target = fs::canonicalize(&target).ok().filter(|_| !is_descriptor).unwrap_or(target);
                    return Ok(Self { name: name.into(), metadata: target.metadata().ok(), target, is_descriptor });
                }
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    pub fn is_stream(&self) -> bool {
        self.is_descriptor || self.metadata.as_ref().is_some_and(|it| !it.is_file() && !it.is_dir())
    }

    pub fn is_stdout(&self) -> bool {
        self.name == Path::new("-") || self.is_stream() && stdout().is_ok_and(|stdout| self.is_open_as(&stdout))
    }

    pub fn is_open_as(&self, file: &File) -> bool {
        self.id().is_some_and(|id| file.metadata().ok().as_ref().and_then(file_id) == Some(id))
    }

    /// Any number of outputs can share a device, such as a terminal or `/dev/null`.
    pub fn collides_with(&self, other: &Self) -> bool {
        let is_same = self.target == other.target || self.id().is_some_and(|id| other.id() == Some(id));
        is_same && !self.metadata.as_ref().is_some_and(is_device)
    }

    fn id(&self) -> Option<(u64, u64)> {
        self.metadata.as_ref().and_then(file_id)
    }
}

/// By whatever paths and links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((Place::of_path(a), Place::of_path(b)), (Ok(a), Ok(b)) if a.collides_with(&b))
}

pub use system::stdout;
use system::{file_id, is_device};

#[cfg(unix)]
mod system {
    use std::os::{
        fd::AsFd,
        unix::fs::{FileTypeExt, MetadataExt},
    };

    use super::{File, Metadata, io};

    pub fn stdout() -> io::Result<File> {
        io::stdout().as_fd().try_clone_to_owned().map(File::from)
    }

    pub fn file_id(file: &Metadata) -> Option<(u64, u64)> {
        Some((file.dev(), file.ino()))
    }

    pub fn is_device(file: &Metadata) -> bool {
        file.file_type().is_char_device()
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsHandle;

    use super::{File, Metadata, io};

    pub fn stdout() -> io::Result<File> {
        io::stdout().as_handle().try_clone_to_owned().map(File::from)
    }

    /// Stable Rust doesn't give it, so only the paths are compared.
    pub fn file_id(_: &Metadata) -> Option<(u64, u64)> {
        None
    }

    pub fn is_device(_: &Metadata) -> bool {
        false
    }
}
