//! Setting a value of a scene that is already running.

use std::collections::BTreeSet;

use photovore_files::{Diagnostic, Source};

use super::{Edit, ItemKind, Override, Scene};

impl Scene {
    /// The edits that do what `--set` would have. A path or a value that the scene can't have is refused.
    pub fn edits_to_set(&self, change: &Override) -> Result<Vec<Edit>, Diagnostic> {
        let changed = change.apply(&Source::new("the scene", self.to_ron()))?;
        Ok(self.edits_toward(&Self::parse_text(&changed)?))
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
