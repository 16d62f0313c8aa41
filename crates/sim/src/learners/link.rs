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

/// Call before each tick. A choice is never credited to other knowledge than it was drawn from.
pub(crate) fn drop_stale_choices(world: &mut World) {
    if world.resource::<SharedLearners>().replaced.is_empty() {
        return;
    }
    world.resource_scope(|world, mut learners: Mut<SharedLearners>| {
        for mut link in world.query::<&mut LearnerLink>().iter_mut(world) {
            if learners.is_replaced(&learners.all[link.learner].name) {
                link.client.interrupt();
            }
        }
        learners.replaced.clear();
    });
}
