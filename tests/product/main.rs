//! The product, tested through what users call. One binary, because each one links Bevy.
//!
//! `-- --nocapture` prints the figures that the docs quote.

mod bumper;
mod claims;
mod determinism;
mod docs;
mod draws;
mod fidelity;
mod gallery;
mod hardware;
mod lab;
mod learned_state;
mod light;
mod links;
mod model;
mod old_runs;
mod overlap;
mod properties;
mod record;
#[cfg(unix)]
mod release;
mod rewind;
mod room;
mod sample;
mod saved_runs;
mod scale;
mod scripts;
mod state_hash;
mod stored_formats;
mod support;
mod swarms;
mod trial;
mod ui;
#[cfg(target_os = "linux")]
mod window;
