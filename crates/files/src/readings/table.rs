//! Rows of one or more cells, with or without a header. Any lines above them are a title or a greeting.

use std::collections::BTreeSet;

use super::{
    Log, Readings, SAMPLE_LINES,
    choice::{Column, USUAL_NAME, choose, is_named},
    has_digit, is_number,
};
use crate::Diagnostic;

/// A comma comes late, since it may be a decimal one. A single column is read with the first.
const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];

/// How far along a row the first column of numbers is looked for.
const MOST_COLUMNS_TRIED: usize = 64;

pub struct Layout {
    /// The byte at which the first row starts, which may be the header.
    start: usize,
    separator: char,
    has_header: bool,
}

impl Layout {
    /// If some row has the name that is wanted.
    pub fn under_heading(log: Log, wanted: Option<&str>) -> Option<Self> {
        let name = wanted.filter(|wanted| !is_number(wanted)).unwrap_or(USUAL_NAME);
        log.lines().take(SAMPLE_LINES).find_map(|line| {
            // Spaces are left to `of`, or a title with that word in it would be a header.
            let mut separators = SEPARATORS.into_iter().filter(|&separator| separator != ' ');
            let separator = separators.find(|&separator| line.split(separator).any(|cell| is_named(cell, name)))?;
            Some(Self { start: log.range_of(line).start, separator, has_header: true })
        })
    }

    /// Goes by what most lines are like.
    pub fn of(log: Log) -> Result<Self, Diagnostic> {
        let sample: Vec<&str> = log.sample().collect();
        let most = |test: &dyn Fn(&str) -> bool| 2 * sample.iter().filter(|line| test(line)).count() > sample.len();
        let separator =
            SEPARATORS.into_iter().find(|&separator| most(&|line| line.trim_matches(' ').contains(separator)));
        let separator = separator.unwrap_or(SEPARATORS[0]);
        let has_number_at = |line: &str, at: usize| cells(line, separator).nth(at).is_some_and(is_number);
        let numbers = (0..MOST_COLUMNS_TRIED).find(|&at| most(&|line| has_number_at(line, at))).unwrap_or(0);

        let mut above: Option<&str> = None;
        for line in log.lines().filter(|line| cells(line, separator).any(|cell| !cell.is_empty())) {
            if has_number_at(line, numbers) {
                let header = above.filter(|above| cells(above, separator).count() == cells(line, separator).count());
                let start = log.range_of(header.unwrap_or(line)).start;
                return Ok(Self { start, separator, has_header: header.is_some() });
            }
            above = Some(line);
        }
        Err(log.source.error(0..0, "there are no readings here: expected a number from 0 to 1023 on each line"))
    }
}

/// Good enough to judge a layout by. The rows themselves are read as CSV.
fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    line.split(separator)
        .map(|cell| cell.trim().trim_matches('"'))
        .filter(move |cell| separator != ' ' || !cell.is_empty())
}

pub fn read(log: Log, layout: &Layout, wanted: Option<&str>) -> Result<Readings, Diagnostic> {
    let columns = columns(log, layout)?;
    let (chosen, chosen_column) =
        choose(&columns, wanted).map_err(|cause| log.source.error(layout.start..layout.start, cause))?;

    // A board that is reset prints its greeting and its header again.
    let mut greeting: BTreeSet<&str> = log.text[..layout.start].split(['\n', '\r']).map(str::trim).collect();
    let mut values = Vec::new();
    for (index, row) in rows(log, layout).enumerate() {
        let (text, cells) = row?;
        if index == 0 && layout.has_header {
            greeting.insert(text.trim());
        } else if is_aside(text, &cells, layout.separator) || greeting.contains(text.trim()) {
            continue;
        } else if cells.iter().skip(columns.len()).any(|extra| !extra.is_empty()) {
            let first = if layout.has_header { "the header" } else { "the first" };
            return Err(
                log.refuse(text, format!("this row has more cells than {first}; is a comma splitting a number?"))
            );
        } else if text.trim_end().contains(['\r', '\n']) && text.matches('"').count() % 2 == 1 {
            return Err(log.refuse(text, "a quotation mark in this row is never closed"));
        } else {
            values.push(log.reading(cells.get(chosen).map_or("", String::as_str), text)?);
        }
    }
    Ok(Readings { values, chosen_column })
}

/// A comment, or a message of the sketch's. One word, such as `nan`, may stand for a reading, and so is none.
fn is_aside(row: &str, cells: &[String], separator: char) -> bool {
    let is_message = !has_digit(row) && row.trim().contains(' ') && (cells.len() == 1 || separator == ' ');
    is_message || row.trim_start().starts_with("# ")
}

fn columns(log: Log, layout: &Layout) -> Result<Vec<Column>, Diagnostic> {
    let mut columns = Vec::new();
    for (index, row) in rows(log, layout).take(SAMPLE_LINES).enumerate() {
        let (_, cells) = row?;
        if index == 0 {
            columns.resize_with(cells.len(), Column::default);
        }
        for (column, cell) in columns.iter_mut().zip(cells) {
            match index == 0 && layout.has_header {
                true => column.name = cell,
                false => column.sample.push(cell),
            }
        }
    }
    Ok(columns)
}

/// Each row that is not empty, as its text and its cells.
fn rows<'a>(log: Log<'a>, layout: &Layout) -> impl Iterator<Item = Result<(&'a str, Vec<String>), Diagnostic>> {
    let (text, separator) = (&log.text[layout.start..], layout.separator);
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).trim(csv::Trim::All);
    let (mut table, mut row) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(move || {
        loop {
            let from = table.position().byte() as usize;
            match table.read_record(&mut row) {
                Ok(true) if row.iter().all(str::is_empty) => {}
                Ok(true) => {
                    let text = text[from..table.position().byte() as usize].trim_start_matches(['\r', '\n']);
                    let cells = row.iter().filter(|cell| separator != ' ' || !cell.is_empty());
                    return Some(Ok((text, cells.map(String::from).collect())));
                }
                Ok(false) => return None,
                Err(error) => return Some(Err(Diagnostic::new(&log.source.name, error.to_string()))),
            }
        }
    })
}
