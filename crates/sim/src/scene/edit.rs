//! Changes to a scene. Each has an inverse, which is what undo applies.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Item, ItemKind, Origin, Pong, Problem, Robot, Scene, Setup, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Edit {
    Insert(usize, Item),
    Replace(usize, Item),
    Remove(Slot),
    /// A swarm's member becomes `robots[index]`, and keeps what it has learned.
    Detach {
        swarm: usize,
        member: u32,
        index: usize,
        robot: Box<Robot>,
    },
    Rejoin {
        swarm: usize,
        member: u32,
        index: usize,
    },
    Setup(Box<Setup>),
    Pong(Option<Pong>),
    /// Writes or deletes a file that the scene carries.
    File {
        name: String,
        text: Option<Arc<str>>,
    },
}

impl Edit {
    /// The list entry that this writes, if it writes one.
    pub fn written_slot(&self) -> Option<Slot> {
        match self {
            Self::Insert(index, item) | Self::Replace(index, item) => Some(item.kind().at(*index)),
            Self::Detach { index, .. } => Some(ItemKind::Robot.at(*index)),
            _ => None,
        }
    }

    pub fn touches_only_a_lamp(&self) -> bool {
        matches!(
            self,
            Self::Insert(_, Item::Lamp(_))
                | Self::Replace(_, Item::Lamp(_))
                | Self::Remove(Slot { kind: ItemKind::Lamp, .. })
        )
    }

    /// Whether applying `self` makes it needless to have applied `earlier` just before.
    pub fn overwrites(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Replace(..), Self::Replace(..)) => self.written_slot() == earlier.written_slot(),
            (Self::Setup(_), Self::Setup(_)) | (Self::Pong(_), Self::Pong(_)) => true,
            _ => false,
        }
    }

    /// Where an entry is after this edit, if it outlives it.
    pub fn follow_slot(&self, own: Slot) -> Option<Slot> {
        let is_after = |slot: Slot| usize::from(slot.kind == own.kind && slot.index <= own.index);
        let inserted = |slot| Some(own.kind.at(own.index + is_after(slot)));
        let removed = |slot| (slot != own).then(|| own.kind.at(own.index - is_after(slot)));
        match *self {
            Self::Insert(index, ref item) => inserted(item.kind().at(index)),
            Self::Detach { index, .. } => inserted(ItemKind::Robot.at(index)),
            Self::Remove(slot) => removed(slot),
            Self::Rejoin { index, .. } => removed(ItemKind::Robot.at(index)),
            _ => Some(own),
        }
    }

    /// What becomes of a body's origin, if the body outlives this edit.
    pub fn follow(&self, origin: Origin) -> Option<Origin> {
        match *self {
            Self::Detach { swarm, member, index, .. } if origin == (Origin::Member { swarm, member }) => {
                Some(Origin::Robot(index))
            }
            Self::Rejoin { swarm, member, index } if origin == Origin::Robot(index) => {
                Some(Origin::Member { swarm, member })
            }
            _ => self.follow_slot(origin.slot()).map(|slot| origin.at_index(slot.index)),
        }
    }
}

/// What comes of a person's edits.
pub struct Change {
    pub scene: Scene,
    /// Theirs, and those that must go with them.
    pub edits: Vec<Edit>,
    pub inverse: Vec<Edit>,
}

impl Scene {
    /// As [`Self::edited`], for new edits: they move nothing else, and may not leave a body without room.
    pub fn changed(&self, mut edits: Vec<Edit>) -> Result<Change, Problem> {
        let mut scene = self.clone();
        let mut inverse = scene.apply_all(&edits)?;
        let mut further = self.edits_to_keep_draws(&edits, &scene);
        further.extend(self.edits_to_keep_targets(&edits, &scene));
        inverse.splice(..0, scene.apply_all(&further)?);
        edits.extend(further);
        scene.validate_after(&edits)?;
        // A scene from a saved run may lack room already, and can still be edited.
        if !edits.iter().all(Edit::touches_only_a_lamp) {
            scene.check_room().or_else(|problem| if self.check_room().is_ok() { Err(problem) } else { Ok(()) })?;
        }
        Ok(Change { scene, edits, inverse })
    }

    /// The scene after exactly these edits. A result that isn't valid is refused.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Problem> {
        let mut scene = self.clone();
        scene.apply_all(edits)?;
        scene.validate_after(edits)?;
        Ok(scene)
    }

    fn validate_after(&self, edits: &[Edit]) -> Result<(), Problem> {
        // Dragging a lamp is the commonest edit, and shouldn't cost a walk over 100,000 robots.
        match edits {
            [Edit::Replace(index, Item::Lamp(_))] if self.swarms.iter().all(|swarm| swarm.lamp_clearance == 0.0) => {
                self.validate_item(ItemKind::Lamp.at(*index))
            }
            _ => self.validate(),
        }
    }

    /// Gives the edits that lead back.
    pub(crate) fn apply_all(&mut self, edits: &[Edit]) -> Result<Vec<Edit>, Problem> {
        let inverse: Option<Vec<Edit>> = edits.iter().map(|edit| self.apply(edit.clone())).collect();
        let mut inverse = inverse.ok_or_else(|| Problem::new("this edit is for something that isn't there"))?;
        inverse.reverse();
        Ok(inverse)
    }

    /// Gives the inverse, unless the edit is for something that isn't there. Nothing is validated.
    pub(crate) fn apply(&mut self, edit: Edit) -> Option<Edit> {
        Some(match edit {
            Edit::Insert(index, item) => {
                let slot = (index <= self.count(item.kind())).then_some(item.kind().at(index))?;
                self.splice(slot, 0, Some(item));
                Edit::Remove(slot)
            }
            Edit::Replace(index, item) => {
                let slot = item.kind().at(index);
                let old = self.item(slot)?;
                self.splice(slot, 1, Some(item));
                Edit::Replace(index, old)
            }
            Edit::Remove(slot) => {
                let old = self.item(slot)?;
                self.splice(slot, 1, None);
                Edit::Insert(slot.index, old)
            }
            Edit::Detach { swarm, member, index, robot } => {
                let without = &mut self.swarms.get_mut(swarm).filter(|swarm| swarm.has_member(member))?.without;
                without.insert(without.binary_search(&member).err()?, member);
                self.apply(Edit::Insert(index, Item::Robot(robot)))?;
                Edit::Rejoin { swarm, member, index }
            }
            Edit::Rejoin { swarm, member, index } => {
                let without = &mut self.swarms.get_mut(swarm).filter(|swarm| member < swarm.count)?.without;
                without.remove(without.binary_search(&member).ok()?);
                let robot = Box::new((index < self.robots.len()).then(|| self.robots.remove(index))?);
                Edit::Detach { swarm, member, index, robot }
            }
            Edit::Setup(setup) => {
                let old = self.setup();
                let Setup { name, about, seed, paused, arena } = *setup;
                (self.name, self.about, self.seed, self.paused, self.arena) = (name, about, seed, paused, arena);
                Edit::Setup(Box::new(old))
            }
            Edit::Pong(pong) => Edit::Pong(std::mem::replace(&mut self.pong, pong)),
            Edit::File { name, text } => {
                let old = match text {
                    Some(text) => self.files.insert(name.clone(), text),
                    None => self.files.remove(&name),
                };
                Edit::File { name, text: old }
            }
        })
    }
}
