//! How a context is cut into rows, so that an event writes only what it changed.
//!
//! Keys and values are postcard, which has no field names. So a change to any stored type, here or in `vsla`, is a new
//! format version, unless it only adds to the end of a row. The samples in `tests/data` fail when that is forgotten.

use serde::{Deserialize, Serialize};
use vsla::Pattern;

use super::clock::Setting;
use crate::store::Row;

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// Holds an empty learned state as JSON, for its description of the configuration.
    Configuration,
    /// Holds their count, and the clock's `Setting`.
    Updates,
    /// Holds its `Automaton`.
    Pattern(Pattern),
    /// Holds its `RemoteRobot`.
    Robot(String),
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every stored type is plain data of known length")
}

/// A row may end after the count. Two zeros stand in for the setting, and are ignored if it has one.
pub fn decode_updates(value: &[u8]) -> postcard::Result<(u64, Setting)> {
    postcard::from_bytes(&[value, &[0, 0]].concat())
}

pub fn hold_learning(rows: &[Row]) -> bool {
    rows.iter().any(|(key, _)| matches!(postcard::from_bytes(key), Ok(Key::Pattern(_)) | Err(_)))
}
