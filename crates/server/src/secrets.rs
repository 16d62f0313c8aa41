//! Keeps a database's password out of messages and out of files' names.

use std::ffi::OsString;

use crate::Error;

/// The words of a `host=… password=…` string.
const KEYWORDS: [&str; 6] = ["host", "hostaddr", "dbname", "user", "sslmode", "service"];

/// Call before the command line is parsed: any other error would repeat the argument that it is about.
pub fn refuse_misplaced_address(arguments: impl IntoIterator<Item = OsString>) -> Result<(), Error> {
    let arguments: Vec<String> = arguments.into_iter().map(|it| it.to_string_lossy().to_lowercase()).collect();
    // Other commands take links, settings and captions, which can look much like an address.
    let is_serving = arguments.get(1).is_some_and(|command| command == "serve");
    let is_surely_address = |text: &str| names_postgres(text) && text.contains('@') || text.contains("password=");
    let is_address = |text: &str| if is_serving { may_hold_password(text) } else { is_surely_address(text) };
    let is_misplaced =
        |pair: &[String]| pair[0] != "--store" && !pair[1].starts_with("--store=") && is_address(&pair[1]);
    arguments.windows(2).position(is_misplaced).map_or(Ok(()), |index| Err(Error::MisplacedAddress(index + 1)))
}

/// Whether this looks like a database's address, however badly it is written.
pub(crate) fn may_hold_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let without_drive = if matches!(text.get(1..3), Some(":/" | ":\\")) { &text[2..] } else { &text };
    let has_login = without_drive.split_once(':').is_some_and(|(_, rest)| rest.contains('@'));
    let has_keyword = text.split('=').rev().skip(1).map(str::trim_end).any(|before| {
        let word = before.rsplit([' ', '\t', '\n', ';', '?', '&']).next().unwrap_or_default();
        KEYWORDS.contains(&word) || word.ends_with("password") || word == "pwd"
    });
    names_postgres(&text) || text.contains("://") || has_login || has_keyword
}

fn names_postgres(text: &str) -> bool {
    text.split('=').any(|part| ["postgres:", "postgresql:"].iter().any(|scheme| part.trim_start().starts_with(scheme)))
}
