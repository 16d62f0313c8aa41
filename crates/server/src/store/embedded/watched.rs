//! The file under redb. It notices when it is deleted, emptied or overwritten, and then takes no more writes: even
//! closing the database would damage a backup that was copied over it.

use std::{
    fs::{self, File, Metadata},
    io,
    ops::Bound,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use redb::{BackendError, StorageBackend, backends::FileBackend};

/// redb's header is within these, and differs after each commit.
const HEAD_BYTES: usize = 512;

#[derive(Clone, Debug)]
pub struct WatchedFile(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    identity: (u64, u64),
    file: FileBackend,
    expected: Mutex<Expected>,
}

/// As our own writes left it.
#[derive(Debug)]
struct Expected {
    length_bytes: u64,
    head: Vec<u8>,
}

impl WatchedFile {
    pub fn open(path: &Path, may_create: bool) -> io::Result<Self> {
        let file = File::options().read(true).write(true).create(may_create).truncate(false).open(path)?;
        let metadata = file.metadata()?;
        let expected = Mutex::new(Expected { length_bytes: metadata.len(), head: Vec::new() });
        Ok(Self(Arc::new(Shared {
            path: path.into(),
            identity: identity(&metadata),
            file: FileBackend::new(file),
            expected,
        })))
    }

    /// Whether the path still leads to what we wrote.
    pub fn check(&self) -> io::Result<()> {
        let (found, expected) = (fs::metadata(&self.0.path)?, self.expected());
        let is_same = identity(&found) == self.0.identity && found.len() >= expected.length_bytes;
        if is_same { self.check_head(&expected) } else { Err(changed()) }
    }

    fn check_head(&self, expected: &Expected) -> io::Result<()> {
        let head = &mut [0; HEAD_BYTES][..expected.head.len()];
        if self.0.file.read(0, head).is_ok() && *head == expected.head { Ok(()) } else { Err(changed()) }
    }

    fn expected(&self) -> MutexGuard<'_, Expected> {
        self.0.expected.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StorageBackend for WatchedFile {
    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        let mut expected = self.expected();
        self.check_head(&expected)?;
        self.0.file.write(offset, data)?;
        if offset == 0 {
            expected.head = data[..data.len().min(HEAD_BYTES)].into();
        }
        Ok(())
    }

    fn set_len(&self, length_bytes: u64) -> Result<(), BackendError> {
        let mut expected = self.expected();
        self.check_head(&expected)?;
        self.0.file.set_len(length_bytes)?;
        expected.length_bytes = length_bytes;
        Ok(())
    }

    fn len(&self) -> Result<u64, BackendError> {
        self.0.file.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.check_head(&self.expected())?;
        self.0.file.read(offset, out)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.0.file.sync_data()
    }

    fn close(&self) -> Result<(), BackendError> {
        self.0.file.close()
    }

    fn try_lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool, BackendError> {
        self.0.file.try_lock_range(start, end)
    }

    fn try_lock_shared_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool, BackendError> {
        self.0.file.try_lock_shared_range(start, end)
    }

    fn lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<(), BackendError> {
        self.0.file.lock_range(start, end)
    }

    fn lock_shared_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<(), BackendError> {
        self.0.file.lock_shared_range(start, end)
    }

    fn unlock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<(), BackendError> {
        self.0.file.unlock_range(start, end)
    }

    fn query_lock_range(&self, start: Bound<u64>, end: Bound<u64>) -> Result<bool, BackendError> {
        self.0.file.query_lock_range(start, end)
    }
}

fn changed() -> io::Error {
    io::Error::other("another program has emptied or replaced it")
}

#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Elsewhere the standard library can't tell two files apart.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}
