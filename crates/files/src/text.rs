//! From bytes to text and back, for files and for the service's requests alike.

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

/// The encoding that a file's byte order mark names, if it has one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        Self(encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
    }

    /// `encoding_rs` writes neither UTF-16 nor a mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.0 else { return text.into() };
        let marked = format!("\u{feff}{text}");
        if encoding == encoding_rs::UTF_8 {
            return marked.into();
        }
        let order = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        marked.encode_utf16().flat_map(order).collect()
    }
}

/// Spells out, as JSON does, each character that a terminal would obey or that XML cannot hold. Tabs and lines stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unprintable = |c: char| c.is_control() && !matches!(c, '\t' | '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars().map(|c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}
