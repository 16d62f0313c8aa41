//! Which of a log's columns holds the readings. Where several could, it asks.

use super::{counts, is_number};
use crate::did_you_mean;

pub const USUAL_NAME: &str = "reading";

/// A heading made only of these words says when a row was taken.
const CLOCK_WORDS: &str = "t time timestamp stamp date elapsed millis micros ms us µs s sec secs seconds milliseconds min minutes \
     step tick frame sample index row count number no n i id";

#[derive(Default)]
pub struct Column {
    /// Empty if it has none.
    pub name: String,
    /// Its first cells.
    pub sample: Vec<String>,
}

impl Column {
    fn is_clock(&self) -> bool {
        let name = self.name.to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
        if words.peek().is_some() {
            return words.all(|word| CLOCK_WORDS.split(' ').any(|clock| clock == word));
        }
        // `millis()` only rises, and soon passes any reading.
        let numbers: Option<Vec<u64>> = self.sample.iter().map(|cell| cell.parse().ok()).collect();
        numbers.is_some_and(|all| all.len() > 2 && all.is_sorted_by(|a, b| a < b) && all.last() > Some(&1023))
    }

    fn could_be_readings(&self) -> bool {
        !self.is_clock() && self.sample.iter().any(|cell| is_number(cell))
    }

    /// One is enough: a column with some bad values must not lose to a tidier one in silence.
    fn has_readings(&self) -> bool {
        self.sample.iter().any(|cell| counts(cell).is_some())
    }

    fn title(&self, index: usize) -> String {
        if self.name.is_empty() { (index + 1).to_string() } else { format!("{:.80}", self.name) }
    }
}

pub fn is_named(heading: &str, name: &str) -> bool {
    heading.trim().trim_matches('"').trim().to_lowercase() == name.trim().to_lowercase()
}

/// The column's place, and its title if it was taken without being named.
pub fn choose(columns: &[Column], wanted: Option<&str>) -> Result<(usize, Option<String>), String> {
    let places =
        |test: &dyn Fn(&Column) -> bool| (0..columns.len()).filter(|&at| test(&columns[at])).collect::<Vec<_>>();
    if let Some(number) = wanted.and_then(|wanted| wanted.parse::<usize>().ok()) {
        let missing = || format!("there is no column {number}: they count from 1 to {}", columns.len());
        return (1..=columns.len()).contains(&number).then(|| (number - 1, None)).ok_or_else(missing);
    }
    let name = wanted.unwrap_or(USUAL_NAME);
    match places(&|column| is_named(&column.name, name))[..] {
        [only] => return Ok((only, None)),
        [] if wanted.is_some() => {
            let titles: Vec<String> = columns.iter().enumerate().map(|(at, column)| column.title(at)).collect();
            return Err(format!(
                "no column is named `{name}`; {}",
                did_you_mean(name, titles.iter().map(String::as_str))
            ));
        }
        [] if columns.len() == 1 => return Ok((0, (!columns[0].name.is_empty()).then(|| columns[0].title(0)))),
        [] => {}
        _ => return Err(format!("several columns are named `{name}`; pick one by its number with --column")),
    }
    let candidates = places(&|column| column.could_be_readings() && column.has_readings());
    let candidates = if candidates.is_empty() { places(&Column::could_be_readings) } else { candidates };
    let titles: Vec<String> = candidates.iter().take(30).map(|&at| columns[at].title(at)).collect();
    match candidates[..] {
        [only] => Ok((only, titles.into_iter().next())),
        [] => Err("no column looks like readings; pick one with --column".into()),
        _ => Err(format!("the readings could be in column `{}`; pick one with --column", titles.join("` or `"))),
    }
}
