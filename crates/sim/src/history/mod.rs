//! A run is a scene and a list of inputs stamped with their tick. Reset, rewind and replay follow from that.

mod file;
mod keyframes;
mod migrate;
mod open;
mod playback;
mod run;

pub use open::Opened;
pub use playback::{Bookmark, Divergence, Playback};
pub use run::{Run, VERSION};
