//! `--vary PATH=A,B,C`.

use std::{collections::BTreeSet, fmt, str::FromStr};

use photovore_sim::scene::Override;
use serde::{Deserialize, Serialize};

/// A value of the scene, and what to try in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    pub path: String,
    pub values: Vec<String>,
}

impl FromStr for Factor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Override { path, value } =
            text.parse().map_err(|_| "expected PATH=A,B,C, such as arena.ambient_lux=10,300,3000")?;
        let values = split(&value)?;
        let mut seen = BTreeSet::new();
        match values.iter().find(|&&value| value.is_empty() || !seen.insert(value)) {
            Some(&"") => Err("one of the values is empty".into()),
            Some(repeated) => Err(format!("`{repeated}` is there twice")),
            None => Ok(Self { path, values: values.into_iter().map(str::to_owned).collect() }),
        }
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.path, self.values.join(","))
    }
}

/// At the commas that are outside brackets and quotes.
fn split(list: &str) -> Result<Vec<&str>, &'static str> {
    const UNBALANCED: &str = "its brackets or quotes do not match";
    let (mut values, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0_usize, false);
    let mut characters = list.char_indices();
    while let Some((at, character)) = characters.next() {
        match (character, quoted) {
            ('"', _) => quoted = !quoted,
            ('\\', true) => _ = characters.next(),
            ('(' | '[' | '{', false) => depth += 1,
            (')' | ']' | '}', false) => depth = depth.checked_sub(1).ok_or(UNBALANCED)?,
            (',', false) if depth == 0 => {
                values.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    values.push(list[start..].trim());
    if quoted || depth > 0 { Err(UNBALANCED) } else { Ok(values) }
}
