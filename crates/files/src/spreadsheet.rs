//! CSV that pandas, R and spreadsheets read as it is.

use std::{borrow::Cow, io};

use serde::Serialize;

use super::printable;

pub struct Csv<W: io::Write>(csv::Writer<W>);

impl<W: io::Write> Csv<W> {
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().has_headers(false).from_writer(out))
    }

    /// A tuple or a list of cells. `None` is an empty cell. Pass users' text through [`as_cell`].
    pub fn row(&mut self, cells: impl Serialize) -> io::Result<()> {
        self.0.serialize(cells).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => io::Error::other(error),
        })
    }

    pub fn out(&self) -> &W {
        self.0.get_ref()
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, and makes it [`printable`].
pub fn as_cell(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{}", printable(text)).into() } else { printable(text) }
}
