//! Brings the world into line with a scene. Starting a run and editing one are the same job.

mod bodies;
mod survivors;

use std::sync::Arc;

use bevy::prelude::*;
use bodies::Builds;
use survivors::Survivor;

use crate::{
    body::Roster,
    learners::{Carried, SharedLearners},
    light::Lighting,
    measure::Statistics,
    physics::with_physics,
    pong::{self, Lineup},
    registry::Registry,
    robot,
    scene::{CurrentScene, Edit, Origin, Problem, Scene, Start},
};

pub(super) use bodies::take_over;

/// All that can be refused, worked out before anything changes.
pub(super) struct Plan<'a> {
    pub carried: Carried,
    builds: Builds<'a>,
    survivors: Vec<(Entity, Option<Survivor>)>,
    starts: Vec<Start>,
}

impl<'a> Plan<'a> {
    pub fn new(world: &World, new: &'a Scene, edits: &[Edit]) -> Result<Self, Problem> {
        let (old, registry) = (&world.resource::<CurrentScene>().0, world.resource::<Registry>());
        registry.check(new)?;
        let carried = world.resource::<SharedLearners>().carried_over(old, new, edits)?;
        registry.check_learners_fit(new, &carried.learners)?;
        pong::check_learners_fit(new, &carried.learners)?;
        let builds = Builds::new(registry, new)?;
        let survivors = survivors::find(world, old, new, edits);
        let standing: Vec<(Origin, Vec2)> =
            survivors.iter().filter_map(|(_, survivor)| survivor.map(|it| (it.origin, it.pose.at))).collect();
        Ok(Self { carried, builds, survivors, starts: new.place(&standing)? })
    }
}

/// `edits` lead from the world's scene to `new`. On an error, nothing has changed.
pub(super) fn reconcile(world: &mut World, new: Arc<Scene>, edits: &[Edit]) -> Result<(), Problem> {
    let old = world.resource::<CurrentScene>().0.clone();
    if !edits.is_empty() && edits.iter().all(Edit::touches_only_a_lamp) {
        set_scene(world, new);
        return Ok(());
    }

    let Plan { carried: Carried { learners, are_new }, builds, survivors, starts } = Plan::new(world, &new, edits)?;
    Lineup::put_in(Lineup::carried_over(world, &old, &new, &are_new), world);
    world.resource_mut::<Statistics>().follow(edits, |slot| builds.at(slot));
    world.insert_resource(learners);
    set_scene(world, new.clone());
    with_physics(world, |physics| physics.set_walls(&new));
    for (entity, survivor) in survivors {
        match survivor {
            Some(survivor) => bodies::update(world, entity, survivor, &builds, &are_new),
            None => bodies::remove(world, entity),
        }
    }
    world.resource_scope(|world, mut roster: Mut<Roster>| {
        roster.robots.retain(|&entity| world.get_entity(entity).is_ok());
        roster.pucks.retain(|&entity| world.get_entity(entity).is_ok());
    });
    bodies::spawn_all(world, starts, &builds);
    robot::prepare(world);
    Ok(())
}

fn set_scene(world: &mut World, scene: Arc<Scene>) {
    world.resource_mut::<Lighting>().set_scene(scene.clone());
    world.insert_resource(CurrentScene(scene));
}
