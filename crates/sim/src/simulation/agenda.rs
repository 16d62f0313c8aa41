//! The scene as it is written, and when its next event is due. The world itself runs on `CurrentScene`.

use std::sync::Arc;

use bevy::prelude::*;

use super::reconcile::reconcile;
use crate::{
    scene::{CurrentScene, Edit, Event, ItemKind, Problem, Scene},
    tick::Clock,
};

#[derive(Resource, Clone, Default)]
pub(super) struct Agenda {
    /// With every edit so far, and with no event's effect.
    pub written: Arc<Scene>,
    next_tick: Option<u64>,
    /// Why each event that could not happen didn't.
    pub refusals: Vec<String>,
}

impl Agenda {
    /// Looks for the first event at or after `tick`.
    fn look_ahead(&mut self, tick: u64) {
        self.next_tick = self.written.events.iter().map(Event::tick).filter(|&own| own >= tick).min();
    }
}

/// `edits` lead from the written scene to `new`. Gives the scene that the world would then run on, and the edits to that.
pub(super) fn carried_over(
    world: &World,
    new: &Arc<Scene>,
    edits: &[Edit],
) -> Result<(Arc<Scene>, Vec<Edit>), Problem> {
    let (written, running) = (&world.resource::<Agenda>().written, &world.resource::<CurrentScene>().0);
    if Arc::ptr_eq(written, running) {
        return Ok((new.clone(), edits.to_vec()));
    }
    let edits = running.edits_like(written, edits);
    let scene = running.edited(&edits).map_err(|mut problem| {
        problem.cause += ", after the events so far; Reset takes those back";
        problem
    })?;
    Ok((Arc::new(scene), edits))
}

/// Makes `new` the written scene, and brings the world into line. On an error, nothing has changed.
pub(super) fn rewrite(world: &mut World, new: Arc<Scene>, edits: &[Edit]) -> Result<(), Problem> {
    let (running, edits) = carried_over(world, &new, edits)?;
    reconcile(world, running, &edits)?;
    let tick = world.resource::<Clock>().tick;
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.written = new;
    agenda.look_ahead(tick);
    Ok(())
}

/// Call before each tick.
pub(super) fn carry_out_events(world: &mut World) {
    let Some(tick) = world.resource::<Agenda>().next_tick.filter(|&tick| tick == world.resource::<Clock>().tick) else {
        return;
    };
    let written = world.resource::<Agenda>().written.clone();
    for (index, event) in written.events.iter().enumerate().filter(|(_, event)| event.tick() == tick) {
        if let Err(problem) = carry_out(world, &event.set) {
            let refusal = Problem::new(format!("`{}` did not happen at {} s: {problem}", event.set, event.at_s));
            world.resource_mut::<Agenda>().refusals.push(refusal.within_slot(ItemKind::Event.at(index)).to_string());
        }
    }
    world.resource_mut::<Agenda>().look_ahead(tick + 1);
}

pub(super) fn carry_out(world: &mut World, set: &str) -> Result<(), Problem> {
    let running = world.resource::<CurrentScene>().0.clone();
    let edits = running.edits_for(set)?;
    if edits.is_empty() {
        return Ok(());
    }
    reconcile(world, Arc::new(running.edited(&edits)?), &edits)
}
