//! What an output holds, and so which files it may replace.

use std::{fs::File, io::Read, path::Path};

use crate::has_extension;

#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// As in "something other than a CSV file".
    pub(super) name: &'static str,
    pub(super) extension: &'static str,
    /// How such a file starts, if that tells it from others.
    start: Option<&'static str>,
    pub(super) needs_its_extension: bool,
    pub(super) needs_seeking: bool,
    pub(super) needs_lock: bool,
}

impl Kind {
    pub const CSV: Self = Self::new("a CSV file", "csv");
    pub const SCENE: Self = Self::new("a scene", "ron");
    pub const RUN: Self = Self::new("a saved run", "run").known_by_extension();
    pub const FIRMWARE: Self = Self::new("a firmware image", "hex").known_by_extension();
    /// Only one program at a time can have it as an output.
    pub const LEARNED_STATE: Self = Self { needs_lock: true, ..Self::new("learned state", "json") };

    pub const fn new(name: &'static str, extension: &'static str) -> Self {
        Self { name, extension, start: None, needs_its_extension: false, needs_seeking: false, needs_lock: false }
    }

    /// Lets it replace a file that starts like this, whatever that is called.
    #[must_use]
    pub const fn starting_with(self, start: &'static str) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Refuses a file with any other extension, since its readers go by that.
    #[must_use]
    pub const fn known_by_extension(self) -> Self {
        Self { needs_its_extension: true, ..self }
    }

    /// Refuses streams.
    #[must_use]
    pub const fn seekable(self) -> Self {
        Self { needs_seeking: true, ..self }
    }

    /// A missing or empty file holds nothing to lose.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let holds_something = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let starts_with = |start: &str| {
            let mut found = vec![0; start.len()];
            File::open(path).and_then(|mut file| file.read_exact(&mut found)).is_ok() && found == start.as_bytes()
        };
        !holds_something || has_extension(path, self.extension) || self.start.is_some_and(starts_with)
    }
}
