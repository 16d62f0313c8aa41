//! What a brain tells people about itself, as plain data.

use std::{any::Any, fmt};

use serde::{Serialize, Serializer};

/// One part of a robot's inspector.
pub enum Detail {
    Sentence(String),
    /// Text in a fixed width, under a title.
    Listing {
        title: &'static str,
        text: String,
    },
    /// Data of the brain's own type. The playground shows it if it has a drawing for that type.
    Figure(Box<dyn Any>),
}

/// Why a brain has stopped for good, or why its file can't run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In the brain's file, from 1.
    pub line: Option<usize>,
    /// In characters, from 1.
    pub column: usize,
    pub cause: String,
}

impl Fault {
    pub fn anywhere(cause: impl Into<String>) -> Self {
        Self { line: None, column: 1, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// Results hold it as one sentence.
impl Serialize for Fault {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
