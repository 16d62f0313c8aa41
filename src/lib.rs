//! A playground for minimal robots that learn. `docs/architecture.md` is the map.
//!
//! Data flows from [`scene`] to [`sim`] to the view and the reports. Imports point the other way only.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod files;
pub mod record;
#[cfg(not(target_arch = "wasm32"))]
pub mod remote;
pub mod scene;
pub mod sim;
#[cfg(not(target_arch = "wasm32"))]
pub mod sweep;
pub mod ui;
pub mod view;
