use std::path::PathBuf;

use serde::Serialize;

use super::{Output, cannot_write};
use crate::{Csv, Diagnostic};

/// Rows on their way to an output.
pub struct CsvOutput {
    name: PathBuf,
    csv: Csv<Output>,
}

impl CsvOutput {
    pub fn new(out: Output) -> Self {
        Self { name: out.name().into(), csv: Csv::new(out) }
    }

    /// See [`Csv::row`].
    pub fn row(&mut self, cells: impl Serialize) -> Result<(), Diagnostic> {
        self.csv.row(cells).map_err(|error| cannot_write(&self.name, error))
    }

    /// See [`Output::is_unread`].
    pub fn is_unread(&self) -> bool {
        self.csv.out().is_unread()
    }

    pub fn finish(self) -> Result<(), Diagnostic> {
        self.csv.finish().map_err(|error| cannot_write(&self.name, error))?.finish()
    }
}
