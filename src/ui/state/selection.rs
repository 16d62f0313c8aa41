//! What is selected, and how it reads as entries of the scene.

use bevy::platform::collections::HashMap;
use photovore_sim::{
    RobotRef,
    body::Pose,
    scene::{Edit, Item, Origin, Point, Slot},
};

use super::Playground;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Thing {
    /// A robot or a puck.
    Body(Origin),
    /// A lamp, a wall or a whole swarm.
    Entry(Slot),
}

impl Thing {
    pub fn slot(self) -> Slot {
        match self {
            Self::Body(origin) => origin.slot(),
            Self::Entry(slot) => slot,
        }
    }
}

impl From<Slot> for Thing {
    fn from(slot: Slot) -> Self {
        match slot.kind {
            photovore_sim::scene::ItemKind::Robot => Self::Body(Origin::Robot(slot.index)),
            photovore_sim::scene::ItemKind::Puck => Self::Body(Origin::Puck(slot.index)),
            _ => Self::Entry(slot),
        }
    }
}

/// Every point of an item that moves when the item does.
pub fn points(item: &mut Item) -> Vec<&mut Point> {
    match item {
        Item::Lamp(lamp) => {
            [&mut lamp.at].into_iter().chain(lamp.path.iter_mut().flat_map(|path| &mut path.through)).collect()
        }
        Item::Wall(wall) => vec![&mut wall.from, &mut wall.to],
        Item::Puck(puck) => vec![&mut puck.at],
        Item::Robot(robot) => vec![&mut robot.at],
        Item::Swarm(swarm) => swarm.region.iter_mut().flat_map(|region| [&mut region.from, &mut region.to]).collect(),
        Item::Learner(_) => Vec::new(),
    }
}

impl Playground {
    pub fn selected_robot(&self) -> Option<RobotRef<'_>> {
        match self.selection[..] {
            [Thing::Body(origin)] => self.simulation().robot(origin),
            _ => None,
        }
    }

    pub(in crate::ui) fn poses(&self) -> HashMap<Origin, Pose> {
        let robots = self.simulation().robots().map(|robot| (robot.origin(), robot.pose()));
        robots.chain(self.simulation().pucks().map(|(index, pose)| (Origin::Puck(index), pose))).collect()
    }

    /// The selection as the scene has it. A swarm's member, which has no entry, is a robot where it now stands.
    pub(in crate::ui) fn selected_items(&self) -> Vec<Item> {
        self.items(|origin| matches!(origin, Origin::Member { .. }))
    }

    /// The selection with every body where it now stands, not where it started.
    pub(in crate::ui) fn selected_items_now(&self) -> Vec<Item> {
        self.items(|_| true)
    }

    fn items(&self, is_live: fn(Origin) -> bool) -> Vec<Item> {
        let needs_poses = self.selection.iter().any(|thing| matches!(*thing, Thing::Body(origin) if is_live(origin)));
        let (scene, poses) = (self.scene(), if needs_poses { self.poses() } else { HashMap::default() });
        let item = |&thing: &Thing| {
            let mut item = match thing {
                Thing::Body(Origin::Member { swarm, member }) => {
                    scene.swarms.get(swarm)?.member(member, Point::default(), 0.0).into()
                }
                _ => scene.item(thing.slot())?,
            };
            if let Thing::Body(origin) = thing
                && let Some(pose) = poses.get(&origin).filter(|_| is_live(origin))
            {
                *points(&mut item)[0] = Point::rounded(pose.at.clamp(scene.floor().min, scene.floor().max));
                if let Item::Robot(robot) = &mut item {
                    robot.heading_deg = (pose.heading_deg() * 10.0).round() / 10.0;
                }
            }
            Some(item)
        };
        self.selection.iter().filter_map(item).collect()
    }

    /// The edits that make the selected things into `items`. A member leaves its swarm to get an entry of its own.
    pub(in crate::ui) fn replacements(&self, items: Vec<Item>) -> Vec<Edit> {
        let mut free_indices = self.scene().robots.len()..;
        let edit = |(&thing, item): (&Thing, Item)| match (thing, item) {
            (Thing::Body(Origin::Member { swarm, member }), Item::Robot(robot)) => {
                Some(Edit::Detach { swarm, member, index: free_indices.next()?, robot })
            }
            (_, item) => (self.scene().item(thing.slot())? != item).then(|| Edit::Replace(thing.slot().index, item)),
        };
        self.selection.iter().zip(items).filter_map(edit).collect()
    }

    pub(super) fn follow_selection(&mut self, edits: &[Edit]) {
        let follow = |origin| edits.iter().try_fold(origin, |origin, edit| edit.follow(origin));
        self.viewpoint.followed = self.viewpoint.followed.and_then(follow);
        let follow_thing = |&thing: &Thing| match thing {
            Thing::Body(origin) => follow(origin).map(Thing::Body),
            Thing::Entry(slot) => edits.iter().try_fold(slot, |slot, edit| edit.follow_slot(slot)).map(Thing::Entry),
        };
        self.selection = self.selection.iter().filter_map(follow_thing).collect();
        self.drop_stale_selection();
    }

    /// Rewinding and reloading can take things away.
    pub(super) fn drop_stale_selection(&mut self) {
        let scene = self.playback.simulation().scene();
        let exists = |thing: &Thing| match *thing {
            Thing::Body(Origin::Member { swarm, member }) => {
                scene.swarms.get(swarm).is_some_and(|swarm| swarm.has_member(member))
            }
            _ => thing.slot().index < scene.count(thing.slot().kind),
        };
        self.selection.retain(exists);
        self.viewpoint.followed.take_if(|origin| !exists(&Thing::Body(*origin)));
        if self.viewpoint.followed.is_none() {
            self.viewpoint.mode = self.viewpoint.mode.min(crate::view::Mode::Orbit);
        }
    }
}
