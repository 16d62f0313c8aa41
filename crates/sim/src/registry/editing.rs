//! What an editor needs to know of brains.

use super::Registry;
use crate::scene::{Edit, Item, Named, Scene};

impl Registry {
    /// The brains to offer for a robot of this scene.
    pub fn brain_choices(&self, scene: &Scene) -> Vec<Named> {
        self.brains().filter(|kind| kind.is_offered).flat_map(|kind| kind.takes.choices(kind.name, scene)).collect()
    }

    /// For people: it tells one script or learner from another.
    pub fn brain_label(&self, brain: &Named) -> String {
        self.brain(brain.name()).map_or_else(|_| brain.name().into(), |kind| kind.label_of(brain))
    }

    /// The edits that add the file or the learner that a robot's or swarm's brain names, if the scene lacks it.
    pub fn prerequisites(&self, scene: &Scene, item: &Item) -> Vec<Edit> {
        let brain = match item {
            Item::Robot(robot) => &robot.brain,
            Item::Swarm(swarm) => &swarm.brain,
            _ => return Vec::new(),
        };
        self.brain(brain.name()).map_or(Vec::new(), |kind| kind.takes.prerequisites(brain, scene))
    }

    /// The fields of `program` that only other brains read.
    pub fn unread_program_fields(&self, brain: &Named) -> Vec<&'static str> {
        let own = self.brain(brain.name()).map_or(&[][..], |kind| kind.own_program_fields);
        self.brains().flat_map(|kind| kind.own_program_fields).copied().filter(|field| !own.contains(field)).collect()
    }
}
