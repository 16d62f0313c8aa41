//! How each program sets up the chip, and what it uses of it.

use photovore_brain::Settings;
use photovore_emulator::Chip;
use photovore_image::Program;

use crate::flashed;

fn running(program: Program) -> Chip {
    running_with(program, &Settings::DEFAULT)
}

/// Two seconds in, with the light changing all along.
fn running_with(program: Program, settings: &Settings) -> Chip {
    let mut chip = flashed(program, settings);
    for frame in 0..100 {
        chip.run_frame(frame * 73 % 1024);
    }
    chip
}

#[test]
fn the_clock_is_halved_by_the_timed_sequence() {
    for program in Program::ALL {
        let chip = running(program);
        let [unlock, divide] = chip.prescaler_writes() else { panic!("{:?}", chip.prescaler_writes()) };
        assert_eq!((unlock.value, divide.value), (0x80, 0x01));
        assert!(divide.cycle - unlock.cycle < 4);
        assert!(!unlock.interrupts_were_on && !divide.interrupts_were_on);
    }
}

#[test]
fn only_the_servo_pins_are_driven() {
    for program in Program::ALL {
        assert_eq!(running(program).output_pins(), 0b11, "{program:?}");
    }
}

#[test]
fn sleep_leaves_the_timer_running() {
    assert!(Program::ALL.into_iter().all(|program| running(program).sleeps_in_idle_mode()));
}

#[test]
fn the_adc_runs_at_a_speed_that_gives_ten_bits() {
    for program in [Program::Merwol, Program::Merwil] {
        assert!((50_000..=200_000).contains(&running(program).adc_clock_hz()), "{program:?}");
    }
}

#[test]
fn the_watchdog_is_on_and_does_not_fire() {
    for program in Program::ALL {
        let chip = running(program);
        assert_eq!((chip.watchdog_timeout_ms(), chip.resets()), (Some(64), 0), "{program:?}");
    }
}

#[test]
fn the_watchdog_restarts_a_hung_program_once() {
    for program in Program::ALL {
        let (mut chip, mut fresh) = (running(program), flashed(program, &Settings::DEFAULT));
        chip.hang();
        for frame in 0..50 {
            assert_eq!(chip.run_frame(900 - frame).pulses, fresh.run_frame(900 - frame).pulses, "{program:?}");
        }
        assert_eq!((chip.watchdog_timeout_ms(), chip.resets()), (Some(64), 1), "{program:?}");
    }
}

#[test]
fn half_of_the_ram_is_enough() {
    let restless = Settings { start_afresh: true, afresh_below: 0, afresh_after: 1, ..Settings::DEFAULT };
    for program in Program::ALL {
        let bytes = running(program).peak_ram_bytes().max(running_with(program, &restless).peak_ram_bytes());
        println!("{}: {bytes} bytes of RAM", program.name());
        assert!((1..=256).contains(&bytes), "{program:?} used {bytes} bytes");
    }
}
