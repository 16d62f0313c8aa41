//! What every store does.

/// Covers the stores' layouts and the bytes in their rows.
pub const FORMAT_VERSION: i64 = 1;

pub type StoreError = Box<dyn std::error::Error + Send + Sync>;

/// A key and its value.
pub type Row = (Vec<u8>, Vec<u8>);

/// A store opens itself on first use, and again after an error. Only [`Store::create`] makes what is missing, so a
/// running server never takes a deleted or half-restored store for a new one.
pub trait Store: Send {
    /// Makes a place for these contexts, and gives every context that it holds.
    fn create(&mut self, contexts: &[&str]) -> Result<Vec<String>, StoreError>;

    /// Every row of a context. Outside a transaction it keeps nobody waiting, and the next one says what it missed.
    fn read(&mut self, context: &str) -> Result<Vec<Row>, StoreError>;

    /// Starts a transaction that has these contexts to itself, apart from any that are [`News::Locked`].
    fn begin(&mut self, contexts: &[&str]) -> Result<Begun, StoreError>;

    /// Ends the transaction. On success the changes are durable. On an error, all or none of them may have been made.
    fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError>;
}

pub struct Begun {
    /// Since 1970, by a clock that all replicas share. It may step either way.
    pub now_ms: u64,
    /// One for each context.
    pub news: Vec<News>,
}

/// What has become of a context since the caller last read or locked it.
pub enum News {
    /// The rows that other replicas have written. Often none.
    Written(Vec<Row>),
    /// It must be read again.
    Stale,
    /// The store has no place for it.
    Missing,
    /// Somebody else, who is described here, has had it for too long to wait.
    Locked(String),
}

/// Made in the order of the fields. The row with the lowest key is written only when all are removed.
pub struct Change {
    pub context: String,
    pub removes_all: bool,
    pub removed_keys: Vec<Vec<u8>>,
    pub written: Vec<Row>,
}

pub fn check_version(found: i64) -> Result<(), StoreError> {
    if found == FORMAT_VERSION {
        return Ok(());
    }
    Err(format!("it has format version {found}, and this program reads {FORMAT_VERSION}: use a newer Photovore").into())
}
