//! A body that starts inside a wall near the edge is squeezed out of the arena. This brings it back.

use bevy::prelude::*;

use super::with_physics;
use crate::{
    body::{Body, Identity, Pose, Roster},
    scene::{CurrentScene, WallIndex},
};

const PLACES_TRIED: u16 = 256;

/// Whether some body's centre left the floor in this tick.
#[derive(Resource, Default)]
pub(super) struct AnyBodyStrayed(pub bool);

/// Each goes to the first free place on its way to the middle.
pub(crate) fn bring_back_strays(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<AnyBodyStrayed>().0) {
        return;
    }
    let scene = world.resource::<CurrentScene>().0.clone();
    let (floor, walls, roster) = (scene.floor(), WallIndex::new(&scene.walls), world.resource::<Roster>());
    for entity in Vec::from_iter(roster.bodies()) {
        let (identity, &body, &pose) = world.entity(entity).components::<(&Identity, &Body, &Pose)>();
        if floor.contains(pose.at) {
            continue;
        }
        let (edge, radius_m) = (pose.at.clamp(floor.min, floor.max), scene.radius_m(identity.origin));
        let is_free = |at: &Vec2| floor.inflate(-radius_m).contains(*at) && !walls.touches_disc(*at, radius_m);
        let mut way =
            (0..PLACES_TRIED).map(|step| edge.lerp(floor.center(), f32::from(step) / f32::from(PLACES_TRIED)));
        let pose = Pose { at: way.find(is_free).unwrap_or(floor.center()), ..pose };
        with_physics(world, |physics| physics.teleport(body.0, pose));
        world.entity_mut(entity).insert(pose);
    }
}
