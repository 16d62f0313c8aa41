//! What each of the scene's learners knows. All who name one share it.

use bevy::prelude::*;

use super::{Curve, remote::Remote};
use crate::scene::{Learner, Problem, Scene};

#[derive(Clone)]
pub struct SharedLearner {
    pub name: String,
    pub context: vsla::Context,
    /// In Pong, balls returned. For bumper robots, actions rewarded.
    pub curve: Curve,
    /// While there is one, it is asked in place of `context`, which stays as it is.
    pub remote: Option<Remote>,
}

#[derive(Resource, Clone, Default)]
pub(crate) struct SharedLearners(pub Vec<SharedLearner>);

impl SharedLearners {
    pub fn config_of(&self, scene: &Scene, name: &str) -> Result<&vsla::Config, Problem> {
        scene.learner_named(name).map(|(index, _)| &**self.0[index].context.config())
    }

    pub fn at(&mut self, index: usize) -> Result<&mut SharedLearner, Problem> {
        self.0.get_mut(index).ok_or_else(|| Problem::new("there is no such learner"))
    }

    /// The learners of `new`. Each keeps what it has learned, unless its XML changed or it was given other state.
    pub fn carried_over(&self, old: &Scene, new: &Scene) -> Result<Self, Problem> {
        let state =
            |scene: &Scene, learner: &Learner| (learner.state.clone(), scene.files.get(&learner.state).cloned());
        let mut learners = Vec::new();
        for learner in &new.learners {
            let (context, curve) = (new.learner_context(learner)?, Curve::default());
            let mut shared = SharedLearner { name: learner.name.clone(), context, curve, remote: None };
            if let Ok((index, before)) = old.learner_named(&learner.name)
                && (old.files.get(&before.xml), &before.context) == (new.files.get(&learner.xml), &learner.context)
            {
                (shared.curve, shared.remote) = (self.0[index].curve.clone(), self.0[index].remote.clone());
                if learner.state.is_empty() || state(old, before) == state(new, learner) {
                    let scheme = shared.context.scheme();
                    shared.context = self.0[index].context.clone();
                    shared.context.set_scheme(scheme).map_err(|error| Problem::new(error.to_string()))?;
                }
            }
            learners.push(shared);
        }
        Ok(Self(learners))
    }
}
