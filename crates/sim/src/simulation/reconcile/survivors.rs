//! Which bodies outlive an edit, and where they then stand.

use bevy::prelude::*;

use crate::{
    body::{Identity, Pose, Roster},
    scene::{Edit, Origin, Scene},
};

/// A body's entry in the new scene, and its place.
#[derive(Clone, Copy)]
pub(super) struct Survivor {
    pub origin: Origin,
    pub pose: Pose,
}

/// Every body in the world, with None for one that goes.
pub(super) fn find(world: &World, old: &Scene, new: &Scene, edits: &[Edit]) -> Vec<(Entity, Option<Survivor>)> {
    let follow_body = |entity: Entity| {
        let (identity, &pose) = world.entity(entity).components::<(&Identity, &Pose)>();
        (entity, follow(identity.origin, pose, old, new, edits))
    };
    world.resource::<Roster>().bodies().map(follow_body).collect()
}

fn follow(before: Origin, pose: Pose, old: &Scene, new: &Scene, edits: &[Edit]) -> Option<Survivor> {
    let origin = edits.iter().try_fold(before, |origin, edit| edit.follow(origin))?;
    if let Origin::Member { swarm, member } = origin {
        let arrangement =
            |scene: &Scene, swarm: usize| (scene.swarms[swarm].region.clone(), scene.swarms[swarm].layout);
        let rearranged =
            matches!(before, Origin::Member { swarm: was, .. } if arrangement(old, was) != arrangement(new, swarm));
        if rearranged || !new.swarms[swarm].has_member(member) {
            return None;
        }
    }
    // A body goes to its start when its start is moved, and otherwise stays where it has got to.
    let mut pose = match written_start(new, origin) {
        Some(start) if Some(start) != written_start(old, before) => start,
        _ => pose,
    };
    pose.at = if new.arena.size == old.arena.size { pose.at } else { pose.at.clamp(Vec2::ZERO, new.floor().max) };
    Some(Survivor { origin, pose })
}

fn written_start(scene: &Scene, origin: Origin) -> Option<Pose> {
    match origin {
        Origin::Robot(index) => {
            Some(Pose::new(scene.robots[index].at.vec(), scene.robots[index].heading_deg.to_radians()))
        }
        Origin::Puck(index) => Some(Pose::new(scene.pucks[index].at.vec(), 0.0)),
        Origin::Member { .. } => None,
    }
}
