//! A scene, with its seed and its files, in the fragment of a URL, which a browser never sends to a server.
//!
//! The fragment is `v1.LENGTH.DATA`. The data is the scene's file, compressed by zlib and then in URL-safe base64.
//! The length, which counts the data's characters, tells a link that was cut off from one that was altered.

use std::io::{Read, Write};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use photovore_files::{Diagnostic, Limit, Source};

use super::Scene;

pub const VERSION: u32 = 1;
/// Fits in one argument of a command on Linux, and in the address bar of Chromium and Firefox.
pub const MOST_CHARS: usize = 100_000;
pub const UNPACKED: Limit = Limit { megabytes: 4, kind: "a scene in a link" };

/// The environment variable that names the web build's address for the desktop program.
pub const SITE_VARIABLE: &str = "PHOTOVORE_SITE";

const NAME: &str = "the link";

/// `site` is the address of a copy of the web build. With none, the link is a bare fragment.
pub fn write(site: &str, scene: &Scene) -> Result<String, Diagnostic> {
    let text = scene.to_ron();
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).expect("this writes to memory");
    let data = URL_SAFE_NO_PAD.encode(packed);
    if text.len() > UNPACKED.bytes() || data.len() > MOST_CHARS {
        return Err(Diagnostic::new("this scene", "it is too large for a link; save it and share the file"));
    }
    Ok(at_site(site, &format!("#v{VERSION}.{}.{data}", data.len())))
}

pub fn at_site(site: &str, fragment: &str) -> String {
    format!("{}{fragment}", site.trim().split('#').next().unwrap_or_default())
}

/// Whether `text` is meant as a link, and not as a path or a name.
pub fn is_link(text: &str) -> bool {
    text.starts_with('#') || ["://", "#v", "%23v"].iter().any(|mark| text.contains(mark))
}

/// The scene's text, to be loaded with no folder. The address before the `#` is ignored, and never visited.
pub fn read(link: &str) -> Result<Source, Diagnostic> {
    let refuse = |cause: &str| Diagnostic::new(NAME, cause);
    let cut_off = || refuse("it is cut off; copy the whole link and try again");
    let not_ours = || refuse("it holds no Photovore scene");

    // Mail and chat programs break long lines, quote them and escape them. zlib's checksum guards what is left.
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let fragment = link.split_once("#v").ok_or_else(not_ours)?.1;
    let fragment: String = fragment.chars().filter(|&c| c.is_ascii_alphanumeric() || "-_.".contains(c)).collect();
    let mut parts = fragment.splitn(3, '.');
    match parts.next().and_then(|version| version.parse::<u32>().ok()) {
        Some(VERSION) => {}
        Some(later) if later > VERSION => return Err(refuse("it is from a later version; update Photovore")),
        _ => return Err(not_ours()),
    }
    let (Some(length), Some(data)) = (parts.next(), parts.next()) else { return Err(cut_off()) };
    let length: usize = length.parse().map_err(|_| not_ours())?;
    if length.max(data.len()) > MOST_CHARS {
        return Err(refuse(&format!("it is longer than the limit of {MOST_CHARS} characters")));
    }

    // What follows the data is the punctuation of the sentence that the link stood in.
    let data = data.as_bytes().get(..length).ok_or_else(cut_off)?;
    let damaged = || refuse("it is damaged; copy it again");
    let (packed, mut text) = (URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(UNPACKED.bytes() as u64 + 1).read_to_end(&mut text).map_err(|_| damaged())?;
    UNPACKED.check(NAME, text.len())?;
    Source::decode(NAME, &text)
}
