//! Reading and writing users' files, and telling them where one is wrong.

mod diagnostic;
mod read;
mod readings;
mod spreadsheet;
mod text;
#[cfg(not(target_arch = "wasm32"))]
mod write;

pub use diagnostic::{Diagnostic, Source, did_you_mean};
pub use read::{Limit, has_extension, read_bytes};
pub use readings::{READINGS, parse_readings};
pub use spreadsheet::{Csv, as_cell};
pub use text::{Decoded, decode};
#[cfg(not(target_arch = "wasm32"))]
pub use write::{AtomicFile, write_atomically};
