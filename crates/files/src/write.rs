use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::Diagnostic;

/// A file that appears under its name only when it is whole. Dropped early, it leaves nothing behind.
pub struct AtomicFile {
    draft: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> Result<Self, Diagnostic> {
        // Following a link replaces the file that it points to, and keeps the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Diagnostic::new(path.display(), "cannot be written: it is not an ordinary file"));
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new()
            .prefix(".photovore-")
            .make_in(folder, |draft| {
                let file = File::create_new(draft)?;
                existing.as_ref().map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
                Ok(file)
            })
            .map_err(|error| cannot_write(path, &error))?;
        Ok(Self { draft, path: target })
    }

    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// The message for a write to this file that failed.
    pub fn failure(&self, error: impl std::fmt::Display) -> Diagnostic {
        cannot_write(&self.path, &error)
    }

    /// Writes the whole file and commits it.
    pub fn fill(self, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
        self.file().write_all(contents.as_ref()).map_err(|error| self.failure(error))?;
        self.commit()
    }

    pub fn commit(self) -> Result<(), Diagnostic> {
        let Self { draft, path } = self;
        let persist = || -> io::Result<()> {
            draft.as_file().sync_all()?;
            draft.persist(&path)?;
            Ok(())
        };
        persist().map_err(|error| cannot_write(&path, &error))
    }
}

pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Diagnostic> {
    AtomicFile::create(path)?.fill(contents)
}

fn cannot_write(path: &Path, error: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::new(path.display(), format!("cannot be written: {error}"))
}
