//! From a file's text to a valid scene that holds the text of every file it names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Brain, Kind, Override, Problem, Scene, VERSION, built_in, limits, link, syntax};
use crate::files::{Diagnostic, Limit, Source, has_extension};

/// Where the files that a scene names are looked for, if it doesn't carry them.
#[derive(Clone, Debug, PartialEq)]
pub enum Folder {
    Disk(PathBuf),
    BuiltIn,
    /// The scene came from a link or a browser, and may not read the disk.
    None,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub scene: Scene,
    /// The files that were read from beside the scene, as they were then.
    pub linked: BTreeMap<String, Arc<str>>,
    /// The text that was read, after any overrides.
    pub source: Source,
}

impl Scene {
    /// A scene that carries all its files.
    pub fn from_ron(text: &str) -> Result<Self, Diagnostic> {
        Self::load(&Source::new("scene", text), &Folder::None, &[]).map(|loaded| loaded.scene)
    }

    /// A draft can't be mended in a text editor, so it opens even if a body in it has no room.
    pub fn from_draft(source: &Source) -> Result<Self, Diagnostic> {
        let scene = Self::parse_text(source)?;
        scene.validate().map_err(|problem| problem.report(source))?;
        Ok(scene)
    }

    /// Opens a path or, if there is no such file, a built-in scene or a share link.
    pub fn open(name: impl AsRef<Path>, overrides: &[Override]) -> Result<Loaded, Diagnostic> {
        let (source, folder) = Self::source(name.as_ref())?;
        Self::load(&source, &folder, overrides)
    }

    pub fn source(name: &Path) -> Result<(Source, Folder), Diagnostic> {
        if let Some(text) = name.to_str().filter(|text| link::is_link(text) && !name.is_file()) {
            return Ok((link::read(text)?, Folder::None));
        }
        let is_bare_name = name.extension().is_none() && name.components().count() == 1;
        if is_bare_name && !name.is_file() {
            return Ok((built_in::scene(&name.to_string_lossy())?, Folder::BuiltIn));
        }
        Ok((Source::read(name, limits::SCENE)?, Folder::of(name)))
    }

    pub fn load(source: &Source, folder: &Folder, overrides: &[Override]) -> Result<Loaded, Diagnostic> {
        limits::SCENE.check(&source.name, source.text.len())?;
        let mut scene = Self::parse_text(source)?;
        let mut changed = None;
        for change in overrides {
            changed = Some(change.apply(changed.as_ref().unwrap_or(source))?);
        }
        if let Some(changed) = &changed {
            scene = Self::parse_text(changed)?;
        }

        let source = changed.unwrap_or_else(|| source.clone());
        let report = |problem: Problem| problem.report(&source);
        let linked = scene.read_linked_files(folder).map_err(report)?;
        scene.files.extend(linked.clone());
        scene.validate().map_err(report)?;
        scene.check_room().map_err(report)?;
        Ok(Loaded { scene, linked, source })
    }

    pub(super) fn parse_text(source: &Source) -> Result<Self, Diagnostic> {
        syntax::parse(source, VERSION, |scene: &Self| scene.version)
    }

    fn read_linked_files(&self, folder: &Folder) -> Result<BTreeMap<String, Arc<str>>, Problem> {
        let mut named = Vec::new();
        for (slot, brain) in self.brains() {
            if let Brain::Script(name) = brain {
                named.push((name, "rhai", limits::SCRIPT, slot, "brain"));
            }
        }
        for (index, learner) in self.learners.iter().take(limits::LEARNERS).enumerate() {
            named.push((&learner.xml, "xml", limits::XML, Kind::Learner.at(index), "xml"));
            if !learner.state.is_empty() {
                named.push((&learner.state, "json", limits::LEARNED_STATE, Kind::Learner.at(index), "state"));
            }
        }

        let mut linked = BTreeMap::new();
        for (name, extension, limit, slot, field) in named {
            if !self.files.contains_key(name) && !linked.contains_key(name) {
                let text = folder.read(name, extension, limit);
                linked.insert(name.clone(), text.map_err(|cause| Problem::new(cause).within(field).within_slot(slot))?);
            }
        }
        Ok(linked)
    }
}

impl Folder {
    /// The one that holds a file.
    pub fn of(file: &Path) -> Self {
        Self::Disk(file.parent().unwrap_or(file).to_owned())
    }

    fn read(&self, name: &str, extension: &str, limit: Limit) -> Result<Arc<str>, String> {
        // Saving and sharing embed these files, so a stranger's scene must not pull in just any file.
        if !has_extension(name, extension) {
            return Err(format!("`{name}` must be the name of a .{extension} file"));
        }
        match (name.strip_prefix(built_in::PREFIX), self) {
            (Some(name), _) => built_in::file(name).map(Arc::from),
            // `--set` can give a built-in scene one of the user's own files.
            (None, Self::BuiltIn) if built_in::file(name).is_err() && Path::new(name).exists() => {
                Self::Disk(PathBuf::new()).read(name, extension, limit)
            }
            (None, Self::BuiltIn) => built_in::file(name).map(Arc::from),
            (None, Self::Disk(folder)) => Source::read(&folder.join(name), limit)
                .map(|source| source.text.into())
                .map_err(|error| error.to_string()),
            (None, Self::None) => {
                Err(format!("`{name}` is not in the scene's `files`, and there is no folder to look in"))
            }
        }
    }
}
