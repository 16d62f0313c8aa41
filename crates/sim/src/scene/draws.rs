//! The seed places a scattered lamp or a swarm by its *draw*: its number in its list, unless it names another.
//!
//! So that it stays where it is when an entry before it comes or goes, such an edit writes the number down.

use std::collections::BTreeSet;

use super::{Edit, Item, ItemKind, Scene, Slot, random::OWN_NUMBER};

impl Scene {
    /// Counted from 1. None for an entry that the seed doesn't place.
    pub(super) fn draw(&self, slot: Slot) -> Option<u32> {
        self.written_draw(slot).map(|draw| if draw == OWN_NUMBER { number(slot) } else { draw })
    }

    fn written_draw(&self, Slot { kind, index }: Slot) -> Option<u32> {
        match kind {
            ItemKind::Lamp => self.lamps.get(index).filter(|lamp| lamp.scatter > 0.0).map(|lamp| lamp.draw),
            ItemKind::Swarm => self.swarms.get(index).map(|swarm| swarm.draw),
            _ => None,
        }
    }

    /// `edits` lead from this scene to `new`. Gives the further edits with which every entry keeps its draw, and no new
    /// one shares another's.
    pub(super) fn edits_to_keep_draws(&self, edits: &[Edit], new: &Self) -> Vec<Edit> {
        let shifts: Vec<&Edit> =
            edits.iter().filter(|edit| matches!(edit, Edit::Insert(..) | Edit::Remove(_))).collect();
        let mut further = Vec::new();
        for kind in [ItemKind::Lamp, ItemKind::Swarm] {
            let drawn = |scene: &Self| -> Vec<Slot> {
                let slots = (0..scene.count(kind)).map(|index| kind.at(index));
                slots.filter(|&slot| scene.written_draw(slot).is_some()).collect()
            };
            let mut newcomers = BTreeSet::from_iter(drawn(new));
            let mut taken = BTreeSet::new();
            for before in drawn(self) {
                let after = shifts.iter().try_fold(before, |slot, edit| edit.follow_slot(slot));
                let Some(after) = after.filter(|after| newcomers.remove(after)) else { continue };
                let is_rewritten = new.written_draw(after) != self.written_draw(before);
                let draw = if is_rewritten { new.draw(after) } else { self.draw(before) };
                if draw != new.draw(after) {
                    further.extend(draw.and_then(|draw| new.writing_draw(after, draw)));
                }
                taken.extend(draw);
            }

            let (clashing, free): (Vec<Slot>, Vec<Slot>) = newcomers
                .into_iter()
                .partition(|&slot| new.written_draw(slot) == Some(OWN_NUMBER) && taken.contains(&number(slot)));
            taken.extend(free.into_iter().filter_map(|slot| new.draw(slot)));
            let unused = (1..).filter(|draw| !taken.contains(draw));
            further.extend(clashing.into_iter().zip(unused).filter_map(|(slot, draw)| new.writing_draw(slot, draw)));
        }
        further
    }

    fn writing_draw(&self, slot: Slot, draw: u32) -> Option<Edit> {
        let mut item = self.item(slot)?;
        item.set_draw(draw);
        Some(Edit::Replace(slot.index, item))
    }
}

impl Item {
    /// For a copy, which is to be placed on its own.
    pub fn forget_draw(&mut self) {
        self.set_draw(OWN_NUMBER);
    }

    fn set_draw(&mut self, draw: u32) {
        match self {
            Self::Lamp(lamp) => lamp.draw = draw,
            Self::Swarm(swarm) => swarm.draw = draw,
            _ => {}
        }
    }
}

fn number(slot: Slot) -> u32 {
    slot.index as u32 + 1
}
