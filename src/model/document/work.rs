//! All that a person has put into a scene: its edits, text that the run couldn't take, and what was learned.

use std::{collections::BTreeMap, sync::Arc};

use photovore_sim::{
    Simulation,
    scene::{Problem, Scene},
};
use vsla::Context;

/// By file name.
pub type Texts = BTreeMap<String, Arc<str>>;

/// Fewer updates than this are no training. A scene plays as soon as it opens, and must not count as changed at once.
const NOTICEABLE_UPDATES: u64 = 50;
/// Ends the name under which a stored scene keeps the text that ran, while the file itself holds one that can't.
const LAST_GOOD: &str = ".last-good";

#[derive(Clone)]
pub struct Work {
    /// With every edit, wherever the run has been rewound to.
    pub scene: Arc<Scene>,
    /// Typed over the scene's files, but refused or not yet agreed to.
    pub unapplied: Texts,
    /// By the learner's name, as at the end of the run.
    learning: BTreeMap<String, Learning>,
}

#[derive(Clone)]
struct Learning {
    /// The state that the scene gives it, and the updates in that.
    start: (Option<Arc<str>>, u64),
    /// None until it is noticeably far from the start.
    trained: Option<Context>,
    /// What Save last wrote of this training.
    saved: Option<Context>,
}

impl Work {
    pub fn new(scene: Arc<Scene>, unapplied: Texts) -> Self {
        Self { scene, unapplied, learning: BTreeMap::new() }
    }

    /// `world` is at the end of its run.
    pub fn follow(&mut self, world: &Simulation) {
        let (scene, mut earlier) = (world.scene(), std::mem::take(&mut self.learning));
        for (learner, shared) in scene.learners.iter().zip(world.learners()) {
            let state = scene.files.get(&learner.state);
            let is_same_start = |known: &Learning| known.start.0.as_ref().map(Arc::as_ptr) == state.map(Arc::as_ptr);
            let (start, saved) = match earlier.remove(&learner.name).filter(is_same_start) {
                Some(known) => (known.start, known.saved),
                None => ((state.cloned(), scene.learner_context(learner).map_or(0, |it| it.updates())), None),
            };
            let is_trained = shared.context.updates().abs_diff(start.1) >= NOTICEABLE_UPDATES;
            let (trained, saved) = (is_trained.then(|| shared.context.clone()), saved.filter(|_| is_trained));
            self.learning.insert(learner.name.clone(), Learning { start, trained, saved });
        }
        self.scene = scene.clone();
    }

    pub fn is_trained(&self) -> bool {
        self.learning.values().any(|learning| learning.trained.is_some())
    }

    /// Quick, and false for a scene that was edited and then edited back.
    pub fn has_same_edits(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.scene, &other.scene) && self.unapplied == other.unapplied
    }

    /// Whether they differ by no more than a few updates.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_matched_in = |work: &Self, (name, own): (&String, &Learning)| {
            let Some(trained) = &own.trained else { return true };
            let Some(Learning { trained: Some(theirs), saved, .. }) = work.learning.get(name) else { return false };
            trained.updates().abs_diff(theirs.updates()) < NOTICEABLE_UPDATES && saved.is_some() == own.saved.is_some()
        };
        self.learning.iter().all(|entry| is_matched_in(other, entry))
            && other.learning.iter().all(|entry| is_matched_in(self, entry))
            && (self.has_same_edits(other) || self.unapplied == other.unapplied && self.scene == other.scene)
    }

    pub fn note_saved(&mut self) {
        self.learning.values_mut().for_each(|learning| learning.saved.clone_from(&learning.trained));
    }

    /// As a new run starts with it: of the training, only what was saved is left.
    pub fn restarted(&self) -> Self {
        Self::new(self.scene_with_states(|learning| learning.saved.as_ref()), self.unapplied.clone())
    }

    /// One scene that holds all of it, for a file, a draft or a link.
    pub fn pack(&self) -> Scene {
        let mut scene = Arc::unwrap_or_clone(self.scene_with_states(|learning| learning.trained.as_ref()));
        for (name, text) in &self.unapplied {
            if let Some(last_good) = scene.files.insert(name.clone(), text.clone()) {
                scene.files.insert(format!("{name}{LAST_GOOD}"), last_good);
            }
        }
        scene
    }

    /// Starts a scene that [`Self::pack`] may have made, and gives the texts that it could only start without.
    pub fn unpack<T>(mut scene: Scene, start: impl Fn(Scene) -> Result<T, Problem>) -> Result<(T, Texts), Problem> {
        let last_good: Vec<_> = scene.files.extract_if(.., |name, _| name.ends_with(LAST_GOOD)).collect();
        // The text may have been mended since.
        if !last_good.is_empty()
            && let Ok(started) = start(scene.clone())
        {
            return Ok((started, Texts::new()));
        }
        let mut unapplied = Texts::new();
        for (name, text) in last_good {
            let name = name.trim_end_matches(LAST_GOOD);
            unapplied.extend(scene.files.insert(name.into(), text).map(|typed| (name.into(), typed)));
        }
        Ok((start(scene)?, unapplied))
    }

    fn scene_with_states(&self, state_of: fn(&Learning) -> Option<&Context>) -> Arc<Scene> {
        let mut scene = self.scene.clone();
        for (index, learner) in self.scene.learners.iter().enumerate() {
            let Some(context) = self.learning.get(&learner.name).and_then(state_of) else { continue };
            let Scene { learners, files, .. } = Arc::make_mut(&mut scene);
            if learner.state.is_empty() || learners.iter().filter(|other| other.state == learner.state).count() > 1 {
                let mut names = (1_usize..).map(|number| format!("learned-{number}.json"));
                learners[index].state = names.find(|name| !files.contains_key(name)).unwrap_or_default();
            }
            files.insert(learners[index].state.clone(), context.save().into());
        }
        scene
    }
}
