//! Setting values of a scene that has been read.

use std::collections::{BTreeMap, BTreeSet};

use photovore_files::{Diagnostic, Source};

use super::{
    Edit, ItemKind, Override, Scene,
    overrides::{Place, steps_of},
};

impl Scene {
    /// The edits that do what `--set` would have. A path or a value that the scene can't have is refused.
    pub fn edits_to_set(&self, change: &Override) -> Result<Vec<Edit>, Diagnostic> {
        let steps = steps_of(&change.path);
        let list = steps.first().and_then(|name| ItemKind::of_list(name));
        let entry = list.zip(steps.get(1).and_then(|step| step.parse().ok())).map(|(kind, index)| kind.at(index));

        // Only the part that the path leads into goes through text, so a large scene costs no more.
        let mut part = Self { pong: self.pong.clone(), ..Self::default() };
        part.apply(Edit::Setup(Box::new(self.setup())));
        let mut path = change.path.clone();
        if let Some((slot, item)) = entry.and_then(|slot| Some((slot, self.item(slot)?))) {
            part.apply(Edit::Insert(0, item));
            path = [&[slot.kind.list_name(), "0"], &steps[2..]].concat().join(".");
        } else if let Some(kind) = list {
            part.edits_to_list(kind, self).into_iter().for_each(|edit| drop(part.apply(edit)));
        } else if matches!(steps.first(), Some(&("*" | "files"))) {
            return Ok(self.edits_toward(&self.with_all(std::slice::from_ref(change))?));
        }

        let applied = Override { path, value: change.value.clone() }.try_on(&Source::new("", part.to_ron()));
        let mut edits = part.edits_toward(&applied.map_err(|cause| change.refusal("the scene", &cause))?.scene);
        if let (Some(slot), [Edit::Replace(index, _)]) = (entry, &mut edits[..]) {
            *index = slot.index;
        }
        Ok(edits)
    }

    /// What `--set` would give, unchecked. Every change holds in it: one that would undo an earlier one is refused.
    pub fn with_all(&self, changes: &[Override]) -> Result<Self, Diagnostic> {
        // The files may be large, and can only be set as a whole.
        let mut scene = Self { files: BTreeMap::new(), ..self.clone() };
        let mut source = Source::new("the scene", scene.to_ron());
        let mut earlier = BTreeMap::new();
        for change in changes {
            let applied = change.apply(&source)?;
            if let Some((place, undone)) = applied.places.iter().find_map(|it| Some((it, undone_at(it, &earlier)?))) {
                let cause = format!("{undone} would never run, since {change} also sets {}", place.join("."));
                return Err(Diagnostic::new(&source.name, cause));
            }
            earlier.extend(applied.places.into_iter().map(|place| (place, change)));
            (scene, source.text) = (applied.scene, applied.text);
        }
        if !earlier.contains_key(&["files".to_owned()][..]) {
            scene.files = self.files.clone();
        }
        Ok(scene)
    }

    /// Entries are matched by their place in their list.
    pub(super) fn edits_toward(&self, new: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        if self.setup() != new.setup() {
            edits.push(Edit::Setup(Box::new(new.setup())));
        }
        edits.extend(ItemKind::ALL.iter().flat_map(|&kind| self.edits_to_list(kind, new)));
        if self.pong != new.pong {
            edits.push(Edit::Pong(new.pong.clone()));
        }
        let names: BTreeSet<&String> = self.files.keys().chain(new.files.keys()).collect();
        for name in names.into_iter().filter(|&name| self.files.get(name) != new.files.get(name)) {
            edits.push(Edit::File { name: name.clone(), text: new.files.get(name).cloned() });
        }
        edits
    }

    pub(super) fn edits_to_list(&self, kind: ItemKind, new: &Self) -> Vec<Edit> {
        let written =
            (0..new.count(kind)).filter_map(|index| match (self.item(kind.at(index)), new.item(kind.at(index))?) {
                (None, item) => Some(Edit::Insert(index, item)),
                (Some(old), item) => (old != item).then_some(Edit::Replace(index, item)),
            });
        let surplus = new.count(kind)..self.count(kind);
        written.chain(surplus.rev().map(|index| Edit::Remove(kind.at(index)))).collect()
    }
}

/// The earlier change that loses some of its value if `place` is set: one within it, or one around it that spells it out.
fn undone_at<'a>(place: &[String], earlier: &BTreeMap<Place, &'a Override>) -> Option<&'a Override> {
    let within = earlier.range(place.to_vec()..).next().filter(|(other, _)| other.starts_with(place));
    let around = |depth: usize| earlier.get(&place[..depth]).filter(|change| change.spells_out(&place[depth..]));
    within.map(|(_, change)| change).or_else(|| (0..place.len()).find_map(around)).copied()
}
