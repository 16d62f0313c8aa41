//! What the text of a scene's `files` must satisfy. A saved run's scene is spared this, and plays as it was.

use std::{collections::BTreeSet, fmt};

use photovore_files::{Diagnostic, Source, has_extension};
use serde::{
    Deserialize, Deserializer,
    de::{Error, IgnoredAny, MapAccess, Visitor},
};

use super::{Scene, VERSION, limits, syntax};

impl Scene {
    /// Reads a scene file within its limits. Nothing but that and the syntax is checked.
    pub(crate) fn parse_file(source: &Source) -> Result<Self, Diagnostic> {
        limits::SCENE.check(&source.name, source.text.len())?;
        if !source.text.contains("files") {
            limits::SCENE_WITHOUT_STATE.check(&source.name, source.text.len())?;
        }
        let scene = Self::parse_text(source)?;
        scene.check_file_size(&source.name, source.text.len())?;
        if !scene.files.is_empty() {
            syntax::parse(source, VERSION, |_: &OnlyFiles| VERSION)?;
        }
        Ok(scene)
    }

    /// Refuses a file of this scene that is too large to be read.
    pub fn check_file_size(&self, name: &str, size_bytes: usize) -> Result<(), Diagnostic> {
        let states = self.files.iter().filter(|(name, _)| has_extension(name, "json"));
        let state_bytes: usize = states.map(|(_, text)| text.len()).sum();
        limits::SCENE.check(name, size_bytes)?;
        limits::SCENE_WITHOUT_STATE.check(name, size_bytes.saturating_sub(state_bytes))
    }
}

/// Reading this refuses a name that is there twice, where a map would keep the last text in silence.
#[derive(Deserialize)]
#[serde(rename = "Scene")]
struct OnlyFiles {
    #[serde(rename = "files")]
    _names: DistinctNames,
}

struct DistinctNames;

impl<'de> Deserialize<'de> for DistinctNames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self)
    }
}

impl<'de> Visitor<'de> for DistinctNames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("files by their names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut files: A) -> Result<Self, A::Error> {
        let mut names = BTreeSet::new();
        while let Some(name) = files.next_key::<String>()? {
            if let Some(name) = names.replace(name) {
                return Err(A::Error::custom(format!("there is already a file named `{name}`")));
            }
            files.next_value::<IgnoredAny>()?;
        }
        Ok(self)
    }
}
