//! What events do to a scene. They change the running world's copy, and never the scene as it is written.

use std::collections::BTreeMap;

use super::{
    Design, Edit, Event, Item, ItemKind, Learner, Override, Problem, Scene, Slot, limits, overrides::steps_of,
};

impl Scene {
    /// Each with its place in the list.
    pub fn events_by_time(&self) -> Vec<(usize, &Event)> {
        let mut events = Vec::from_iter(self.events.iter().enumerate());
        events.sort_by_key(|(_, event)| event.tick());
        events
    }

    /// What an event's `set` would do to this scene. The result is not validated.
    pub(crate) fn edits_for(&self, set: &str) -> Result<Vec<Edit>, Problem> {
        let change: Override = set.parse().map_err(Problem::new)?;
        let edits = self.edits_to_set(&change).map_err(|refusal| Problem::new(refusal.cause))?;
        match edits.iter().find_map(|edit| self.barred_to_events(edit)) {
            Some(what) => Err(Problem::new(format!("an event cannot {what}"))),
            None => Ok(edits),
        }
    }

    /// Each robot and swarm that events change, as it is after each moment at which they do, with the last event of that
    /// moment. Whatever can't happen is passed over.
    pub(crate) fn designs_after_events(&self) -> Vec<(Slot, Design)> {
        if !(1..=limits::EVENTS).contains(&self.events.len()) {
            return Vec::new();
        }
        let (mut running, mut designs) = (self.clone(), Vec::new());
        for moment in self.events_by_time().chunk_by(|(_, a), (_, b)| a.tick() == b.tick()) {
            let mut changed = BTreeMap::new();
            for &(index, event) in moment.iter().filter(|(_, event)| !is_for_scenery(event)) {
                for edit in running.edits_for(&event.set).unwrap_or_default() {
                    changed.extend(edit.written_slot().map(|slot| (slot, ItemKind::Event.at(index))));
                    running.apply(edit);
                }
            }
            designs.extend(changed.into_iter().filter_map(|(slot, event)| Some((event, running.design(slot)?))));
            // An event with a `*` gives the same design many times.
            designs.dedup_by(|(_, a), (_, b)| a == b);
        }
        designs
    }

    /// What learners have learned is saved with the scene, so no event may replace it.
    fn barred_to_events(&self, edit: &Edit) -> Option<&'static str> {
        let kind = match edit {
            Edit::File { .. } => return Some("change `files`; give the robot a brain with another file"),
            Edit::Pong(pong) if pong.is_some() != self.pong.is_some() => return Some("begin or end Pong"),
            Edit::Replace(index, Item::Learner(new))
                if **new == (Learner { scheme: new.scheme, ..self.learners[*index].clone() }) =>
            {
                return None;
            }
            Edit::Remove(slot) => slot.kind,
            _ => edit.written_slot()?.kind,
        };
        match kind {
            ItemKind::Event => Some("change `events`"),
            ItemKind::Learner => Some("change a learner, apart from its `scheme`"),
            _ => None,
        }
    }

    /// `edits` lead from this scene to `new`. Gives the further edits with which each event still names the entry that
    /// it did, or goes if that has.
    pub(super) fn edits_to_keep_targets(&self, edits: &[Edit], new: &Self) -> Vec<Edit> {
        let follow = |slot| edits.iter().try_fold(slot, |slot, edit| edit.follow_slot(slot));
        let retarget = |(index, event): (usize, &Event)| {
            // One that these edits write already says what it means.
            let own = follow(ItemKind::Event.at(index)).filter(|own| new.events[own.index].set == event.set)?;
            let change: Override = event.set.parse().ok()?;
            let [list, number, rest @ ..] = &steps_of(&change.path)[..] else { return None };
            let before = ItemKind::of_list(list)?.at(number.parse().ok()?);
            let Some(after) = follow(before) else { return Some(Edit::Remove(own)) };
            let path = [&[*list, &after.index.to_string()], rest].concat().join(".");
            let event = Event { set: Override { path, ..change }.to_string(), ..new.events[own.index].clone() };
            (after != before).then(|| Edit::Replace(own.index, event.into()))
        };
        // From the last, so that removing one moves none that is still to come.
        self.events.iter().enumerate().rev().filter_map(retarget).collect()
    }
}

fn is_for_scenery(event: &Event) -> bool {
    let list = steps_of(&event.set).first().and_then(|name| ItemKind::of_list(name));
    matches!(list, Some(ItemKind::Lamp | ItemKind::Wall | ItemKind::Puck))
}
