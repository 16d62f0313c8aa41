//! Light readings from a log, as the Arduino tools, spreadsheets and people write them.

mod choice;
mod labelled;
mod table;

use std::ops::Range;

use photovore_brain::Reading;

use super::{Diagnostic, Limit, Source};

pub const READINGS: Limit = Limit { megabytes: 256, kind: "a file of readings" };

/// A log's layout is judged by this many of its first lines.
const SAMPLE_LINES: usize = 1000;

pub struct Readings {
    pub values: Vec<Reading>,
    /// The column that they are from, if it was taken without being named.
    pub chosen_column: Option<String>,
}

/// `column` is a name, or a number that counts from 1.
pub fn parse_readings(source: &Source, column: Option<&str>) -> Result<Readings, Diagnostic> {
    let text = without_time_stamps(&source.text);
    let log = Log { source, text: &text };
    match table::Layout::under_heading(log, column) {
        Some(layout) => table::read(log, &layout, column),
        None if labelled::is_labelled(log) => labelled::read(log, column),
        None => table::read(log, &table::Layout::of(log)?, column),
    }
}

#[derive(Clone, Copy)]
struct Log<'a> {
    source: &'a Source,
    /// The source's text, with spaces in place of time stamps.
    text: &'a str,
}

impl<'a> Log<'a> {
    /// Those that are not blank.
    fn lines(self) -> impl Iterator<Item = &'a str> {
        self.text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
    }

    fn sample(self) -> impl Iterator<Item = &'a str> {
        self.lines().filter(|line| has_digit(line)).take(SAMPLE_LINES)
    }

    fn range_of(self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.text.as_ptr() as usize;
        start..start + part.len()
    }

    fn refuse(self, part: &str, cause: impl Into<String>) -> Diagnostic {
        self.source.error(self.range_of(part), cause)
    }

    /// `line` is where the cell is.
    fn reading(self, cell: &str, line: &str) -> Result<Reading, Diagnostic> {
        let cause = || format!("a reading must be a whole number from 0 to 1023, not `{cell:.80}`");
        counts(cell).ok_or_else(|| self.refuse(line, cause()))
    }
}

/// Blanks the serial monitor's time stamps, such as `14:02:07.315 -> `, so that every place stays where it was.
fn without_time_stamps(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let is_time =
            |stamp: &str| stamp.contains(':') && stamp.chars().all(|c| c.is_ascii_digit() || ":. ".contains(c));
        let rest = line.split_once("->").filter(|(stamp, _)| is_time(stamp)).map_or(line, |(_, rest)| rest);
        out.extend(std::iter::repeat_n(' ', line.len() - rest.len()));
        out.push_str(rest);
    }
    out
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn is_number(cell: &str) -> bool {
    has_digit(cell) && cell.replace(',', ".").parse::<f64>().is_ok()
}

/// A spreadsheet may show 506 as `506.0` or `506,00`. Three zeros could be thousands, and are refused.
fn counts(cell: &str) -> Option<Reading> {
    // NumPy saves it as `5.06e+02`.
    if cell.contains(['e', 'E']) {
        return counts(&cell.parse::<f64>().ok()?.to_string());
    }
    let (whole, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().map(Reading).filter(|&reading| reading <= Reading::MAX && matches!(decimals, "" | "0" | "00"))
}
