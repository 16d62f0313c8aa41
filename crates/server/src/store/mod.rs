//! Where contexts are kept. To a store, a context is a set of rows of bytes; `updater/rows.rs` gives them meaning.

mod embedded;
mod postgres;

use std::{path::Path, time::Duration};

use crate::{Error, Options};

/// Covers the stores' layouts and the bytes in their rows.
const FORMAT_VERSION: i64 = 1;

pub type StoreError = Box<dyn std::error::Error + Send + Sync>;

/// A key and its value.
pub type Row = (Vec<u8>, Vec<u8>);

/// A store opens itself on first use, and again after any error.
pub trait Store: Send {
    /// Every context that it holds.
    fn contexts(&mut self) -> Result<Vec<String>, StoreError>;

    /// Starts a transaction that has these contexts to itself.
    fn begin(&mut self, wanted: &[Wanted]) -> Result<Begun, StoreError>;

    /// Ends the transaction. On success the changes are durable. On an error, all or none of them may have been made.
    fn commit(&mut self, changes: &[Change]) -> Result<(), StoreError>;
}

pub struct Wanted<'a> {
    pub context: &'a str,
    /// Whether the caller still has the rows as its last transaction left them.
    pub is_cached: bool,
}

pub struct Begun {
    /// Since 1970, by a clock that all replicas share.
    pub now_ms: u64,
    /// One for each wanted context.
    pub news: Vec<News>,
}

pub enum News {
    /// The rows that other replicas have written since the caller's last transaction. Often none.
    Written(Vec<Row>),
    /// Every row, in place of what the caller had.
    All(Vec<Row>),
}

/// Made in the order of the fields.
pub struct Change {
    pub context: String,
    pub removes_all: bool,
    pub removed_keys: Vec<Vec<u8>>,
    pub written: Vec<Row>,
}

/// The store that the options ask for, and a name for it that holds no password.
pub fn choose(config_name: &str, options: &Options) -> Result<(Box<dyn Store>, String), Error> {
    let default_path = || format!("{}.redb", Path::new(config_name).file_stem().unwrap_or_default().display());
    let location = options.store.clone().unwrap_or_else(default_path);
    let unusable = |cause: StoreError| Error::Store { store: "--store".into(), cause: cause.to_string() };
    match location.split_once("://") {
        None => Ok((Box::new(embedded::Embedded::new(location.as_ref())), location)),
        Some(("postgres" | "postgresql", _)) => {
            let timeout = Duration::from_secs(options.store_timeout_s.into());
            let store = postgres::Postgres::new(&location, timeout).map_err(unusable)?;
            Ok((Box::new(store), "the PostgreSQL database".into()))
        }
        Some(_) => Err(unusable("it must be a file's path, or a URL that starts with postgres://".into())),
    }
}

fn check_version(found: i64) -> Result<(), StoreError> {
    if found == FORMAT_VERSION {
        return Ok(());
    }
    Err(format!("it has format version {found}, and this program reads {FORMAT_VERSION}: use a newer Photovore").into())
}
