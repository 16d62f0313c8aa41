//! The exported images, run in the emulator. `-- --nocapture` prints the figures in `docs/firmware.md`.

mod decisions;
mod export;
mod startup;
mod timing;

use photovore_brain::{Servo, Servos, Settings};
use photovore_emulator::Chip;
use photovore_image::{Program, hex};
use rand::RngExt;
use rand_pcg::Pcg64;

fn flashed(program: Program, settings: &Settings) -> Chip {
    Chip::load(&hex(program, settings).unwrap())
}

/// Any valid settings, with interactions short enough for many to be emulated.
fn random_settings(random: &mut Pcg64) -> Settings {
    let mut servo = || Servo { neutral_us: random.random_range(Settings::NEUTRAL_US), reversed: random.random() };
    Settings {
        servos: Servos { left: servo(), right: servo() },
        dead_band: random.random::<u8>() >> random.random_range(0..8),
        frames_per_interaction: random.random_range(1..=2),
        valences: std::array::from_fn(|_| random.random_range(Settings::VALENCE)),
        skip_first_scheme: random.random(),
        start_afresh: random.random(),
        afresh_below: random.random(),
        // Short, so that a short run has fresh starts.
        afresh_after: random.random_range(1..=20),
    }
}

fn with_neutrals(left_us: u16, right_us: u16) -> Settings {
    let servo = |neutral_us| Servo { neutral_us, reversed: false };
    Settings { servos: Servos { left: servo(left_us), right: servo(right_us) }, ..Settings::DEFAULT }
}
