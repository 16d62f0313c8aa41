use std::{
    fs,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    task::Poll,
    time::{Duration, Instant, UNIX_EPOCH},
};

use photovore_files::{Diagnostic, Kind, Limit, Outputs, Source, has_extension};
use photovore_sim::scene::{Folder, limits, link};

use super::{Draft, FileChoice, FileRequest, Platform, Sink};
use crate::record::{Frame, Recorder, Spec};

/// Asks the user for a file, and blocks until they answer. It is called on a thread of its own.
pub type FileDialogs = Arc<dyn Fn(&FileRequest) -> FileChoice + Send + Sync>;

pub struct NativeDialogs;

impl NativeDialogs {
    pub fn ask(question: &FileRequest) -> FileChoice {
        let (dialog, opened) = (rfd::AsyncFileDialog::new(), Instant::now());
        let chosen = match question {
            FileRequest::Open { kind, extensions } => {
                bevy::tasks::block_on(dialog.add_filter(*kind, extensions).pick_file())
            }
            FileRequest::Save { name } => bevy::tasks::block_on(dialog.set_file_name(name).save_file()),
        };
        match chosen {
            Some(file) => FileChoice::Chosen(file.path().to_owned()),
            // The library reports a missing dialog as a cancelled one, but no person cancels so soon.
            None if opened.elapsed() < Duration::from_millis(300) => FileChoice::Failed(
                "No file dialog could be opened. On Linux, install xdg-desktop-portal or zenity.".into(),
            ),
            None => FileChoice::Cancelled,
        }
    }
}

pub struct Desktop {
    /// Holds the drafts.
    folder: PathBuf,
    dialogs: FileDialogs,
    answer: Arc<Mutex<Option<FileChoice>>>,
}

impl Default for Desktop {
    fn default() -> Self {
        let folder = dirs::data_local_dir().unwrap_or_else(std::env::temp_dir).join("photovore");
        Self::new(folder, Arc::new(NativeDialogs::ask))
    }
}

impl Desktop {
    pub fn new(folder: PathBuf, dialogs: FileDialogs) -> Self {
        Self { folder, dialogs, answer: Arc::default() }
    }

    fn draft_path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.ron"))
    }
}

impl Platform for Desktop {
    fn ask(&mut self, question: FileRequest) {
        let (dialogs, answer) = (self.dialogs.clone(), self.answer.clone());
        std::thread::spawn(move || {
            let given = match (dialogs(&question), question) {
                (FileChoice::Chosen(path), FileRequest::Save { name }) => with_extension_of(path, &name),
                (given, _) => given,
            };
            answer.lock().into_iter().for_each(|mut answer| *answer = Some(given.clone()));
        });
    }

    fn answer(&mut self) -> Option<FileChoice> {
        self.answer.lock().ok()?.take()
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<(Source, Folder), Diagnostic> {
        Ok((Source::read(path, limit)?, Folder::of(path)))
    }

    fn write(&mut self, path: &Path, contents: &[u8], inputs: &[PathBuf]) -> Result<(), Diagnostic> {
        Outputs::sparing(inputs).create(path, kind_of(path))?.fill(contents)
    }

    fn update(&mut self, path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
        Outputs::default().update(path, kind_of(path))?.fill(contents)
    }

    fn locate(&self, path: &Path) -> PathBuf {
        let folder = fs::canonicalize(Path::new(".").join(path).with_file_name(""));
        folder.map_or_else(|_| path.to_owned(), |folder| folder.join(path.file_name().unwrap_or_default()))
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(
            file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() << 32
                ^ u128::from(file.len()),
        )
    }

    fn record(&mut self, path: &Path, spec: Spec, inputs: &[PathBuf]) -> Result<Box<dyn Sink>, Diagnostic> {
        Ok(Box::new(Some(Recorder::create(path, spec, inputs)?)))
    }

    fn site(&self) -> String {
        std::env::var(link::SITE_VARIABLE).unwrap_or_default()
    }

    fn drafts(&self) -> Vec<Draft> {
        let draft = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".ron")?.to_owned();
            Some(Draft { id, age: entry.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default() })
        };
        let mut drafts: Vec<Draft> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(draft).collect();
        drafts.sort_by_key(|draft| draft.age);
        drafts
    }

    fn has_draft(&self, id: &str) -> bool {
        self.draft_path(id).exists()
    }

    fn read_draft(&self, id: &str) -> Result<Source, Diagnostic> {
        Source::read(&self.draft_path(id), limits::SCENE)
    }

    fn keep_draft(&mut self, id: &str, text: Option<&str>) -> Result<(), Diagnostic> {
        let Some(text) = text else {
            // It may be gone already.
            fs::remove_file(self.draft_path(id)).ok();
            return Ok(());
        };
        fs::create_dir_all(&self.folder).map_err(|error| Diagnostic::new(self.folder.display(), error.to_string()))?;
        self.update(&self.draft_path(id), text.as_bytes())
    }

    fn random_tag(&self) -> u32 {
        RandomState::new().hash_one(()) as u32
    }

    fn is_first_run(&mut self) -> bool {
        !self.folder.exists() && fs::create_dir_all(&self.folder).is_ok()
    }
}

/// A file dialog's answer always has the extension that was suggested.
fn kind_of(path: &Path) -> Kind {
    let others = [("run", Kind::RUN), ("hex", Kind::FIRMWARE), ("json", Kind::LEARNED_STATE), ("csv", Kind::CSV)];
    others.into_iter().find(|(extension, _)| has_extension(path, extension)).map_or(Kind::SCENE, |(_, kind)| kind)
}

/// None once it is closed.
impl Sink for Option<Recorder> {
    fn push(&mut self, frame: Frame) -> Result<(), Diagnostic> {
        self.as_mut().map_or(Ok(()), |recorder| recorder.push(frame))
    }

    fn close(&mut self) -> Poll<Result<(), Diagnostic>> {
        Poll::Ready(self.take().map_or(Ok(()), Recorder::finish))
    }
}

/// Adds the extension if the user left it out. The dialog has not asked about replacing a file of that longer name.
fn with_extension_of(path: PathBuf, suggested: &str) -> FileChoice {
    let extension = suggested.rsplit('.').next().unwrap_or_default();
    match path.with_added_extension(extension) {
        _ if has_extension(&path, extension) => FileChoice::Chosen(path),
        longer if longer.exists() => {
            FileChoice::Failed(format!("{} already exists. To replace it, give its whole name.", longer.display()))
        }
        longer => FileChoice::Chosen(longer),
    }
}
