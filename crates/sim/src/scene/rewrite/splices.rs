//! Changes to RON text that leave all around them as it was. Each part that is named must be a slice of that text.

use std::ops::Range;

use crate::scene::syntax::range_in;

const INDENT: &str = "    ";

pub(super) struct Splices<'a> {
    text: &'a str,
    newline: &'static str,
    list: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, newline: if text.contains("\r\n") { "\r\n" } else { "\n" }, list: Vec::new() }
    }

    pub fn replace(&mut self, part: &str, new: &str) {
        self.list.push((range_in(self.text, part), new.to_owned()));
    }

    /// Takes out all from `first` to `last`, and its comma. If it had its lines to itself, they go, with their comment.
    pub fn remove(&mut self, first: &str, last: &str) {
        let (start, end) = (range_in(self.text, first).start, range_in(self.text, last).end);
        let end = self.after_comma(end).unwrap_or(end);
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let range = match self.end_of_idle_line(end).filter(|_| before.ends_with('\n')) {
            Some(line_end) => before.len()..line_end + self.text[line_end..].find('\n').map_or(0, |at| at + 1),
            None => start..self.text.len() - self.text[end..].trim_start_matches(' ').len(),
        };
        self.list.push((range, String::new()));
    }

    /// Adds entries to what is in brackets, after one that it has or else at its start.
    pub fn insert(&mut self, bracketed: &str, after: Option<&str>, entries: &[impl AsRef<str>]) {
        let entries: Vec<&str> = entries.iter().map(AsRef::as_ref).collect();
        if entries.is_empty() {
            return;
        }
        let opening = range_in(self.text, bracketed).start + 1;
        let previous = after.map(|entry| range_in(self.text, entry));
        let end = previous.as_ref().map_or(opening, |previous| previous.end);
        let after_comma = if previous.is_some() { self.after_comma(end) } else { Some(opening) };
        let Some(line_end) = self.end_of_idle_line(after_comma.unwrap_or(end)) else {
            let inline = entries.join(", ");
            let is_alone = bracketed[1..bracketed.len() - 1].trim().is_empty();
            let text = match previous {
                Some(_) => format!(", {inline}"),
                None if is_alone => inline,
                None => format!("{inline}, "),
            };
            return self.list.push((end..end, text));
        };
        if after_comma.is_none() {
            self.list.push((end..end, ",".into()));
        }
        let indent = match previous.filter(|previous| self.text[opening..previous.start].contains('\n')) {
            Some(previous) => self.indent_at(previous.start).to_owned(),
            None => format!("{}{INDENT}", self.indent_at(opening)),
        };
        let lines = entries.iter().map(|entry| format!("{}{indent}{entry},", self.newline));
        self.list.push((line_end..line_end, lines.collect()));
    }

    pub fn apply(mut self) -> String {
        self.list.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut out, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, replacement) in self.list {
            out.push_str(&self.text[copied..range.start.max(copied)]);
            out.push_str(&replacement);
            copied = range.end.max(copied);
        }
        out.push_str(&self.text[copied..]);
        out
    }

    /// Just past the next comma, if only space and comments come before it.
    fn after_comma(&self, from: usize) -> Option<usize> {
        let mut rest = self.text[from..].trim_start();
        while let Some(closing) = [("//", "\n"), ("/*", "*/")].iter().find(|(opening, _)| rest.starts_with(opening)) {
            rest = rest.split_once(closing.1)?.1.trim_start();
        }
        rest.strip_prefix(',').map(|rest| self.text.len() - rest.len())
    }

    /// The end of the line, if nothing but a comment is left on it.
    fn end_of_idle_line(&self, from: usize) -> Option<usize> {
        let rest = self.text[from..].trim_start_matches([' ', '\t']);
        let is_idle = rest.starts_with(['\r', '\n']) || rest.starts_with("//");
        Some(self.text.len() - rest.len() + is_idle.then(|| rest.find(['\r', '\n']))??)
    }

    fn indent_at(&self, place: usize) -> &str {
        let line = &self.text[self.text[..place].rfind('\n').map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
