//! How a scene names a brain or a kind of sensor. What the names mean is up to a `Registry`.

use std::{fmt, sync::Arc};

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::syntax;

/// Such as `Merwol`, `Script("mine.rhai")` or `Circler(turn: 30)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Named {
    name: Arc<str>,
    pub argument: Argument,
}

/// What follows a name, in round brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    None,
    /// The name of a file or a learner.
    Text(Arc<str>),
    /// Fields as the scene file has them, with their brackets.
    Settings(Arc<str>),
}

impl Named {
    /// `MERWOL` and `merwol` are both `Merwol`.
    pub fn new(name: &str) -> Self {
        let is_mixed = name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
        let name = match name.split_at_checked(1) {
            Some((first, rest)) if !is_mixed => format!("{}{}", first.to_uppercase(), rest.to_lowercase()).into(),
            _ => name.into(),
        };
        Self { name, argument: Argument::None }
    }

    pub fn with_text(name: &str, text: &str) -> Self {
        Self { argument: Argument::Text(text.into()), ..Self::new(name) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> Option<&str> {
        match &self.argument {
            Argument::Text(text) => Some(text),
            _ => None,
        }
    }

    /// `written` is one RON value.
    fn read(written: &str) -> Result<Self, &'static str> {
        let name_length = written.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(written.len());
        let (name, brackets) = written.split_at(name_length);
        if !name.starts_with(char::is_alphabetic) {
            return Err(if written.starts_with('"') { "expected a name, with no quotes" } else { "expected a name" });
        }
        let argument = match brackets.trim_start() {
            "" => Argument::None,
            brackets => match syntax::read::<(String,)>(brackets) {
                Ok((text,)) => Argument::Text(text.into()),
                Err(_) => Argument::Settings(brackets.into()),
            },
        };
        Ok(Self { argument, ..Self::new(name) })
    }
}

/// The brain of a robot that is made in code, and given no other.
impl Default for Named {
    fn default() -> Self {
        Self::new("Merwol")
    }
}

/// As in a scene file.
impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.argument {
            Argument::None => f.write_str(&self.name),
            Argument::Text(text) => write!(f, "{}({})", self.name, syntax::write(text, 0).trim_end()),
            Argument::Settings(settings) => write!(f, "{}{settings}", self.name),
        }
    }
}

// Serde's enums must list their names beforehand, so these go through the value's text.
impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_ron(&self.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(syntax::trimmed(<&RawValue>::deserialize(deserializer)?)).map_err(de::Error::custom)
    }
}
