//! Whether a scene's events can happen, found by making them happen to a copy of it.

use super::Registry;
use crate::scene::{Edit, Event, Item, ItemKind, Problem, Scene};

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
        let edits = running.edits_for(&event.set)?;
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
            self.check(running)?;
            return running.check_room();
        }
        running.validate_table(&mut running.setup())?;
        for slot in edits.iter().filter_map(Edit::written_slot) {
            running.validate_item(slot)?;
            self.check_robot(running, slot)?;
        }
        let changes_a_body =
            edits.iter().filter_map(Edit::written_slot).any(|it| matches!(it.kind, ItemKind::Robot | ItemKind::Puck));
        if changes_a_body { running.check_room() } else { Ok(()) }
    }
}
