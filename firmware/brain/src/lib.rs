//! The brains of Simon Gay's MERWOL and MERWIL robots, and two to compare them with.
//!
//! The simulator and the ATtiny85 both run this crate, so it uses integers only and never allocates.
//! A brain is given ADC [`Reading`]s and answers with a [`Turn`], which [`Servos`] makes into pulses.
//!
//! ```
//! use photovore_brain::{Agent, Merwol, Reading, Settings, Turn};
//!
//! let settings = Settings::DEFAULT;
//! let mut robot = Agent::new(Merwol);
//! assert_eq!(robot.step(Reading(500), &settings), Turn::Right);
//! // Turning right made it darker, so it tries the other way.
//! assert_eq!(robot.step(Reading(480), &settings), Turn::Left);
//! ```
#![no_std]

mod agent;
mod block;
mod calibration;
pub mod classical;
mod interaction;
mod merwil;
mod merwol;
mod random;
mod reading;
mod servo;
mod setback;
mod settings;

pub use agent::{Agent, Policy};
pub use block::SettingsBlock;
pub use calibration::CalibrationSweep;
pub use interaction::{Interaction, InteractionPair, LightChange, Timeline, Turn};
pub use merwil::Merwil;
pub use merwol::Merwol;
pub use random::RandomTurns;
pub use reading::Reading;
pub use servo::{FRAME_US, Pulses, Servo, Servos};
pub use setback::Setback;
pub use settings::Settings;
