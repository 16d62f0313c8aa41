//! What is selected, and how it reads as entries of the scene.

use std::ops::Deref;

use bevy::platform::collections::HashMap;
use photovore_sim::{
    RobotRef, Simulation,
    body::Pose,
    scene::{Edit, Item, ItemKind, Origin, Point, Scene, Slot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Thing {
    /// A robot or a puck.
    Body(Origin),
    /// A lamp, a wall, a zone, an event or a whole swarm.
    Entry(Slot),
}

impl Thing {
    pub fn slot(self) -> Slot {
        match self {
            Self::Body(origin) => origin.slot(),
            Self::Entry(slot) => slot,
        }
    }

    /// What only an event has made has no entry to edit, and can't be selected. A swarm's new members can.
    pub fn is_in(self, world: &Simulation) -> bool {
        let has_entry = self.slot().index < world.scene().count(self.slot().kind);
        match self {
            Self::Body(Origin::Member { swarm, member }) => {
                has_entry && world.scene_now().swarms.get(swarm).is_some_and(|swarm| swarm.has_member(member))
            }
            _ => has_entry,
        }
    }

    /// What it is after these edits, if it outlives them.
    pub(super) fn after(self, edits: &[Edit]) -> Option<Self> {
        edits.iter().try_fold(self, |thing, edit| match thing {
            Self::Body(origin) => edit.follow(origin).map(Self::Body),
            Self::Entry(slot) => edit.follow_slot(slot).map(Self::Entry),
        })
    }
}

impl From<Slot> for Thing {
    fn from(slot: Slot) -> Self {
        match slot.kind {
            ItemKind::Robot => Self::Body(Origin::Robot(slot.index)),
            ItemKind::Puck => Self::Body(Origin::Puck(slot.index)),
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
        Item::Zone(zone) => vec![&mut zone.from, &mut zone.to],
        Item::Learner(_) | Item::Event(_) => Vec::new(),
    }
}

/// An entry as it is written, but standing where events have put it. That is where a hand picks it up.
pub(super) fn where_it_shows(world: &Simulation, slot: Slot) -> Option<Item> {
    let mut item = world.scene().item(slot)?;
    if let Some(mut now) = world.scene_now().item(slot) {
        points(&mut item).into_iter().zip(points(&mut now)).for_each(|(point, now)| *point = *now);
    }
    Some(item)
}

#[derive(Default)]
pub struct Selection(pub(super) Vec<Thing>);

impl Deref for Selection {
    type Target = [Thing];

    fn deref(&self) -> &[Thing] {
        &self.0
    }
}

fn poses(world: &Simulation) -> HashMap<Origin, Pose> {
    let robots = world.robots().map(|robot| (robot.origin(), robot.pose()));
    robots.chain(world.pucks().map(|(index, pose)| (Origin::Puck(index), pose))).collect()
}

impl Selection {
    /// If one robot is selected, and nothing else.
    pub fn robot<'a>(&self, world: &'a Simulation) -> Option<RobotRef<'a>> {
        match self[..] {
            [Thing::Body(origin)] => world.robot(origin),
            _ => None,
        }
    }

    /// As the scene has them. A swarm's member, which has no entry, is a robot where it now stands.
    pub fn items(&self, world: &Simulation) -> Vec<Item> {
        self.items_with(world, |thing| matches!(thing, Thing::Body(Origin::Member { .. })))
    }

    /// With each thing where it now stands, not where it started.
    pub fn items_now(&self, world: &Simulation) -> Vec<Item> {
        self.items_with(world, |_| true)
    }

    fn items_with(&self, world: &Simulation, is_live: fn(Thing) -> bool) -> Vec<Item> {
        let needs_poses = self.iter().any(|thing| matches!(thing, Thing::Body(_)) && is_live(*thing));
        let (scene, poses) = (world.scene(), if needs_poses { poses(world) } else { HashMap::default() });
        let item = |&thing: &Thing| {
            let mut item = match thing {
                Thing::Body(Origin::Member { swarm, member }) => {
                    scene.swarms.get(swarm)?.member(member, Point::default(), 0.0).into()
                }
                Thing::Entry(slot) if is_live(thing) => where_it_shows(world, slot)?,
                _ => scene.item(thing.slot())?,
            };
            if let Thing::Body(origin) = thing
                && let Some(pose) = poses.get(&origin).filter(|_| is_live(thing))
            {
                *points(&mut item)[0] = Point::rounded(pose.at.clamp(scene.floor().min, scene.floor().max));
                if let Item::Robot(robot) = &mut item {
                    robot.heading_deg = (pose.heading_deg() * 10.0).round() / 10.0;
                }
            }
            Some(item)
        };
        self.iter().filter_map(item).collect()
    }

    /// The edits that make the selected things into `items`. A member leaves its swarm to get an entry of its own.
    pub(super) fn replacements(&self, scene: &Scene, items: Vec<Item>) -> Vec<Edit> {
        let mut free_indices = scene.robots.len()..;
        let edit = |(&thing, item): (&Thing, Item)| match (thing, item) {
            (Thing::Body(Origin::Member { swarm, member }), Item::Robot(robot)) => {
                Some(Edit::Detach { swarm, member, index: free_indices.next()?, robot })
            }
            (_, item) => (scene.item(thing.slot())? != item).then(|| Edit::Replace(thing.slot().index, item)),
        };
        self.iter().zip(items).filter_map(edit).collect()
    }
}
