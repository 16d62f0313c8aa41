//! RON text: reading it with clear errors, finding a value in it by path, and writing it tidily.

use std::{collections::BTreeMap, fmt, ops::Range};

use photovore_files::{Diagnostic, Source};
use ron::{extensions::Extensions, value::RawValue};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};

use super::{Step, limits, syntax_errors::explain};

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(limits::NESTING)
}

/// Reads a format that is at `version`. A file from a later one is refused as such, whatever else is wrong with it.
pub fn parse<T: DeserializeOwned>(source: &Source, version: u32, version_of: fn(&T) -> u32) -> Result<T, Diagnostic> {
    let parsed = options().from_str::<T>(&source.text);
    let find_version = || locate(&source.text, &[Step::from("version")]);
    let found = match &parsed {
        Ok(value) => Some(version_of(value)),
        Err(_) => source.text.contains("version").then(|| source.text[find_version()].parse().ok()).flatten(),
    };
    match found {
        Some(0) => Err(source.error(find_version(), "versions start at 1")),
        Some(found) if found > version => Err(source.error(
            find_version(),
            format!("this file is version {found}, and this Photovore reads up to version {version}; update Photovore"),
        )),
        _ => parsed.map_err(|error| locate_error(source, &error)),
    }
}

/// Reads a part of a file. The error is only the cause.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    options().from_str(text).map_err(|error| locate_error(&Source::new("", text), &error).cause)
}

fn locate_error(source: &Source, error: &ron::error::SpannedError) -> Diagnostic {
    let [start, end] = [error.span.start, error.span.end].map(|at| source.offset(at.line, at.col));
    let marked = source.text.get(start..end).unwrap_or_default();
    let (before, after) = source.text.split_at(end - marked.trim_start().len());
    source.error(before.len()..end, explain(&error.code, before, after))
}

/// One thing to a line, down to this depth.
pub fn write(value: &impl Serialize, depth: usize) -> String {
    let written = |escaped| {
        let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n").escape_strings(escaped);
        options().to_string_pretty(value, style).expect("our formats are plain data, and not deep") + "\n"
    };
    // Scripts and XML read best unescaped, but a file with a bare NUL in it is not text.
    Some(written(false)).filter(|text| !text.contains('\0')).unwrap_or_else(|| written(true))
}

/// The bytes of the value at `path`, or of its nearest ancestor that the text spells out.
pub fn locate(text: &str, path: &[Step]) -> Range<usize> {
    let Some(mut node) = root(text) else { return 0..0 };
    for step in path {
        match children(node).into_iter().find(|(own, _)| own == step) {
            Some((_, child)) => node = child,
            None => break,
        }
    }
    range_in(text, node)
}

pub fn root(text: &str) -> Option<&str> {
    plainly_trimmed(text).or_else(|| {
        // A raw value may not end in a comment whose line is left open.
        let closed = format!("{text}\n");
        text.get(range_in(&closed, trimmed(options().from_str(&closed).ok()?)))
    })
}

/// A value without the space and comments around it.
pub fn trimmed(raw: &RawValue) -> &str {
    let text = raw.get_ron().trim();
    if !text.contains('/') {
        return text;
    }
    plainly_trimmed(text).unwrap_or_else(|| raw.trim().get_ron())
}

/// A bracketed value that clearly has no comment around it. RON's own trimming parses all of it again.
fn plainly_trimmed(text: &str) -> Option<&str> {
    let text = text.trim();
    let last_line = text.rsplit('\n').next()?;
    (text.starts_with(['(', '[']) && text.ends_with([')', ']']) && !last_line.contains("//")).then_some(text)
}

pub fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// A value without its `Some(..)` or its type's name.
pub fn bare(node: &str) -> &str {
    let node = node.strip_prefix("Some(").and_then(|inner| inner.strip_suffix(')')).map_or(node, str::trim);
    node.trim_start_matches(char::is_alphanumeric).trim_start()
}

/// The fields of a struct, or the entries of a map, a list or a tuple, as slices of the text.
pub fn children(node: &str) -> Vec<(Step, &str)> {
    let node = bare(node);
    if node.starts_with('{') {
        return map_entries(node).into_iter().map(|entry| (Step::Field(entry.name), entry.value)).collect();
    }
    [Shape::Struct, Shape::List, Shape::Tuple]
        .into_iter()
        .find_map(|shape| options().from_str_seed(node, shape).ok())
        .unwrap_or_default()
}

/// One of a map whose keys are text. `key` and `value` are slices of the map's text.
pub struct MapEntry<'a> {
    pub name: String,
    pub key: &'a str,
    pub value: &'a str,
}

pub fn map_entries(node: &str) -> Vec<MapEntry<'_>> {
    let map: BTreeMap<&RawValue, &RawValue> = options().from_str(node).unwrap_or_default();
    let entry =
        |(key, value)| Some(MapEntry { name: read(trimmed(key)).ok()?, key: trimmed(key), value: trimmed(value) });
    let mut entries: Vec<MapEntry> = map.into_iter().filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.key.as_ptr());
    entries
}

#[derive(Clone, Copy)]
enum Shape {
    Struct,
    List,
    Tuple,
}

impl<'de> DeserializeSeed<'de> for Shape {
    type Value = Vec<(Step, &'de str)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        match self {
            Self::Struct => deserializer.deserialize_struct("", &[], self),
            Self::List => deserializer.deserialize_seq(self),
            Self::Tuple => deserializer.deserialize_tuple(0, self),
        }
    }
}

impl<'de> Visitor<'de> for Shape {
    type Value = Vec<(Step, &'de str)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct, a list or a tuple")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Name {
            Any(String),
        }
        let mut children = Vec::new();
        while let Some((Name::Any(name), raw)) = fields.next_entry::<Name, &RawValue>()? {
            children.push((Step::Field(name), trimmed(raw)));
        }
        Ok(children)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some(raw) = entries.next_element::<&RawValue>()? {
            children.push((Step::Index(children.len()), trimmed(raw)));
        }
        Ok(children)
    }
}
