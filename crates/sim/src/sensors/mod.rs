//! Sensors. Each kind turns something about the world into one number, when a brain asks for it.
//!
//! To add one: write a file here with a [`SensorKind`], and list it in [`BUILT_IN`].

pub mod bump;
mod kind;
pub mod light;

pub use kind::{Mount, Probe, SensorKind};

pub const BUILT_IN: &[&SensorKind] = &[&light::KIND, &bump::KIND];
