//! From a scene file or a saved run to something that plays. Every command and the window open files this way.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use photovore_files::{Diagnostic, Source, has_extension};

use super::{Playback, Run};
use crate::{
    load::Loaded,
    registry::Registry,
    scene::{Folder, Override, Scene},
};

pub struct Opened {
    pub playback: Playback,
    /// The files that were read from beside the scene.
    pub linked: BTreeMap<String, Arc<str>>,
}

impl Opened {
    /// `name` is a path or a built-in scene.
    pub fn open(name: &Path, overrides: &[Override], registry: &Registry) -> Result<Self, Diagnostic> {
        let (source, folder) = match has_extension(name, Run::EXTENSION) {
            true => (Source::read(name, Run::LIMIT)?, Folder::None),
            false => Scene::source(name)?,
        };
        Self::read(&source, &folder, overrides, registry)
    }

    pub fn read(
        source: &Source,
        folder: &Folder,
        overrides: &[Override],
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        if !has_extension(&source.name, Run::EXTENSION) {
            let Loaded { scene, linked, source } = registry.load(source, folder, overrides)?;
            let playback = Playback::with_registry(scene, registry.clone());
            return Ok(Self { playback: playback.map_err(|problem| problem.report(&source))?, linked });
        }
        if let Some(change) = overrides.first() {
            return Err(Diagnostic::new(
                &source.name,
                format!("cannot set {change}: a saved run is replayed exactly as it was"),
            ));
        }
        let playback = Playback::replay(Run::parse(source)?, registry).map_err(|problem| problem.report(source))?;
        Ok(Self { playback, linked: BTreeMap::new() })
    }
}
