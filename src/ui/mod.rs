//! The playground's panels and tools, in egui. They read the model, and change it only by sending it commands.
//!
//! [`show`] draws a [`Playground`] with no Bevy in between, so tests can drive both. `window` puts them in a real one.

mod bars;
mod controls;
mod dialogs;
mod gallery_assets;
mod number;
#[cfg(target_arch = "wasm32")]
mod page;
mod panels;
mod playground;
mod readings;
mod recording;
mod shortcuts;
mod shots;
mod theme;
mod viewport;
mod window;

pub use dialogs::Card;
#[cfg(target_arch = "wasm32")]
pub use page::run_in_page;
pub use playground::{Playground, show};
pub use window::run;
