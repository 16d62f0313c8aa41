//! RON's errors, in words that name the mistake that was probably made.

use photovore_files::did_you_mean;
use ron::error::Error;

use super::limits;

const NEEDS_QUOTES: &str = "expected text in straight double quotes";

/// `before` and `after` are the text on either side of the place.
pub fn explain(error: &Error, before: &str, after: &str) -> String {
    let follows_a_digit = before.trim_end().ends_with(|c: char| c.is_ascii_digit());
    let has = |part: &str| before.contains(part) || after.contains(part);
    match error {
        _ if has("\r") && !has("\n") && has("//") => {
            "its lines end in CR alone, so a comment never ends; save it with LF or CRLF".into()
        }
        Error::NoSuchStructField { found, .. } if found == "simulation" => {
            "this is a saved run, and its name must end in .run".into()
        }
        Error::NoSuchStructField { expected, found, .. } => {
            format!("unknown field `{found}`; {}", did_you_mean(found, expected.iter().copied()))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!("unknown name `{found}`; {}", did_you_mean(found, expected.iter().copied()))
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::ExceededRecursionLimit => format!("this passes the limit of {} levels of nesting", limits::NESTING),
        Error::ExpectedString => NEEDS_QUOTES.into(),
        Error::ExpectedComma | Error::UnexpectedChar(_) | Error::ExpectedChar | Error::ExpectedFloat
            if is_after_a_name_and_bracket(before) =>
        {
            NEEDS_QUOTES.into()
        }
        Error::ExpectedFloat => "expected a number, such as 0.5".into(),
        Error::ExpectedNamedStructLike("Point" | "Size") => {
            "expected two numbers in round brackets, such as (1.0, 0.5)".into()
        }
        Error::ExpectedNamedStructLike("SensorEntry")
        | Error::ExpectedDifferentStructName { expected: "SensorEntry", .. } => {
            r#"expected a sensor, such as (name: "eye", kind: Light)"#.into()
        }
        Error::ExpectedMap => r#"expected names in quotes within braces, such as {"turn": 20}"#.into(),
        Error::Message(cause) => cause.clone(),
        Error::ExpectedNamedStructLike(name) | Error::ExpectedDifferentStructName { expected: name, .. } => {
            format!("expected `(` to open the {}", name.to_lowercase())
        }
        Error::Eof => "the file ends too early".into(),
        Error::SuggestRawIdentifier(found) if found.starts_with(|c: char| c.is_ascii_digit()) => {
            "write a number with a point and no commas, such as 0.15 or 1000".into()
        }
        Error::IntegerOutOfBounds => "this whole number is outside the field's range".into(),
        Error::ExpectedComma if follows_a_digit && after.starts_with('.') => "expected a whole number".into(),
        Error::ExpectedComma if follows_a_digit => "expected a comma; a number is written with no unit".into(),
        other => match after.chars().next() {
            Some('#') => "a comment starts with `//`".into(),
            Some('"') if *other == Error::ExpectedIdentifier => "expected a name, with no quotes".into(),
            Some(odd) if !odd.is_ascii() && !odd.is_alphanumeric() => {
                format!("the character U+{:04X} cannot stand here; type this part again", u32::from(odd))
            }
            _ => other.to_string(),
        },
    }
}

/// As in `Script(mine.rhai)`, where a shell may have eaten the quotes.
fn is_after_a_name_and_bracket(before: &str) -> bool {
    let outside = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_-./'".contains(c)).strip_suffix('(');
    outside.is_some_and(|outside| outside.ends_with(char::is_alphabetic) && !outside.ends_with("Some"))
}
