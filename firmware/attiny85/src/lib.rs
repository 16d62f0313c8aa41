//! The Digispark under the robots' brains: registers and timing, nothing else.
//!
//! `startup` jumps to a program's `main`, which calls [`Board::start`] and then, for every 20 ms frame,
//! [`Board::read_light`] if an interaction has ended, and [`Board::send_pulses`].
#![no_std]
#![feature(asm_experimental_arch)]

#[cfg(not(target_arch = "avr"))]
compile_error!("this crate is for the ATtiny85 only: build it with scripts/firmware");

mod board;
mod builtins;
mod registers;
mod settings;
mod startup;
mod timing;

pub use board::Board;
use photovore_brain::{Agent, Policy};
pub use settings::read_settings;

/// Runs a one-sensor robot until the power goes.
#[inline(always)]
pub fn run_robot(mut agent: Agent<impl Policy>) -> ! {
    let mut board = Board::start();
    loop {
        let reading = board.read_light();
        // Reading the settings anew for each use takes less flash than keeping them in RAM.
        let turn = agent.step(reading, &read_settings());
        let settings = read_settings();
        let pulses = settings.servos.turning(turn);
        for _ in 0..settings.frames_per_interaction {
            board.send_pulses(pulses);
        }
    }
}
