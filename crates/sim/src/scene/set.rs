//! Setting values of a scene that has been read.

use std::collections::{BTreeMap, BTreeSet};

use photovore_files::{Diagnostic, Source};

use super::{Edit, ItemKind, Override, Scene, overrides::Place};

impl Scene {
    /// The edits that do what `--set` would have. A path or a value that the scene can't have is refused.
    pub fn edits_to_set(&self, change: &Override) -> Result<Vec<Edit>, Diagnostic> {
        Ok(self.edits_toward(&self.with_all(std::slice::from_ref(change))?))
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
    fn edits_toward(&self, new: &Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        if self.setup() != new.setup() {
            edits.push(Edit::Setup(Box::new(new.setup())));
        }
        for &kind in ItemKind::ALL {
            for index in 0..new.count(kind) {
                match (self.item(kind.at(index)), new.item(kind.at(index))) {
                    (None, Some(item)) => edits.push(Edit::Insert(index, item)),
                    (Some(old), Some(item)) if old != item => edits.push(Edit::Replace(index, item)),
                    _ => {}
                }
            }
            let surplus = new.count(kind)..self.count(kind);
            edits.extend(surplus.rev().map(|index| Edit::Remove(kind.at(index))));
        }
        if self.pong != new.pong {
            edits.push(Edit::Pong(new.pong.clone()));
        }
        let names: BTreeSet<&String> = self.files.keys().chain(new.files.keys()).collect();
        for name in names.into_iter().filter(|&name| self.files.get(name) != new.files.get(name)) {
            edits.push(Edit::File { name: name.clone(), text: new.files.get(name).cloned() });
        }
        edits
    }
}

/// The earlier change that loses some of its value if `place` is set: one within it, or one around it that spells it out.
fn undone_at<'a>(place: &[String], earlier: &BTreeMap<Place, &'a Override>) -> Option<&'a Override> {
    let within = earlier.range(place.to_vec()..).next().filter(|(other, _)| other.starts_with(place));
    let around = |depth: usize| earlier.get(&place[..depth]).filter(|change| change.spells_out(&place[depth..]));
    within.map(|(_, change)| change).or_else(|| (0..place.len()).find_map(around)).copied()
}
