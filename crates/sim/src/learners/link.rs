use bevy::prelude::*;

use super::{SharedLearners, remote::Asker};

/// On each robot and paddle that a learner advises.
#[derive(Component, Clone)]
pub struct LearnerLink {
    /// Its place in the scene's `learners`.
    pub learner: usize,
    pub asker: Asker,
    pub client: vsla::Client,
    /// Whether the learner's curve counts this one's rewards. Pong counts balls instead.
    pub(crate) counts_rewards: bool,
}

impl LearnerLink {
    /// Whether the learner may have something to say without being told of an event.
    pub(crate) fn expects_news(&self, learners: &SharedLearners, now_ms: u64) -> bool {
        learners.all[self.learner].remote.is_some() || self.client.next_due_ms().is_some_and(|due_ms| due_ms <= now_ms)
    }
}
