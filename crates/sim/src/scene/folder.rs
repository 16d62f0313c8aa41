//! Where a scene, and the files that it names, are read from.

use std::path::{Path, PathBuf};

use photovore_files::{Diagnostic, Limit, Source, has_extension};

use super::{Scene, built_in, limits, link};

/// Where the files that a scene names are looked for, if it doesn't carry them.
#[derive(Clone, Debug, PartialEq)]
pub enum Folder {
    Disk(PathBuf),
    BuiltIn,
    /// The scene came from a link or a browser, and may not read the disk.
    None,
}

impl Scene {
    /// The text of a path or, if there is no such file, of a built-in scene or a share link.
    pub fn source(name: &Path) -> Result<(Source, Folder), Diagnostic> {
        if let Some(text) = name.to_str().filter(|text| link::is_link(text) && !name.is_file()) {
            return Ok((link::read(text)?, Folder::None));
        }
        let is_bare_name = name.extension().is_none() && name.components().count() == 1;
        if is_bare_name && !name.is_file() {
            return Ok((built_in::scene(&name.to_string_lossy())?, Folder::BuiltIn));
        }
        Ok((Source::read(name, limits::SCENE)?, Folder::of(name)))
    }
}

impl Folder {
    /// The one that holds a file.
    pub fn of(file: &Path) -> Self {
        Self::Disk(file.parent().unwrap_or(file).to_owned())
    }

    /// Where the user would look for a file that the scene names.
    pub(crate) fn path_of(&self, name: &str) -> PathBuf {
        match self {
            Self::Disk(folder) => folder.join(name),
            Self::BuiltIn | Self::None => name.into(),
        }
    }

    pub(crate) fn read(&self, name: &str, extension: &str, limit: Limit) -> Result<Source, String> {
        // Saving and sharing embed these files, so a stranger's scene must not pull in just any file.
        if !has_extension(name, extension) {
            return Err(format!("`{name}` must be the name of a .{extension} file"));
        }
        let from_binary = |name: &str| built_in::file(name).map(|text| Source::new(name, text));
        let from_disk = || Source::read(&self.path_of(name), limit).map_err(|error| error.to_string());
        match (name.strip_prefix(built_in::PREFIX), self) {
            (Some(name), _) => from_binary(name),
            // `--set` can give a built-in scene one of the user's own files.
            (None, Self::BuiltIn) if built_in::file(name).is_err() && Path::new(name).exists() => from_disk(),
            (None, Self::BuiltIn) => from_binary(name),
            (None, Self::Disk(_)) => from_disk(),
            (None, Self::None) => {
                Err(format!("`{name}` is not in the scene's `files`, and there is no folder to look in"))
            }
        }
    }
}
