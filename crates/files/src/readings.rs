//! The `reading` column of a CSV file, as a logger or a spreadsheet saves it.

use photovore_brain::Reading;

use super::{Diagnostic, Limit, Source};

pub const READINGS: Limit = Limit { megabytes: 256, kind: "a file of readings" };

pub fn parse_readings(source: &Source) -> Result<Vec<Reading>, Diagnostic> {
    const SEPARATORS: [char; 4] = [';', '\t', '|', ','];
    let is_heading = |cell: &str| cell.trim().trim_matches('"').trim().eq_ignore_ascii_case("reading");
    // Any rows above the header are a title.
    let header = source.text.split(['\n', '\r']).find_map(|line| {
        let separator = SEPARATORS.into_iter().find(|&separator| line.split(separator).any(is_heading))?;
        Some((line.as_ptr() as usize - source.text.as_ptr() as usize, separator))
    });
    let (start, separator) = header.ok_or_else(|| source.error(0..0, "no row has a column named `reading`"))?;

    let mut table = csv::ReaderBuilder::new();
    let mut table = table
        .delimiter(separator as u8)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(&source.text.as_bytes()[start..]);
    let unreadable = |error: csv::Error| Diagnostic::new(&source.name, error.to_string());
    let headings = table.headers().map_err(unreadable)?;
    let [column] = (0..headings.len()).filter(|&column| is_heading(&headings[column])).collect::<Vec<_>>()[..] else {
        return Err(source.error(start..start, "exactly one column must be named `reading`"));
    };

    let (mut readings, mut row, width) = (Vec::new(), csv::StringRecord::new(), headings.len());
    while table.read_record(&mut row).map_err(unreadable)? {
        let [from, to] =
            [row.position(), Some(table.position())].map(|at| start + at.map_or(0, |at| at.byte() as usize));
        let raw = source.text[from..to].trim_start_matches(['\r', '\n']);
        let refuse = |cause: &str| source.error(to - raw.len()..to, cause);
        let cell = row.get(column).unwrap_or_default();
        if row.iter().all(str::is_empty) {
            continue;
        } else if row.iter().skip(width).any(|extra| !extra.is_empty()) {
            return Err(refuse("this row has more cells than the header; is a comma splitting a number?"));
        } else if raw.trim_end().contains(['\r', '\n']) && raw.matches('"').count() % 2 == 1 {
            return Err(refuse("a quotation mark in this row is never closed"));
        }
        let not_a_reading = || refuse(&format!("a reading must be a whole number from 0 to 1023, not `{cell}`"));
        readings.push(counts(cell).ok_or_else(not_a_reading)?);
    }
    Ok(readings)
}

/// A spreadsheet may show 506 as `506.0` or `506,00`. Three zeros could be thousands, and are refused.
fn counts(cell: &str) -> Option<Reading> {
    let (whole, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().map(Reading).filter(|&reading| reading <= Reading::MAX && matches!(decimals, "" | "0" | "00"))
}
