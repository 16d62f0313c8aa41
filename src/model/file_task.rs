use photovore_sim::Run;

use super::recording::RecordingOptions;
use crate::platform::FileRequest;

/// What to do with a file, once the user has chosen which.
pub enum FileTask {
    Open,
    SaveScene,
    /// A file whose contents are ready, with the name to suggest.
    Export {
        name: String,
        contents: Vec<u8>,
    },
    Firmware {
        name: String,
        hex: String,
        /// What is in it, in words.
        about: String,
    },
    Record(RecordingOptions),
    /// For the learner of this name.
    LoadLearned(String),
    SaveLearned(String),
}

impl FileTask {
    /// `stem` is the scene's name for a file.
    pub(super) fn request(&self, stem: &str) -> FileRequest {
        let save = |name: String| FileRequest::Save { name };
        match self {
            Self::Open => FileRequest::Open { kind: "Scenes and saved runs", extensions: &["ron", Run::EXTENSION] },
            Self::LoadLearned(_) => FileRequest::Open { kind: "Learned state", extensions: &["json"] },
            Self::SaveScene => save(format!("{stem}.ron")),
            Self::SaveLearned(_) => save(format!("{stem}-learned.json")),
            Self::Record(options) => save(format!("{stem}.{}", options.format().extension())),
            Self::Export { name, .. } | Self::Firmware { name, .. } => save(name.clone()),
        }
    }
}
