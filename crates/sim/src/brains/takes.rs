//! What a brain needs from its scene. Loading, checking and the editor all follow from that.

use std::sync::Arc;

use photovore_files::{Limit, has_extension};
use serde::de::DeserializeOwned;

use super::{Fault, FileNames};
use crate::scene::{Argument, Edit, Learner, Named, OwnSettings, Problem, Scene, SettingsReader};

/// How many of a scene's files the editor offers.
const MOST_FILES_OFFERED: usize = 20;

/// What follows a brain's name in a scene.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    /// Fields of its own. See [`Takes::settings`].
    Settings(SettingsReader),
    /// The name of a file.
    File(&'static FileRules),
    /// The name of one of the scene's learners.
    Learner(&'static LearnerRules),
}

pub struct FileRules {
    pub extension: &'static str,
    pub limit: Limit,
    /// Refuses the size of all such files that a scene runs, together.
    pub check_total_bytes: fn(usize) -> Result<(), String>,
    /// What is wrong with a file before it has run.
    pub find_fault: fn(&str) -> Option<Fault>,
    /// The sensors and parameters that a file reads, and what it logs.
    pub names: fn(&str) -> FileNames,
    /// The name and the text of the file that the editor adds to a scene with none.
    pub template: (&'static str, &'static str),
}

pub struct LearnerRules {
    /// Refuses an XML that lacks the events and actions that the brain needs.
    pub check_fit: fn(&vsla::Config) -> Result<(), String>,
    /// The name and the XML of the learner that the editor adds to a scene with none.
    pub template: (&'static str, &'static str),
}

impl Takes {
    /// `T` is declared with `table!`, which gives it its checks and its form in the editor.
    pub const fn settings<T: OwnSettings + DeserializeOwned>() -> Self {
        Self::Settings(SettingsReader::of::<T>())
    }

    pub fn file_rules(self) -> Option<&'static FileRules> {
        match self {
            Self::File(rules) => Some(rules),
            _ => None,
        }
    }

    /// None for a brain that has no settings of its own.
    pub fn read_settings(self, brain: &Named) -> Result<Option<Box<dyn OwnSettings>>, Problem> {
        let Self::Settings(reader) = self else { return Ok(None) };
        reader.read(brain).map(Some)
    }

    /// Whether the scene has what the brain names.
    pub(crate) fn check(self, brain: &Named, scene: &Scene) -> Result<(), Problem> {
        let name = brain.name();
        let expected = |what: &str, example: &str| {
            Err(Problem::new(format!("`{name}` needs the name of its {what} in quotes, such as {name}({example:?})")))
        };
        match (self, &brain.argument) {
            (Self::Nothing, Argument::None) => Ok(()),
            (Self::Nothing, _) => Err(Problem::new(format!("`{name}` is written with no brackets"))),
            (Self::Settings(_), _) => {
                self.read_settings(brain)?.map_or(Ok(()), |mut settings| scene.validate_table(&mut *settings))
            }
            (Self::File(rules), Argument::Text(file)) => scene.file(file, rules.limit).map(drop),
            (Self::File(rules), _) => expected("file", rules.template.0),
            (Self::Learner(_), Argument::Text(learner)) => scene.learner_named(learner).map(drop),
            (Self::Learner(rules), _) => expected("learner", rules.template.0),
        }
    }

    /// Each way to write the brain in this scene, or else one that [`Self::prerequisites`] makes possible.
    pub(crate) fn choices(self, name: &str, scene: &Scene) -> Vec<Named> {
        let (mut texts, (template_name, _)): (Vec<&str>, _) = match self {
            Self::Nothing | Self::Settings(_) => return vec![Named::new(name)],
            Self::File(rules) => {
                let files = scene.files.keys().map(String::as_str).filter(|file| has_extension(file, rules.extension));
                (files.take(MOST_FILES_OFFERED).collect(), rules.template)
            }
            Self::Learner(rules) => (scene.learners.iter().map(|it| it.name.as_str()).collect(), rules.template),
        };
        if texts.is_empty() {
            texts.push(template_name);
        }
        texts.into_iter().map(|text| Named::with_text(name, text)).collect()
    }

    /// The edits that add the brain's file or learner from its template, if the scene lacks it.
    pub(crate) fn prerequisites(self, brain: &Named, scene: &Scene) -> Vec<Edit> {
        let file_if_missing = |name: &str, text: &str| {
            (!scene.files.contains_key(name)).then(|| Edit::File { name: name.into(), text: Some(text.into()) })
        };
        match (self, brain.text()) {
            (Self::File(rules), Some(name)) => Vec::from_iter(file_if_missing(name, rules.template.1)),
            (Self::Learner(rules), Some(name)) if scene.learner_named(name).is_err() => {
                let (stem, xml) = rules.template;
                let learner = Learner { name: name.into(), xml: format!("{stem}.xml"), ..Learner::default() };
                let mut edits = Vec::from_iter(file_if_missing(&learner.xml, xml));
                edits.push(Edit::Insert(scene.learners.len(), learner.into()));
                edits
            }
            _ => Vec::new(),
        }
    }

    /// The text of the brain's file.
    pub(crate) fn file(self, brain: &Named, scene: &Scene) -> Option<Arc<str>> {
        self.file_rules().and_then(|_| scene.files.get(brain.text()?).cloned())
    }

    /// The place of the brain's learner in the scene's list.
    pub(crate) fn learner(self, brain: &Named, scene: &Scene) -> Option<usize> {
        let Self::Learner(_) = self else { return None };
        scene.learner_named(brain.text()?).ok().map(|(index, _)| index)
    }
}
