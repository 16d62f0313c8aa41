//! The robot that learns to follow light.
#![no_std]
#![no_main]

use photovore_brain::{Agent, Merwil};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    photovore_attiny85::run_robot(Agent::new(Merwil::new()))
}
