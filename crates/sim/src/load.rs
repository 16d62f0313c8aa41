//! From a file's text to a valid scene that holds the text of every file it names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use photovore_files::{Diagnostic, Source};

use crate::{
    registry::Registry,
    scene::{Folder, ItemKind, Override, Problem, Scene, limits},
};

#[derive(Clone, Debug)]
pub struct Loaded {
    pub scene: Scene,
    /// The files that were read from beside the scene, as they were then.
    pub linked: BTreeMap<String, Arc<str>>,
    /// The text that was read, after any overrides.
    pub source: Source,
    /// All that was read from the disk, which no output may replace.
    pub paths: Vec<PathBuf>,
}

/// These know only the built-in brains and sensors.
impl Scene {
    /// A scene that carries all its files.
    pub fn from_ron(text: &str) -> Result<Self, Diagnostic> {
        Registry::default().load(&Source::new("scene", text), &Folder::None, &[]).map(|loaded| loaded.scene)
    }

    /// See [`Registry::open`].
    pub fn open(name: impl AsRef<Path>, overrides: &[Override]) -> Result<Loaded, Diagnostic> {
        Registry::default().open(name, overrides)
    }
}

impl Registry {
    /// Opens a path or, if there is no such file, a built-in scene or a share link.
    pub fn open(&self, name: impl AsRef<Path>, overrides: &[Override]) -> Result<Loaded, Diagnostic> {
        let (source, folder) = Scene::source(name.as_ref())?;
        self.load(&source, &folder, overrides)
    }

    pub fn load(&self, source: &Source, folder: &Folder, overrides: &[Override]) -> Result<Loaded, Diagnostic> {
        let loaded = self.load_unchecked(source, folder, overrides)?;
        self.validate(&loaded.scene).map_err(|problem| problem.report(&loaded.source))?;
        Ok(loaded)
    }

    /// For a scene that will be changed before it runs, and must then pass [`Self::validate`].
    pub fn load_unchecked(
        &self,
        source: &Source,
        folder: &Folder,
        overrides: &[Override],
    ) -> Result<Loaded, Diagnostic> {
        let (mut scene, mut source) = (Scene::parse_file(source)?, source.clone());
        for change in overrides {
            source.text = change.apply(&source)?.text;
        }
        if !overrides.is_empty() {
            scene = Scene::parse_file(&source)?;
        }

        let files = self.read_linked_files(&scene, folder).map_err(|problem| problem.report(&source))?;
        let paths = [&source].into_iter().chain(files.values()).filter_map(|file| file.path.clone()).collect();
        let linked: BTreeMap<_, _> = files.into_iter().map(|(name, file)| (name, Arc::from(file.text))).collect();
        scene.files.extend(linked.clone());
        Ok(Loaded { scene, linked, source, paths })
    }

    pub fn validate(&self, scene: &Scene) -> Result<(), Problem> {
        scene.validate()?;
        self.check(scene)?;
        scene.check_room()?;
        self.check_events(scene)
    }

    fn read_linked_files(&self, scene: &Scene, folder: &Folder) -> Result<BTreeMap<String, Source>, Problem> {
        let mut named = Vec::new();
        for (slot, name, rules) in self.named_files(scene) {
            named.push((name, rules.extension, rules.limit, slot, "brain"));
        }
        let later = scene.designs_after_events();
        for (slot, design) in &later {
            named.extend(
                self.file_of(&design.brain).map(|(name, rules)| (name, rules.extension, rules.limit, *slot, "set")),
            );
        }
        for (index, learner) in scene.learners.iter().take(limits::LEARNERS).enumerate() {
            named.push((&learner.xml, "xml", limits::XML, ItemKind::Learner.at(index), "xml"));
            if !learner.state.is_empty() {
                named.push((&learner.state, "json", limits::LEARNED_STATE, ItemKind::Learner.at(index), "state"));
            }
        }

        let mut linked = BTreeMap::new();
        for (name, extension, limit, slot, field) in named {
            if !scene.files.contains_key(name) && !linked.contains_key(name) {
                let file = folder.read(name, extension, limit);
                linked.insert(name.into(), file.map_err(|cause| Problem::new(cause).within(field).within_slot(slot))?);
            }
        }
        Ok(linked)
    }
}
