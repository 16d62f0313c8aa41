//! Reading and writing users' files, and telling them where one is wrong.

mod diagnostic;
#[cfg(not(target_arch = "wasm32"))]
pub mod interrupt;
#[cfg(not(target_arch = "wasm32"))]
mod output;
mod read;
mod readings;
mod spreadsheet;
mod text;

pub use diagnostic::{Diagnostic, Source, did_you_mean};
#[cfg(not(target_arch = "wasm32"))]
pub use output::{CsvOutput, Kind, Output, Outputs, is_same_file};
pub use read::{Limit, has_extension, read_bytes};
pub use readings::{READINGS, Readings, parse_readings};
pub use spreadsheet::{Csv, as_cell};
pub use text::{Decoded, decode, printable};
