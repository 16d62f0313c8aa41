//! The platform in a browser. `web/files.js`, `drafts.js` and `video.js` do the work.

use std::{
    io::{self, Cursor},
    path::{Path, PathBuf},
    task::Poll,
    time::Duration,
};

use photovore_files::{Diagnostic, Limit, Source};
use photovore_sim::scene::Folder;
use wasm_bindgen::prelude::*;

use super::{Draft, FileChoice, FileRequest, Platform, Sink};
use crate::record::{
    Format, Frame, Spec,
    encode::{self, Encoder, Mp4},
};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn pick(accept: &str);
    /// The chosen file's name, or an empty one if the picker was cancelled.
    #[wasm_bindgen(js_name = takePicked)]
    fn take_picked() -> Option<String>;
    /// At most `most` bytes of the file that was last picked or dropped.
    #[wasm_bindgen(catch)]
    fn contents(most: usize) -> Result<Vec<u8>, js_sys::Error>;
    fn download(name: &str, contents: &[u8]);
    fn site() -> String;
}

#[wasm_bindgen(raw_module = "./drafts.js")]
extern "C" {
    /// Newest first.
    #[wasm_bindgen(js_name = draftIds)]
    fn draft_ids() -> Vec<String>;
    #[wasm_bindgen(js_name = draftAgeMs)]
    fn draft_age_ms(id: &str) -> f64;
    #[wasm_bindgen(js_name = hasDraft)]
    fn has_draft(id: &str) -> bool;
    #[wasm_bindgen(js_name = draftText)]
    fn draft_text(id: &str) -> Option<String>;
    #[wasm_bindgen(catch, js_name = keepDraft)]
    fn keep_draft(id: &str, text: Option<String>) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_name = isFirstRun)]
    fn is_first_run() -> bool;
}

#[wasm_bindgen(raw_module = "./video.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = startVideo)]
    fn start_video(width: u32, height: u32, fps: u32) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_name = hasRoom)]
    fn has_room() -> bool;
    #[wasm_bindgen(catch, js_name = encodeFrame)]
    fn encode_frame(rgba: &[u8]) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(js_name = takeChunk)]
    fn take_chunk() -> Option<Vec<u8>>;
    /// False until every frame has come out of the encoder.
    #[wasm_bindgen(catch, js_name = endVideo)]
    fn end_video() -> Result<bool, js_sys::Error>;
}

fn thrown(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

#[derive(Default)]
pub struct Browser {
    /// A download needs no dialog, so its answer is ready at once.
    answer: Option<FileChoice>,
}

impl Platform for Browser {
    fn ask(&mut self, question: FileRequest) {
        match question {
            FileRequest::Open { extensions, .. } => pick(&format!(".{}", extensions.join(",."))),
            FileRequest::Save { name } => self.answer = Some(FileChoice::Chosen(name.into())),
        }
    }

    fn answer(&mut self) -> Option<FileChoice> {
        let answer =
            |name: String| if name.is_empty() { FileChoice::Cancelled } else { FileChoice::Chosen(name.into()) };
        self.answer.take().or_else(|| take_picked().map(answer))
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<(Source, Folder), Diagnostic> {
        let name = path.display().to_string();
        let bytes = contents(limit.bytes() + 1)
            .map_err(|error| Diagnostic::new(&name, format!("cannot be read: {}", thrown(error))))?;
        limit.check(&name, bytes.len())?;
        Ok((Source::decode(name, &bytes)?, Folder::None))
    }

    fn write(&mut self, path: &Path, contents: &[u8], _: &[PathBuf]) -> Result<(), Diagnostic> {
        self.update(path, contents)
    }

    /// A download replaces nothing.
    fn update(&mut self, path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
        download(&path.to_string_lossy(), contents);
        Ok(())
    }

    fn locate(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// A page cannot look at a file again.
    fn stamp(&self, _: &Path) -> Option<u128> {
        None
    }

    fn record(&mut self, path: &Path, spec: Spec, _: &[PathBuf]) -> Result<Box<dyn Sink>, Diagnostic> {
        let name = path.display().to_string();
        let encoder = match spec.format {
            Format::Mp4 => WebCodecs::start(spec),
            _ => encode::encoder(spec, Memory::default()),
        };
        let encoder = Some(encoder.map_err(|error| Diagnostic::new(&name, error.to_string()))?);
        Ok(Box::new(Download { name, is_mp4: spec.format == Format::Mp4, encoder }))
    }

    fn site(&self) -> String {
        site()
    }

    fn drafts(&self) -> Vec<Draft> {
        draft_ids().into_iter().map(|id| Draft { age: Duration::from_millis(draft_age_ms(&id) as u64), id }).collect()
    }

    fn has_draft(&self, id: &str) -> bool {
        has_draft(id)
    }

    fn read_draft(&self, id: &str) -> Result<Source, Diagnostic> {
        draft_text(id).map(|text| Source::new(id, text)).ok_or_else(|| Diagnostic::new(id, "it is no longer stored"))
    }

    fn keep_draft(&mut self, id: &str, text: Option<&str>) -> Result<(), Diagnostic> {
        keep_draft(id, text.map(Into::into))
            .map_err(|error| Diagnostic::new("The browser's storage", thrown(error).to_string()))
    }

    /// Rust's own hashers start the same in every tab.
    fn random_tag(&self) -> u32 {
        (js_sys::Math::random() * f64::from(u32::MAX)) as u32
    }

    fn is_first_run(&mut self) -> bool {
        is_first_run()
    }
}

type Memory = Cursor<Vec<u8>>;

/// A recording that grows in memory, and is downloaded at its end.
struct Download {
    name: String,
    is_mp4: bool,
    /// None once it is closed.
    encoder: Option<Box<dyn Encoder<Memory>>>,
}

impl Sink for Download {
    fn has_room(&self) -> bool {
        !self.is_mp4 || has_room()
    }

    fn push(&mut self, frame: Frame) -> Result<(), Diagnostic> {
        let pushed = self.encoder.as_mut().map_or(Ok(()), |encoder| encoder.push(frame));
        pushed.map_err(|error| Diagnostic::new(&self.name, error.to_string()))
    }

    fn close(&mut self) -> Poll<Result<(), Diagnostic>> {
        let failure = |error: io::Error| Diagnostic::new(&self.name, error.to_string());
        if self.is_mp4 && !end_video().map_err(thrown).map_err(failure)? {
            return Poll::Pending;
        }
        if let Some(encoder) = self.encoder.take() {
            download(&self.name, encoder.finish().map_err(failure)?.get_ref());
        }
        Poll::Ready(Ok(()))
    }
}

/// The browser's H.264 encoder, which gives its output some time after its input.
struct WebCodecs {
    spec: Spec,
    container: Mp4<Memory>,
}

impl WebCodecs {
    fn start(spec: Spec) -> io::Result<Box<dyn Encoder<Memory>>> {
        start_video(spec.stored_size_px().x, spec.stored_size_px().y, spec.fps).map_err(thrown)?;
        Ok(Box::new(Self { spec, container: Mp4::new(spec, Memory::default())? }))
    }

    fn collect(&mut self) -> io::Result<()> {
        std::iter::from_fn(take_chunk).try_for_each(|chunk| self.container.push(&chunk))
    }
}

impl Encoder<Memory> for WebCodecs {
    fn push(&mut self, frame: Frame) -> io::Result<()> {
        encode_frame(&frame.resized(self.spec.stored_size_px()).rgba).map_err(thrown)?;
        self.collect()
    }

    fn finish(mut self: Box<Self>) -> io::Result<Memory> {
        self.collect()?;
        self.container.finish()
    }
}
