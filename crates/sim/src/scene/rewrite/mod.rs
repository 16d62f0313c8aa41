//! Saving a scene into the text that it came from, so that comments and layout stay wherever the value did.
//!
//! The scene is written tidily as it was and as it is. Only where those two differ is the author's text touched.

mod pairing;
mod splices;

use photovore_files::{Diagnostic, Source};
use splices::Splices;

use super::{Scene, Step, defaults, syntax};

impl Scene {
    /// Nothing but the syntax is checked, and no file that it names is read.
    pub fn as_written(source: &Source) -> Result<Self, Diagnostic> {
        Self::parse_text(source)
    }

    /// `original` is the text of an earlier state of this scene. If it is the same scene, the text comes back as it is.
    pub fn to_ron_like(&self, original: &str) -> String {
        let read = |text: &str| Self::parse_text(&Source::new("", text)).ok();
        let Some(before) = read(original) else { return self.to_ron() };
        if before == *self {
            return original.to_owned();
        }
        let (old, new) = (before.to_ron(), self.to_ron());
        let mut rewriter = Rewriter { splices: Splices::new(original), path: Vec::new() };
        if let Some(written) = syntax::root(original) {
            rewriter.value(written, old.trim(), new.trim());
        }
        // The values matter more than the layout, should some way of writing them have been misread.
        let rewritten = rewriter.splices.apply();
        if read(&rewritten).as_ref() == Some(self) { rewritten } else { new }
    }
}

/// In each of its methods `written` is a part of the author's text, and `old` and `new` are that part written tidily.
struct Rewriter<'a> {
    splices: Splices<'a>,
    /// To the value at hand.
    path: Vec<Step>,
}

impl<'a> Rewriter<'a> {
    fn value(&mut self, written: &'a str, old: &str, new: &str) {
        if old == new {
            return;
        }
        // Such as `Pursuit(`, or `[`.
        let opening = |text: &str| text.find(|c: char| !c.is_alphanumeric()).map(|end| text[..=end].to_owned());
        let body = syntax::bare(written);
        let is_done = opening(old) == opening(new)
            && match (body.chars().next(), syntax::bare(new).chars().next()) {
                (Some('{'), Some('{')) => self.map(body, old, new),
                (Some('['), Some('[')) => self.list(body, old, new),
                (Some('('), Some('(')) => self.fields(body, old, new),
                _ => false,
            };
        if !is_done {
            self.splices.replace(written, new);
        }
    }

    fn child(&mut self, step: Step, written: &'a str, old: &str, new: &str) {
        self.path.push(step);
        self.value(written, old, new);
        self.path.pop();
    }

    /// For a struct or a tuple. False, with nothing done, if it must be written afresh.
    fn fields(&mut self, body: &'a str, old: &str, new: &str) -> bool {
        let (written, old, new) = (syntax::children(body), syntax::children(old), syntax::children(new));
        // Tidy text leaves out what is at its default.
        let text_in = |fields: &[(Step, &str)], step: &Step| match fields.iter().find(|(own, _)| own == step) {
            Some((_, text)) => Some((*text).to_owned()),
            None => defaults::text(&[&self.path[..], std::slice::from_ref(step)].concat()),
        };
        let mut changed = Vec::new();
        for (step, value) in &written {
            match (text_in(&old, step), text_in(&new, step)) {
                (Some(old), Some(new)) => changed.push((step.clone(), *value, old, new)),
                (None, None) => {}
                _ => return false,
            }
        }
        let mut added = Vec::new();
        for field in new.iter().filter(|field| !old.contains(field) && written.iter().all(|(own, _)| *own != field.0)) {
            let (Step::Field(name), value) = field else { return false };
            added.push(format!("{name}: {value}"));
        }
        for (step, written, old, new) in changed {
            self.child(step, written, &old, &new);
        }
        self.splices.insert(body, written.last().map(|(_, value)| *value), &added);
        true
    }

    fn list(&mut self, body: &'a str, old: &str, new: &str) -> bool {
        let entries = |text| -> Vec<&str> { syntax::children(text).into_iter().map(|(_, entry)| entry).collect() };
        let written: Vec<&'a str> = syntax::children(body).into_iter().map(|(_, entry)| entry).collect();
        let (old, new) = (entries(old), entries(new));
        if written.len() != old.len() {
            return false;
        }
        let (mut last_kept, mut next_old, mut next_new) = (None, 0, 0);
        for (in_old, in_new) in pairing::pairs(&old, &new).into_iter().chain([(old.len(), new.len())]) {
            self.splices.insert(body, last_kept, &new[next_new..in_new]);
            written[next_old..in_old].iter().for_each(|entry| self.splices.remove(entry, entry));
            if let Some(&entry) = written.get(in_old) {
                self.child(Step::Index(in_new), entry, old[in_old], new[in_new]);
                last_kept = Some(entry);
            }
            (next_old, next_new) = (in_old + 1, in_new + 1);
        }
        true
    }

    /// For files, or parameters.
    fn map(&mut self, body: &'a str, old: &str, new: &str) -> bool {
        let (old, new) = (syntax::map_entries(old), syntax::map_entries(new));
        let mut last_kept = None;
        for entry in syntax::map_entries(body) {
            let text_in = |files: &[syntax::MapEntry<'_>]| {
                files.iter().find(|file| file.name == entry.name).map(|file| file.value.to_owned())
            };
            let Some(text) = text_in(&new) else {
                self.splices.remove(entry.key, entry.value);
                continue;
            };
            if text_in(&old).as_ref() != Some(&text) {
                self.splices.replace(entry.value, &text);
            }
            last_kept = Some(entry.value);
        }
        let added = new.iter().filter(|file| old.iter().all(|earlier| earlier.name != file.name));
        self.splices.insert(
            body,
            last_kept,
            &Vec::from_iter(added.map(|file| format!("{}: {}", file.key, file.value))),
        );
        true
    }
}
