use std::{fs::File, io::Read, path::Path};

use super::{Diagnostic, Source};

/// The most that a kind of file may hold.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub megabytes: usize,
    /// As in "the limit of 32 MB for a scene".
    pub kind: &'static str,
}

impl Limit {
    pub const fn bytes(self) -> usize {
        self.megabytes << 20
    }

    pub fn check(self, name: &str, bytes: usize) -> Result<(), Diagnostic> {
        if bytes > self.bytes() {
            return Err(Diagnostic::new(
                name,
                format!("larger than the limit of {} MB for {}", self.megabytes, self.kind),
            ));
        }
        Ok(())
    }
}

/// Stops reading as soon as the limit is passed.
pub fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit.bytes() as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::new(&name, format!("cannot be read: {error}")))?;
    limit.check(&name, bytes.len())?;
    Ok(bytes)
}

impl Source {
    pub fn read(path: &Path, limit: Limit) -> Result<Self, Diagnostic> {
        let mut source = Self::decode(path.display().to_string(), &read_bytes(path, limit)?)?;
        source.path = Some(path.into());
        Ok(source)
    }
}

pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
