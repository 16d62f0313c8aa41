use std::fmt;

use photovore_files::{Diagnostic, Source};

use super::{Slot, Step, syntax};

/// Why a scene is not valid, and where in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: Vec<Step>,
    pub cause: String,
}

impl Problem {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: Vec::new(), cause: cause.into() }
    }

    #[must_use]
    pub fn within(mut self, parent: impl Into<Step>) -> Self {
        self.path.insert(0, parent.into());
        self
    }

    /// `source` is the text that the scene was read from.
    pub fn report(&self, source: &Source) -> Diagnostic {
        source.error(syntax::locate(&source.text, &self.path), self.to_string())
    }

    #[must_use]
    pub fn within_slot(self, slot: Slot) -> Self {
        self.within(slot.index).within(slot.kind.list_name())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (depth, step) in self.path.iter().enumerate() {
            match step {
                Step::Field(name) => write!(f, "{}{name}", if depth == 0 { "" } else { "." })?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}

impl std::error::Error for Problem {}
