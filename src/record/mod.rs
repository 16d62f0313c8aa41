//! From frames to MP4, GIF and PNG.
//!
//! A [`Pace`] says which tick each [`Frame`] shows, so a slow machine takes longer and drops nothing.
//! Frames come from the window, or from a `Studio` where there is none, and a `Recorder` streams them to a file.

pub mod encode;
mod format;
mod frame;
mod overlay;
mod pace;
#[cfg(not(target_arch = "wasm32"))]
mod recorder;
#[cfg(not(target_arch = "wasm32"))]
mod studio;

pub use format::{Format, Spec};
pub use frame::Frame;
pub use overlay::{Labels, Moment, Overlay};
pub use pace::Pace;
#[cfg(not(target_arch = "wasm32"))]
pub use {recorder::Recorder, studio::Studio};
