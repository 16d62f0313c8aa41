//! The product, tested through what users call. One binary, because each one links Bevy.
//!
//! `-- --nocapture` prints the figures that the docs quote.

mod bad_scenes;
mod bumper;
mod check;
mod determinism;
mod docs;
mod firmware;
mod gallery;
mod hardware;
mod layers;
mod learned_state;
mod light;
mod links;
mod properties;
mod record;
mod replay;
mod rewind;
mod run;
mod saved_runs;
mod scale;
mod scripts;
mod stored_formats;
mod support;
mod swarms;
mod sweep;
mod trial;
mod ui;
#[cfg(target_os = "linux")]
mod window;
