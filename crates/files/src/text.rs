//! From bytes to text, for files and for the service's requests alike.

use std::borrow::Cow;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether some bytes made no character, and became U+FFFD.
    pub is_malformed: bool,
}

/// UTF-8, or UTF-16 if a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text, is_malformed }
}
