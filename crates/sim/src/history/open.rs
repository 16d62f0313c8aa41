//! From a scene file or a saved run to something that plays. Every command and the window open files this way.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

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
    /// All that was read from the disk, which no output may replace.
    pub paths: Vec<PathBuf>,
}

impl Opened {
    /// `name` is a path, a built-in scene or a share link.
    pub fn open(name: &Path, overrides: &[Override], registry: &Registry) -> Result<Self, Diagnostic> {
        let (source, folder) = Self::source(name)?;
        Self::read(&source, &folder, overrides, registry)
    }

    /// The text that [`Self::open`] reads.
    pub fn source(name: &Path) -> Result<(Source, Folder), Diagnostic> {
        match has_extension(name, Run::EXTENSION) {
            true => Ok((Source::read(name, Run::LIMIT)?, Folder::None)),
            false => Scene::source(name),
        }
    }

    /// Refuses a scene with a brain whose file can't run. A saved run plays as it was, whatever it holds.
    pub fn read(
        source: &Source,
        folder: &Folder,
        overrides: &[Override],
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        let opened = Self::start(source, folder, overrides, registry)?;
        if !has_extension(&source.name, Run::EXTENSION) {
            let title = |name: &str| match opened.linked.contains_key(name) {
                true => folder.path_of(name).display().to_string(),
                false => format!("{} > {name}", source.name),
            };
            registry.check_files(opened.playback.simulation().scene(), title)?;
        }
        Ok(opened)
    }

    /// Here a fault in a brain's file only stops that brain's robots.
    fn start(
        source: &Source,
        folder: &Folder,
        overrides: &[Override],
        registry: &Registry,
    ) -> Result<Self, Diagnostic> {
        if !has_extension(&source.name, Run::EXTENSION) {
            let Loaded { scene, linked, source, paths } = registry.load(source, folder, overrides)?;
            let playback = Playback::with_registry(scene, registry.clone());
            return Ok(Self { playback: playback.map_err(|problem| problem.report(&source))?, linked, paths });
        }
        if let Some(change) = overrides.first() {
            return Err(Diagnostic::new(
                &source.name,
                format!("cannot set {change}: a saved run is replayed exactly as it was"),
            ));
        }
        let playback = Playback::replay(Run::parse(source)?, registry).map_err(|problem| problem.report(source))?;
        Ok(Self { playback, linked: BTreeMap::new(), paths: Vec::from_iter(source.path.clone()) })
    }
}
