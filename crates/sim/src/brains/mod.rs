//! Brains. Each sees only its sensors' readings, and gives only servo pulses.
//!
//! To add one: write a file here with a [`Brain`] and its [`BrainKind`], and list it in [`BUILT_IN`].

pub mod bumper;
pub mod classical;
mod config;
mod emblem;
pub mod enactive;
pub mod external;
mod file_names;
mod inspection;
mod interface;
mod io;
mod kind;
pub mod script;
mod takes;

pub use config::BrainConfig;
pub use emblem::{Emblem, Mark};
pub use file_names::{FileNames, Mention};
pub use inspection::{Detail, Fault};
pub use interface::{Advice, Brain};
pub(crate) use io::Requests;
pub use io::{BrainIo, Scratch};
pub use kind::{BrainKind, Cadence};
pub use takes::{FileRules, LearnerRules, Takes};

/// In the order in which the editor offers them.
pub const BUILT_IN: &[&BrainKind] = &[
    &enactive::MERWOL,
    &enactive::MERWIL,
    &enactive::RANDOM,
    &classical::KIND,
    &script::KIND,
    &bumper::KIND,
    &external::KIND,
];
