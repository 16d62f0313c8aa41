//! Whether a scene's events can happen, found by making them happen to a copy of it.

use std::collections::BTreeSet;

use super::Registry;
use crate::{
    brains::FileRules,
    scene::{Edit, Event, Item, ItemKind, Problem, Scene, Slot, limits},
};

impl Registry {
    /// `scene` must be valid.
    pub(crate) fn check_events(&self, scene: &Scene) -> Result<(), Problem> {
        let mut running = None;
        for (index, event) in scene.events_by_time() {
            let running = running.get_or_insert_with(|| scene.clone());
            self.check_event(running, event).map_err(|problem| {
                Problem::new(problem.to_string()).within("set").within_slot(ItemKind::Event.at(index))
            })?;
        }
        Ok(())
    }

    /// Most events change one entry, and then only that is checked: a scene may be large, and is checked at each edit.
    fn check_event(&self, running: &mut Scene, event: &Event) -> Result<(), Problem> {
        let edits = running.edits_for(event)?;
        let inverse = running.apply_all(&edits)?;
        let stays_apart = |edit: &Edit| match edit {
            Edit::Replace(index, Item::Swarm(before)) => before.count == running.swarms[*index].count,
            Edit::Replace(_, item) => {
                matches!(item.kind(), ItemKind::Lamp | ItemKind::Wall | ItemKind::Puck | ItemKind::Robot)
            }
            Edit::Setup(before) => before.arena.size == running.arena.size,
            _ => false,
        };
        let are_in_place = edits.iter().all(|edit| matches!(edit, Edit::Replace(..) | Edit::Setup(_)));
        if !(are_in_place && inverse.iter().all(stays_apart)) {
            running.validate()?;
            return self.check(running);
        }
        running.validate_table(&mut running.setup())?;
        for slot in edits.iter().filter_map(Edit::written_slot) {
            running.validate_item(slot)?;
            self.check_robot(running, slot)?;
        }
        Ok(())
    }

    /// The file of each brain that an event gives to a robot, after the event. Whatever can't happen is passed over.
    pub(crate) fn files_named_by_events(&self, scene: &Scene) -> Vec<(Slot, String, &'static FileRules)> {
        // Only a value with quotes in it can name one.
        if scene.events.len() > limits::EVENTS || !scene.events.iter().any(|event| event.set.contains('"')) {
            return Vec::new();
        }
        let (mut running, mut seen, mut named) = (scene.clone(), BTreeSet::new(), Vec::new());
        for (index, event) in scene.events_by_time() {
            let edits = running.edits_for(event).unwrap_or_default();
            for edit in edits {
                let slot = edit.written_slot();
                running.apply(edit);
                let brain = slot.and_then(|slot| running.brain(slot));
                let Some((name, rules)) = brain.and_then(|brain| self.file_of(brain)) else { continue };
                if seen.insert(name.to_owned()) {
                    named.push((ItemKind::Event.at(index), name.to_owned(), rules));
                }
            }
        }
        named
    }
}
