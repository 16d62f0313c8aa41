//! The colour that a scene asks for. Nothing in the world depends on it.

use serde::{Deserialize, Serialize};

/// Red, green and blue, in sRGB. It is written as `"#e0452b"`, or by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

const NAMED: [(&str, u32); 12] = [
    ("red", 0xe5484d),
    ("orange", 0xf5923b),
    ("yellow", 0xf2d54b),
    ("green", 0x4cc26b),
    ("cyan", 0x45d0dc),
    ("blue", 0x4a8df0),
    ("purple", 0xa678e8),
    ("pink", 0xf28cc0),
    ("brown", 0xa1714a),
    ("white", 0xf2f2f2),
    ("grey", 0x909090),
    ("black", 0x202020),
];

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let text = written.trim().to_lowercase().replace("gray", "grey");
        let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let digits = Some(text.trim_start_matches('#')).filter(is_hex);
        let named = NAMED.iter().find(|(name, _)| *name == text).map(|&(_, number)| number);
        let number = named.or_else(|| u32::from_str_radix(digits?, 16).ok()).ok_or_else(|| {
            let names = NAMED.map(|(name, _)| name).join(", ");
            format!("expected a colour as six digits, such as \"#e5484d\", or one of {names}")
        })?;
        let [_, red, green, blue] = number.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
