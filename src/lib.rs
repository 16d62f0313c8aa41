//! A playground for minimal robots that learn. `docs/architecture.md` is the map.
//!
//! The world itself is in `photovore-sim`. Here are the commands and, with the `pictures` feature, all that draws.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(feature = "pictures")]
pub mod model;
#[cfg(feature = "pictures")]
pub mod platform;
#[cfg(feature = "pictures")]
pub mod record;
#[cfg(all(feature = "pictures", not(target_arch = "wasm32")))]
pub mod remote;
#[cfg(feature = "pictures")]
pub mod ui;
#[cfg(feature = "pictures")]
pub mod view;
