//! The geometry of moving, turning, copying and deleting things. Nothing here changes the scene.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{Rect, Vec2, Vec3Swizzles};
use photovore_sim::{
    Simulation,
    scene::{Edit, Item, ItemKind, Origin, Point, Region, Slot},
};

use super::{Selection, Thing, points};

fn bounds(items: &mut [Item]) -> Option<Rect> {
    items
        .iter_mut()
        .flat_map(points)
        .map(|point| Rect::from_corners(point.vec(), point.vec()))
        .reduce(|all, one| all.union(one))
}

/// `items` moved by as much of `offset` as keeps them in the arena.
pub(super) fn shifted(world: &Simulation, mut items: Vec<Item>, offset: Vec2) -> Vec<Item> {
    let floor = world.scene().floor();
    let offset =
        bounds(&mut items).map_or(offset, |bounds| offset.max(floor.min - bounds.min).min(floor.max - bounds.max));
    for point in items.iter_mut().flat_map(points) {
        let moved = Point::rounded(point.vec() + offset).vec().clamp(floor.min, floor.max);
        *point = Point(moved.x, moved.y);
    }
    items
}

/// The selection as a drag picks it up. A swarm that had the whole arena gets a region to be moved by.
pub fn grab(selection: &Selection, world: &Simulation) -> Vec<Item> {
    let (mut items, floor) = (selection.items_now(world), world.scene().floor());
    for item in &mut items {
        if let Item::Swarm(swarm) = item {
            let side_m = Vec2::splat((swarm.count as f32).sqrt() * 4.0 * swarm.hardware.radius_m()).min(floor.size());
            let region = Rect::from_center_size(floor.center(), side_m);
            swarm.region.get_or_insert(Region { from: Point::rounded(region.min), to: Point::rounded(region.max) });
        }
    }
    items
}

/// The selection `offset` from where `grabbed` has it.
pub(super) fn moved(selection: &Selection, world: &Simulation, grabbed: Vec<Item>, offset: Vec2) -> Vec<Item> {
    let mut items = shifted(world, grabbed, offset);
    // A robot goes on turning while it is held, and each new heading puts it back under the pointer.
    for (item, now) in items.iter_mut().zip(selection.items_now(world)) {
        if let (Item::Robot(robot), Item::Robot(now)) = (item, now) {
            robot.heading_deg = now.heading_deg;
        }
    }
    items
}

/// The selected lamp, or else the nearest, and its way to be over `at`.
pub(super) fn lamp_to_call(selection: &Selection, world: &Simulation, at: Vec2) -> Option<(usize, Vec2)> {
    let way = |lamp: usize| at - world.lighting().lamp(lamp, world.tick()).at.xy();
    // Events may have added lamps, or taken some away.
    let lamps = 0..world.scene().lamps.len().min(world.scene_now().lamps.len());
    let nearest = || lamps.clone().min_by(|&a, &b| way(a).length().total_cmp(&way(b).length()));
    let selected = selection.iter().map(|thing| thing.slot()).find(|slot| slot.kind == ItemKind::Lamp);
    let lamp = selected.map(|slot| slot.index).filter(|lamp| lamps.contains(lamp)).or_else(nearest)?;
    Some((lamp, way(lamp)))
}

/// With each whole swarm replaced by its members.
pub(super) fn with_members(selection: &Selection, world: &Simulation) -> Selection {
    let is_swarm = |thing: &Thing| matches!(thing, Thing::Entry(slot) if slot.kind == ItemKind::Swarm);
    let (swarms, others): (Vec<Thing>, Vec<Thing>) = selection.iter().copied().partition(is_swarm);
    let swarms: Vec<Slot> = swarms.into_iter().map(Thing::slot).collect();
    let members = world.robots().map(|robot| robot.origin()).filter(|origin| swarms.contains(&origin.slot()));
    let things: BTreeSet<Thing> = others.into_iter().chain(members.map(Thing::Body)).collect();
    Selection(things.into_iter().collect())
}

/// Anticlockwise, around the selection's middle.
pub(super) fn turned(selection: &Selection, world: &Simulation, degrees: f32) -> Vec<Item> {
    let (mut items, floor) = (selection.items_now(world), world.scene().floor());
    let Some(middle) = bounds(&mut items).map(|bounds| bounds.center()) else { return Vec::new() };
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
    items
}

/// A little way toward the middle of the arena.
pub(super) fn copies(selection: &Selection, world: &Simulation) -> Vec<Item> {
    let mut items = selection.items_now(world);
    for item in &mut items {
        item.forget_draw();
        if let Item::Robot(robot) = item {
            robot.name.clear();
        }
    }
    let floor = world.scene().floor();
    let inward = bounds(&mut items).map_or(Vec2::ONE, |bounds| (floor.center() - bounds.center()).signum());
    shifted(world, items, inward * 0.11)
}

pub(super) fn removals(selection: &Selection, world: &Simulation) -> Vec<Edit> {
    let (mut thinned, mut removed) = (BTreeMap::new(), BTreeSet::new());
    for &thing in selection.iter() {
        match thing {
            Thing::Body(Origin::Member { swarm, member }) => {
                thinned.entry(swarm).or_insert_with(|| world.scene().swarms[swarm].clone()).without.push(member);
            }
            _ => drop(removed.insert(thing.slot())),
        }
    }
    let thinned = thinned.into_iter().map(|(index, mut swarm)| {
        swarm.without.sort_unstable();
        Edit::Replace(index, swarm.into())
    });
    // From the back, so that each index is still right when its turn comes.
    thinned.chain(removed.into_iter().rev().map(Edit::Remove)).collect()
}
