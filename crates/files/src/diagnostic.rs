//! Messages that name the file, the place and the cause.

use std::{fmt, ops::Range, path::PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::{Decoded, Encoding, decode, printable};

/// A file's text, with the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where it was read from, if that was the disk.
    pub path: Option<PathBuf>,
    encoding: Encoding,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None, encoding: Encoding::default() }
    }

    /// Refuses what is not text.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let Decoded { text, is_malformed } = decode(bytes);
        let source = Self { encoding: Encoding::of(bytes), ..Self::new(name, text) };
        let replaced = is_malformed.then(|| source.text.find(char::REPLACEMENT_CHARACTER)).flatten();
        match source.text.find('\0').into_iter().chain(replaced).min() {
            Some(at) => Err(source.error(at..at, "this is not UTF-8 text; save the file as UTF-8")),
            None => Ok(source),
        }
    }

    /// The bytes of `text` in this file's encoding, with its byte order mark if it had one.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text)
    }

    pub fn error(&self, bytes: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        // A generated file may be one very long line.
        const CONTEXT_BYTES: usize = 80;
        let text = self.text.as_str();
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES)).max(line_start);
        let to = text.floor_char_boundary(start + CONTEXT_BYTES).min(line_end);
        let place = Place {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: text[from..to].to_owned(),
            marked: start - from..text.floor_char_boundary(bytes.end).clamp(start, to) - from,
        };
        Diagnostic { place: Some(Box::new(place)), ..Diagnostic::new(&self.name, cause) }
    }

    /// The byte at which a line and a column start. Both count from 1, the column in characters.
    pub fn offset(&self, line: usize, column: usize) -> usize {
        let start: usize = self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let rest = &self.text[start..];
        start + rest.char_indices().nth(column.saturating_sub(1)).map_or(rest.len(), |(at, _)| at)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    file: String,
    place: Option<Box<Place>>,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    /// About a file as a whole.
    pub fn new(file: impl fmt::Display, cause: impl Into<String>) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, cause) = (printable(&self.file), printable(&self.cause));
        let Some(place) = &self.place else { return write!(f, "{file}: {cause}") };
        let snippet = Snippet::source(&place.excerpt)
            .line_start(place.line)
            .annotation(AnnotationKind::Primary.span(place.marked.clone()));
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        write!(f, "{file}:{}:{}: {cause}\n{}", place.line, place.column, printable(&excerpt))
    }
}

impl std::error::Error for Diagnostic {}

/// "did you mean `x`?" for the known name nearest to `typed`, or the list of them if none is near.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none".into(),
        Some(nearest) if likeness(nearest) > 0.75 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("expected one of `{}`", known[..known.len().min(30)].join("`, `")),
    }
}
