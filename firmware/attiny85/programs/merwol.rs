//! The robot that follows light by two fixed rules.
#![no_std]
#![no_main]

use photovore_brain::{Agent, Merwol};

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    photovore_attiny85::run_robot(Agent::new(Merwol))
}
