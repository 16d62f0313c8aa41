//! The scene's VSLA contexts, which bumper robots and paddles share, and their learning curves.

mod curve;
pub mod remote;

use bevy::prelude::*;
pub use curve::Curve;
use remote::Remote;

use super::{brains::Bumper, pong};
use crate::scene::{Brain, Learner, Problem, Scene};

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
pub(super) struct Learners(pub Vec<SharedLearner>);

impl Learners {
    pub fn named(&mut self, name: &str) -> Option<&mut SharedLearner> {
        self.0.iter_mut().find(|learner| learner.name == name)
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
        let learners = Self(learners);
        learners.check_fit(new)?;
        Ok(learners)
    }

    /// Whether each learner's XML has the events and actions that its users need.
    fn check_fit(&self, scene: &Scene) -> Result<(), Problem> {
        let config = |name: &str| scene.learner_named(name).map(|(index, _)| self.0[index].context.config());
        for (slot, brain) in scene.brains() {
            if let Brain::Bumper(name) = brain {
                Bumper::check_fit(config(name)?)
                    .map_err(|cause| Problem::new(cause).within("brain").within_slot(slot))?;
            }
        }
        for (field, name) in scene.pong.iter().flat_map(|pong| pong.learners()) {
            pong::players::check_fit(config(name)?)
                .map_err(|misfit| Problem::new(misfit.to_string()).within(field).within("pong"))?;
        }
        Ok(())
    }
}
