//! Numbers that a scene gives to a robot's brain by name.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, MapAccess, Visitor},
};

use super::{Problem, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Params(pub BTreeMap<String, f64>);

impl Params {
    pub(super) fn validate(&self) -> Result<(), Problem> {
        if self.0.len() > limits::PARAMS {
            return Err(Problem::new(too_many()));
        }
        for (name, number) in &self.0 {
            let here = |problem: Problem| problem.within(name.as_str());
            check_script_name(name).map_err(here)?;
            if !number.is_finite() {
                return Err(here(Problem::new(format!("must be a finite number, not {number}"))));
            }
        }
        Ok(())
    }
}

/// Refuses a name that could not follow a dot, in a script or in a path.
pub(crate) fn check_script_name(name: &str) -> Result<(), Problem> {
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_word && name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.len() <= limits::NAME_BYTES {
        return Ok(());
    }
    Err(Problem::new(format!(
        "a name that scripts use starts with a letter, and has up to {} of a to z, digits and `_`",
        limits::NAME_BYTES
    )))
}

fn too_many() -> String {
    format!("this passes the limit of {} parameters on a robot", limits::PARAMS)
}

/// A map would keep the last of two numbers with one name, in silence.
impl<'de> Deserialize<'de> for Params {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Params {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("numbers by their names")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(name) = entries.next_key::<String>()? {
            if self.0.contains_key(&name) {
                return Err(A::Error::custom(format!("there is already a parameter named `{name}`")));
            } else if self.0.len() == limits::PARAMS {
                return Err(A::Error::custom(too_many()));
            }
            self.0.insert(name, entries.next_value()?);
        }
        Ok(self)
    }
}
