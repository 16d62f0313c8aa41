//! Sensors. Each kind turns something about the world into one number, when a brain asks for it.
//!
//! To add one: write a file here with a [`SensorKind`], and list it in [`BUILT_IN`].

pub mod battery;
pub mod bump;
mod kind;
pub mod light;
mod probe;
pub mod range;
pub mod sight;

pub use kind::{Mount, Outlook, SensorKind};
pub use probe::Probe;

pub use crate::physics::{Hit, Thing};

/// In the order in which the editor offers them.
pub const BUILT_IN: &[&SensorKind] = &[&light::KIND, &sight::KIND, &range::KIND, &bump::KIND, &battery::KIND];
