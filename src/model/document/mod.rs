//! A person's work, the file that it is saved in, and the draft that keeps the rest safe.

mod own_draft;
mod scene_file;
mod work;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(super) use own_draft::OwnDraft;
pub use own_draft::draft_title;
use photovore_files::Diagnostic;
use photovore_sim::{Playback, scene::Scene};
pub(super) use scene_file::{OutsideChanges, SaveFailure, SceneFile};
pub(super) use work::{Texts, Work};

use crate::platform::Platform;

/// A larger file was made by a program, and keeping its layout in each draft would take seconds.
const MOST_HAND_WRITTEN_BYTES: usize = 1 << 20;

pub struct Document {
    work: Work,
    /// What is in the file: as it was saved, and as it is after a reset. Empty if it is in none.
    saved: Vec<Work>,
    is_unsaved: bool,
    /// Until a saved run has played to its end, all that happens in it is in its file already.
    is_replaying: bool,
    pub(super) file: SceneFile,
    pub(super) draft: OwnDraft,
}

impl Document {
    pub(super) fn new(playback: &Playback, unapplied: Texts, file: SceneFile) -> Self {
        let work = Work::new(playback.simulation().scene().clone(), unapplied);
        let (saved, is_replaying) = (vec![work.clone()], playback.last_tick() > 0);
        Self { work, saved, is_unsaved: false, is_replaying, file, draft: OwnDraft::default() }
    }

    /// For one that was read from a draft.
    pub(super) fn in_no_file(self) -> Self {
        Self { saved: Vec::new(), is_unsaved: true, ..self }
    }

    /// With every edit, wherever the run has been rewound to.
    pub fn latest(&self) -> &Arc<Scene> {
        &self.work.scene
    }

    /// Text that was typed over the scene's files, and that the run has not taken.
    pub fn unapplied(&self) -> &Texts {
        &self.work.unapplied
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Why the unsaved work is in no draft.
    pub fn draft_failure(&self) -> Option<&Diagnostic> {
        self.draft.failure()
    }

    pub fn own_draft(&self) -> Option<&str> {
        self.draft.id()
    }

    pub fn title(&self) -> String {
        let file_name = self.file.path().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let own = &self.latest().name;
        let name = if own.is_empty() { file_name.as_deref().unwrap_or("Untitled") } else { own };
        name.chars().map(|c| if c.is_control() { ' ' } else { c }).take(60).collect()
    }

    /// The title as a file's name, without an extension.
    pub fn file_stem(&self) -> String {
        let title = self.title().to_lowercase();
        let words: Vec<&str> = title
            .trim_end_matches(".ron")
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() { "scene".into() } else { words.join("-").chars().take(40).collect() }
    }

    pub(super) fn work(&self) -> &Work {
        &self.work
    }

    pub(super) fn set_work(&mut self, work: Work) {
        let may_differ = !work.has_same_edits(&self.work) || work.is_trained() || self.work.is_trained();
        if may_differ {
            self.is_unsaved = !self.is_saved_as(&work);
        }
        (self.work, self.is_replaying) = (work, false);
    }

    /// Call when a person has changed the run.
    pub(super) fn follow_change(&mut self, playback: &Playback) {
        let mut work = self.work.clone();
        work.follow(playback.simulation());
        self.set_work(work);
    }

    /// Call when the run has played on at its end.
    pub(super) fn follow_run(&mut self, playback: &Playback) {
        let was_replaying = self.is_replaying;
        self.follow_change(playback);
        if was_replaying {
            self.mark_saved();
        }
    }

    pub(super) fn is_saved_as(&self, work: &Work) -> bool {
        self.saved.iter().any(|saved| saved.is_like(work))
    }

    fn mark_saved(&mut self) {
        (self.saved, self.is_unsaved) = (vec![self.work.clone(), self.work.restarted()], false);
    }

    pub(super) fn save_to(
        &mut self,
        platform: &mut dyn Platform,
        path: &Path,
        outside: OutsideChanges,
    ) -> Result<(), SaveFailure> {
        self.file.save(platform, self.work.pack(), path, outside)?;
        self.work.note_saved();
        self.mark_saved();
        Ok(())
    }

    /// What no export may replace.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        self.file.paths()
    }

    /// What belongs in the draft. `typed` is a file's text that is still being typed.
    pub(super) fn unsaved_work(&self, typed: Option<(&str, &Arc<str>)>) -> Option<Work> {
        let mut work = (self.is_unsaved || typed.is_some()).then(|| self.work.clone())?;
        work.unapplied.extend(typed.map(|(name, text)| (name.to_owned(), text.clone())));
        Some(work)
    }

    pub(super) fn keep_draft(&mut self, platform: &mut dyn Platform, unsaved: Option<Work>) {
        let Some(work) = unsaved else { return self.draft.delete(platform) };
        let (stem, file) = (self.file_stem(), &self.file);
        self.draft.keep(platform, work, &stem, |work| match file.size_bytes() {
            ..MOST_HAND_WRITTEN_BYTES => file.text_of(&work.pack()),
            _ => work.pack().to_ron(),
        });
    }
}
