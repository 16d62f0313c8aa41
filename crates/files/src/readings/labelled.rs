//! Lines of `name:value`, as the serial plotter takes them, or of `name = value`, as Arduino's examples print them.

use super::{
    Log, Readings, SAMPLE_LINES,
    choice::{Column, choose},
    is_number,
};
use crate::Diagnostic;

/// Whether most lines have a name before a number. A time of day, as in `Jan 5 12:30`, is not that.
pub fn is_labelled(log: Log) -> bool {
    let is_pair = |&(name, value): &(&str, &str)| {
        let is_hour = name.rsplit([' ', 'T']).next().is_some_and(|word| word.parse::<u8>().is_ok());
        is_number(value) && !(is_hour && value.split([',', '.']).next().is_some_and(|minutes| minutes.len() == 2))
    };
    2 * log.sample().filter(|line| pairs(line).iter().any(is_pair)).count() > log.sample().count()
}

/// Lines without the chosen name are about something else, and are passed over.
pub fn read(log: Log, wanted: Option<&str>) -> Result<Readings, Diagnostic> {
    let columns = columns(log);
    let (chosen, chosen_column) = choose(&columns, wanted).map_err(|cause| Diagnostic::new(&log.source.name, cause))?;
    let cells = log.lines().flat_map(pairs).filter(|(name, _)| *name == columns[chosen].name);
    let values = cells.map(|(_, value)| log.reading(value, value)).collect::<Result<_, _>>()?;
    Ok(Readings { values, chosen_column })
}

/// In the order in which their names first come.
fn columns(log: Log) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for (name, value) in log.sample().flat_map(pairs).take(SAMPLE_LINES) {
        match columns.iter_mut().find(|column| column.name == name) {
            Some(column) => column.sample.push(value.into()),
            None => columns.push(Column { name: name.into(), sample: vec![value.into()] }),
        }
    }
    // A name that comes only once is from a greeting, or from a first line that was cut short.
    if columns.iter().any(|column| column.sample.len() > 2) {
        columns.retain(|column| column.sample.len() > 1);
    }
    columns
}

fn pairs(mut line: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((before, after)) = line.split_once([':', '=']) {
        let name = before.rsplit([',', ';', '\t', '|']).next().unwrap_or_default();
        let name = name.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end().trim_end_matches('"');
        line = after.trim_start();
        if !name.is_empty() {
            let (value, rest) = line.split_at(value_bytes(line));
            pairs.push((name, value));
            line = rest;
        }
    }
    pairs
}

/// A comma before a digit is part of the value, so that `1,023` is never taken for 1.
fn value_bytes(text: &str) -> usize {
    let ends = text.char_indices().find(|&(at, c)| match c {
        ',' => !text[at + 1..].starts_with(|next: char| next.is_ascii_digit()),
        _ => c.is_whitespace() || ";|}".contains(c),
    });
    ends.map_or(text.len(), |(at, _)| at)
}
