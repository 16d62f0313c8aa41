//! Adding, moving, turning, copying and deleting things.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{Rect, Vec2, Vec3Swizzles};
use photovore_sim::scene::{Edit, Item, ItemKind, Origin, Point, Region, Slot};

use super::{Playground, Thing, points};

fn bounds(items: &mut [Item]) -> Option<Rect> {
    items
        .iter_mut()
        .flat_map(points)
        .map(|point| Rect::from_corners(point.vec(), point.vec()))
        .reduce(|all, one| all.union(one))
}

impl Playground {
    /// Adds things, and selects them.
    pub fn add(&mut self, items: Vec<Item>) {
        let scene = self.scene().clone();
        let mut edits = items.first().map(|first| self.registry().prerequisites(&scene, first)).unwrap_or_default();
        let (mut counts, mut added) = (BTreeMap::new(), Vec::new());
        for item in items {
            let index = counts.entry(item.kind()).or_insert(scene.count(item.kind()));
            added.push(item.kind().at(*index).into());
            edits.push(Edit::Insert(*index, item));
            *index += 1;
        }
        if self.edit(edits) {
            self.selection = added;
        }
    }

    /// `items` moved by as much of `offset` as keeps them in the arena.
    fn shifted(&self, mut items: Vec<Item>, offset: Vec2) -> Vec<Item> {
        let floor = self.scene().floor();
        let offset =
            bounds(&mut items).map_or(offset, |bounds| offset.max(floor.min - bounds.min).min(floor.max - bounds.max));
        for point in items.iter_mut().flat_map(points) {
            let moved = Point::rounded(point.vec() + offset).vec().clamp(floor.min, floor.max);
            *point = Point(moved.x, moved.y);
        }
        items
    }

    /// The selection as a drag picks it up. A swarm that had the whole arena gets a region to be moved by.
    pub(in crate::ui) fn grab_selection(&self) -> Vec<Item> {
        let (mut items, floor) = (self.selected_items_now(), self.scene().floor());
        for item in &mut items {
            if let Item::Swarm(swarm) = item {
                let side_m =
                    Vec2::splat((swarm.count as f32).sqrt() * 4.0 * swarm.hardware.radius_m()).min(floor.size());
                let region = Rect::from_center_size(floor.center(), side_m);
                swarm.region.get_or_insert(Region { from: Point::rounded(region.min), to: Point::rounded(region.max) });
            }
        }
        items
    }

    /// Puts the selection `offset` from where `grabbed` has it.
    pub(in crate::ui) fn move_selection(&mut self, grabbed: &[Item], offset: Vec2) {
        let mut items = self.shifted(grabbed.to_vec(), offset);
        // A robot goes on turning while it is held, and each new heading puts it back under the pointer.
        for (item, now) in items.iter_mut().zip(self.selected_items_now()) {
            if let (Item::Robot(robot), Item::Robot(now)) = (item, now) {
                robot.heading_deg = now.heading_deg;
            }
        }
        self.edit(self.replacements(items));
    }

    /// Moves the selected lamp, or else the nearest, to be over `at`.
    pub(in crate::ui) fn call_lamp(&mut self, at: Vec2) {
        let simulation = self.simulation();
        let place = |lamp: usize| simulation.lighting().lamp(lamp, simulation.tick()).at.xy();
        let nearest =
            || (0..self.scene().lamps.len()).min_by(|&a, &b| place(a).distance(at).total_cmp(&place(b).distance(at)));
        let selected = self
            .selection
            .iter()
            .map(|thing| thing.slot())
            .find(|slot| slot.kind == ItemKind::Lamp)
            .map(|slot| slot.index);
        if let Some(lamp) = selected.or_else(nearest) {
            self.move_lamp(lamp, vec![self.scene().lamps[lamp].clone().into()], at - place(lamp));
        }
    }

    pub(in crate::ui) fn move_lamp(&mut self, index: usize, grabbed: Vec<Item>, offset: Vec2) {
        let now = self.scene().item(ItemKind::Lamp.at(index));
        let moved = self.shifted(grabbed, offset).into_iter().filter(|lamp| Some(lamp) != now.as_ref());
        self.edit(moved.map(|lamp| Edit::Replace(index, lamp)).collect());
    }

    /// Anticlockwise, around the selection's middle.
    pub fn rotate_selection(&mut self, degrees: f32) {
        // A swarm has no heading, so its members turn.
        let is_swarm = |thing: &Thing| matches!(thing, Thing::Entry(slot) if slot.kind == ItemKind::Swarm);
        let swarms: Vec<Slot> = self.selection.extract_if(.., |thing| is_swarm(thing)).map(Thing::slot).collect();
        let members =
            self.simulation().robots().map(|robot| robot.origin()).filter(|origin| swarms.contains(&origin.slot()));
        self.selection = self
            .selection
            .iter()
            .copied()
            .chain(members.map(Thing::Body))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();

        let (mut items, floor) = (self.selected_items_now(), self.scene().floor());
        let Some(middle) = bounds(&mut items).map(|bounds| bounds.center()) else { return };
        let turn = Vec2::from_angle(degrees.to_radians());
        for item in &mut items {
            for point in points(item) {
                *point = Point::rounded((middle + turn.rotate(point.vec() - middle)).clamp(floor.min, floor.max));
            }
            let heading_deg = match item {
                Item::Robot(robot) => Some(&mut robot.heading_deg),
                Item::Lamp(lamp) => lamp.spot.as_mut().map(|spot| &mut spot.heading_deg),
                _ => None,
            };
            heading_deg.into_iter().for_each(|heading_deg| *heading_deg = (*heading_deg + degrees).rem_euclid(360.0));
        }
        self.edit(self.replacements(items));
    }

    pub fn duplicate_selection(&mut self) {
        let mut items = self.selected_items_now();
        for item in &mut items {
            item.forget_draw();
            if let Item::Robot(robot) = item {
                robot.name.clear();
            }
        }
        let floor = self.scene().floor();
        let inward = bounds(&mut items).map_or(Vec2::ONE, |bounds| (floor.center() - bounds.center()).signum());
        self.add(self.shifted(items, inward * 0.11));
    }

    pub fn delete_selection(&mut self) {
        let (mut thinned, mut removed) = (BTreeMap::new(), BTreeSet::new());
        for &thing in &self.selection {
            match thing {
                Thing::Body(Origin::Member { swarm, member }) => {
                    thinned.entry(swarm).or_insert_with(|| self.scene().swarms[swarm].clone()).without.push(member);
                }
                _ => drop(removed.insert(thing.slot())),
            }
        }
        let thinned = thinned.into_iter().map(|(index, mut swarm)| {
            swarm.without.sort_unstable();
            Edit::Replace(index, swarm.into())
        });
        // From the back, so that each index is still right when its turn comes.
        let edits = thinned.chain(removed.into_iter().rev().map(Edit::Remove)).collect();
        self.edit(edits);
    }
}
