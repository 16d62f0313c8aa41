//! What each of the scene's learners knows. All who name one share it.

use std::{collections::BTreeMap, mem};

use bevy::prelude::*;

use super::{Curve, remote::Remote};
use crate::scene::{Edit, Item, ItemKind, Learner, Problem, Scene};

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
pub(crate) struct SharedLearners {
    /// In the order of the scene's list.
    pub all: Vec<SharedLearner>,
    /// By name, those that have been given other knowledge since the last tick.
    pub(super) replaced: BTreeMap<String, Replaced>,
}

/// What a learner's pending choices were drawn from, and the curve that went with it.
#[derive(Clone)]
pub(super) struct Replaced {
    context: vsla::Context,
    curve: Curve,
}

/// The learners after an edit.
pub(crate) struct Carried {
    pub learners: SharedLearners,
    /// For each, whether it starts as in a new run. So do its robots and paddles then.
    pub are_new: Vec<bool>,
}

impl SharedLearners {
    pub fn config_of(&self, scene: &Scene, name: &str) -> Result<&vsla::Config, Problem> {
        scene.learner_named(name).map(|(index, _)| &**self.all[index].context.config())
    }

    pub fn at(&mut self, index: usize) -> Result<&mut SharedLearner, Problem> {
        self.all.get_mut(index).ok_or_else(|| Problem::new("there is no such learner"))
    }

    /// Whether its pending choices will be dropped at the next tick.
    pub fn is_replaced(&self, name: &str) -> bool {
        self.replaced.contains_key(name)
    }

    pub fn forget(&mut self, index: usize) -> Result<(), Problem> {
        let learner = self.at(index)?;
        learner.curve = Curve::default();
        let mut blank = learner.context.clone();
        blank.reset();
        self.replace_knowledge(index, blank)?;
        self.at(index)?.curve = Curve::default();
        Ok(())
    }

    /// If this is what it knew at the last tick, nothing is lost.
    fn replace_knowledge(&mut self, index: usize, context: vsla::Context) -> Result<(), Problem> {
        let learner = &mut self.all[index];
        let (context, curve) = (mem::replace(&mut learner.context, context), mem::take(&mut learner.curve));
        let first = self.replaced.entry(learner.name.clone()).or_insert(Replaced { context, curve });
        if first.context.state().eq(learner.context.state()) { self.carry_on(index) } else { Ok(()) }
    }

    /// Lets its pending choices and its curve outlive the knowledge that they came from.
    pub fn carry_on(&mut self, index: usize) -> Result<(), Problem> {
        let name = self.at(index)?.name.clone();
        if let Some(replaced) = self.replaced.remove(&name) {
            self.all[index].curve = replaced.curve;
        }
        Ok(())
    }

    /// The learners of `new`, to which `edits` lead from `old`. Each keeps all that its XML can still hold.
    pub fn carried_over(&self, old: &Scene, new: &Scene, edits: &[Edit]) -> Result<Carried, Problem> {
        let (mut learners, mut are_new) = (Self::default(), Vec::new());
        for (index, entry) in new.learners.iter().enumerate() {
            let (name, start) = (entry.name.clone(), new.learner_context(entry)?);
            let earlier = old.learner_named(&name).ok().filter(|&(was, _)| !is_added_anew(was, &name, edits));
            let is_loaded = earlier.is_some_and(|(_, before)| is_given_other_state((old, before), (new, entry)));
            let kept = earlier.and_then(|(was, _)| self.all[was].continued_as(&start, is_loaded));
            are_new.push(kept.is_none());
            let Some(kept) = kept else {
                learners.all.push(SharedLearner { name, context: start, curve: Curve::default(), remote: None });
                continue;
            };
            learners.all.push(kept);
            learners.replaced.extend(self.replaced.get(&name).map(|replaced| (name, replaced.clone())));
            if is_loaded {
                learners.replace_knowledge(index, start)?;
            }
        }
        Ok(Carried { learners, are_new })
    }

    /// The names of those that know something here, and not in `later`.
    pub fn erased_in(&self, later: &Self) -> Vec<String> {
        let is_erased = |own: &&SharedLearner| {
            let is_kept = |it: &SharedLearner| it.name == own.name && it.context.state().eq(own.context.state());
            own.context.patterns().len() > 0 && !later.all.iter().any(is_kept)
        };
        self.all.iter().filter(is_erased).map(|learner| learner.name.clone()).collect()
    }
}

impl SharedLearner {
    /// Under the XML and the scheme of `start`, unless those give its knowledge another meaning or too little room.
    fn continued_as(&self, start: &vsla::Context, is_loaded: bool) -> Option<Self> {
        let (before, after) = (self.context.config(), start.config());
        let context = match is_loaded {
            true => after.means_the_same_as(before).then(|| self.context.clone())?,
            false => start.with_learning_of(&self.context)?,
        };
        // On a server, each session learns on its own.
        let leaves_server = self.remote.is_some() && before.context_name() != after.context_name();
        let (curve, remote) = if leaves_server { default() } else { (self.curve.clone(), self.remote.clone()) };
        Some(Self { name: self.name.clone(), context, curve, remote })
    }
}

/// Whether the edits remove the learner at `index` and then insert one of its name.
fn is_added_anew(index: usize, name: &str, edits: &[Edit]) -> bool {
    edits.iter().any(|edit| matches!(edit, Edit::Insert(_, Item::Learner(added)) if added.name == name))
        && edits.iter().try_fold(ItemKind::Learner.at(index), |slot, edit| edit.follow_slot(slot)).is_none()
}

fn is_given_other_state((old, before): (&Scene, &Learner), (new, after): (&Scene, &Learner)) -> bool {
    !after.state.is_empty()
        && (&before.state, old.files.get(&before.state)) != (&after.state, new.files.get(&after.state))
}
