//! Sweeps both servos, then holds each at its neutral, where it should stand still.
#![no_std]
#![no_main]

use photovore_attiny85::{Board, read_settings};
use photovore_brain::CalibrationSweep;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let mut board = Board::start();
    let servos = read_settings().servos;
    let mut sweep = CalibrationSweep::new();
    loop {
        board.send_pulses(sweep.step(servos));
    }
}
