//! Commands that are safe to paste into a POSIX shell.

pub fn command(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| {
        let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_-+.,/:=".contains(c));
        if is_plain && !word.is_empty() { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}
