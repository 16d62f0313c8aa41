//! What the playground needs from the computer or browser that it runs on: files, and a place for unsaved work.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

use std::{
    path::{Path, PathBuf},
    task::Poll,
    time::Duration,
};

use photovore_files::{Diagnostic, Limit, Source};
use photovore_sim::scene::Folder;

use crate::record::{Frame, Spec};

#[cfg(target_arch = "wasm32")]
pub use browser::Browser;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Desktop, FileDialogs, NativeDialogs};

/// A file to ask the user for.
#[derive(Clone, Debug)]
pub enum FileRequest {
    Open {
        kind: &'static str,
        extensions: &'static [&'static str],
    },
    /// The name's extension is the file's type.
    Save {
        name: String,
    },
}

#[derive(Clone, Debug)]
pub enum FileChoice {
    Chosen(PathBuf),
    Cancelled,
    Failed(String),
}

/// A scene with changes that were never saved.
#[derive(Clone, Debug)]
pub struct Draft {
    pub id: String,
    pub age: Duration,
}

/// Where a recording's frames go. Dropped before it is closed, it leaves no file.
pub trait Sink: Send + Sync {
    /// False while the encoder is behind, if it cannot make its caller wait.
    fn has_room(&self) -> bool {
        true
    }

    fn push(&mut self, frame: Frame) -> Result<(), Diagnostic>;
    /// Call again until it is ready.
    fn close(&mut self) -> Poll<Result<(), Diagnostic>>;
}

pub trait Platform: Send + Sync {
    /// Returns at once. The reply comes from [`Self::answer`].
    fn ask(&mut self, question: FileRequest);
    fn answer(&mut self) -> Option<FileChoice>;

    /// With the folder in which to look for the files that it names.
    fn read(&self, path: &Path, limit: Limit) -> Result<(Source, Folder), Diagnostic>;
    /// A new file, or one of the same kind that is none of the `inputs`.
    fn write(&mut self, path: &Path, contents: &[u8], inputs: &[PathBuf]) -> Result<(), Diagnostic>;
    /// A file that the caller has read, and knows that it may replace.
    fn update(&mut self, path: &Path, contents: &[u8]) -> Result<(), Diagnostic>;
    /// The same for every way to name the file's folder.
    fn locate(&self, path: &Path) -> PathBuf;
    /// Differs whenever the file has changed. None if there is no such file.
    fn stamp(&self, path: &Path) -> Option<u128>;
    fn record(&mut self, path: &Path, spec: Spec, inputs: &[PathBuf]) -> Result<Box<dyn Sink>, Diagnostic>;
    /// The address that share links start with. It may be empty.
    fn site(&self) -> String;

    /// Newest first.
    fn drafts(&self) -> Vec<Draft>;
    fn has_draft(&self, id: &str) -> bool;
    fn read_draft(&self, id: &str) -> Result<Source, Diagnostic>;
    /// Writes a draft, or deletes it.
    fn keep_draft(&mut self, id: &str, text: Option<&str>) -> Result<(), Diagnostic>;
    /// Differs between windows, and between tabs.
    fn random_tag(&self) -> u32;
    /// True only the first time that this user's playground asks.
    fn is_first_run(&mut self) -> bool;
}
