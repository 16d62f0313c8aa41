//! Where contexts are kept. To a store, a context is a set of rows of bytes; `updater/rows.rs` gives them meaning.

mod contract;
mod embedded;
mod postgres;

use std::{path::Path, time::Duration};

pub use self::contract::{Change, News, Row, Store, StoreError};
use crate::{Error, Options, secrets::may_hold_password};

/// The store that the options ask for, and a name for it that holds no password.
pub fn choose(config_name: &str, options: &Options) -> Result<(Box<dyn Store>, String), Error> {
    let file = |path: String| Ok((Box::new(embedded::Embedded::new(path.as_ref())) as Box<dyn Store>, path));
    let unusable = |cause: StoreError| Error::Store { store: "--store".into(), cause: cause.to_string() };
    let Some(location) = &options.store else {
        return file(format!("{}.redb", Path::new(config_name).file_stem().unwrap_or_default().display()));
    };
    let scheme = location.trim_start().split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    if matches!(scheme.as_deref(), Some("postgres" | "postgresql")) {
        let timeout = Duration::from_secs(options.store_timeout_s.into());
        let store = postgres::Postgres::new(location, timeout).map_err(unusable)?;
        Ok((Box::new(store), "the PostgreSQL database".into()))
    } else if location.is_empty() || may_hold_password(location) {
        let expected = "it must be a URL like postgres://USER@HOST/DATABASE, or a file's path that is nothing like one";
        Err(unusable(expected.into()))
    } else {
        file(location.clone())
    }
}
