//! The draft that keeps one window's unsaved work safe. No other window writes to it.

use std::time::Duration;

use bevy::platform::time::Instant;
use photovore_files::Diagnostic;

use super::work::Work;
use crate::platform::Platform;

/// After a write, this many times as long goes by before the next, so that a huge scene stays usable.
const REST_PER_WRITE: u32 = 10;

#[derive(Default)]
pub struct OwnDraft {
    id: Option<String>,
    /// What was last written, or tried.
    work: Option<Work>,
    failure: Option<Diagnostic>,
    rest: Duration,
}

impl OwnDraft {
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    pub fn failure(&self) -> Option<&Diagnostic> {
        self.failure.as_ref()
    }

    /// `work` is None if all is saved.
    pub fn lacks_an_edit_of(&self, work: Option<&Work>) -> bool {
        match (&self.work, work) {
            (Some(own), Some(work)) => !own.has_same_edits(work),
            (own, work) => own.is_some() != work.is_some(),
        }
    }

    /// Tells whether it may be written again.
    pub fn rest(&mut self, elapsed: Duration) -> bool {
        self.rest = self.rest.saturating_sub(elapsed);
        self.rest.is_zero()
    }

    /// Writes it also if another window has restored or discarded it.
    pub fn keep(&mut self, platform: &mut dyn Platform, work: Work, stem: &str, text_of: impl FnOnce(&Work) -> String) {
        let id = self.id.get_or_insert_with(|| format!("{stem}-{:08x}", platform.random_tag()));
        let is_current = self.work.as_ref().is_some_and(|own| own.has_same_edits(&work) && own.is_like(&work));
        if !is_current || self.failure.is_some() || !platform.has_draft(id) {
            let started = Instant::now();
            self.failure = platform.keep_draft(id, Some(&text_of(&work))).err();
            (self.work, self.rest) = (Some(work), started.elapsed() * REST_PER_WRITE);
        }
    }

    pub fn delete(&mut self, platform: &mut dyn Platform) {
        if let Some(id) = std::mem::take(self).id {
            // If that fails, a draft too many is no loss.
            platform.keep_draft(&id, None).ok();
        }
    }
}

/// A draft's id is its scene's file stem and a random tag.
pub fn draft_title(id: &str) -> String {
    id.rsplit_once('-').map_or(id, |(stem, _)| stem).replace('-', " ")
}
