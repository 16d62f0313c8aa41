//! The HEX text itself.

use photovore_brain::{Settings, SettingsBlock};
use photovore_emulator::{Chip, flash_from_hex};
use photovore_image::{Program, flashing_steps, hex};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{flashed, random_settings, with_neutrals};

const BOOTLOADER_LIMIT_BYTES: usize = 6012;

fn flash(program: Program, settings: &Settings) -> Vec<u8> {
    flash_from_hex(&hex(program, settings).unwrap())
}

#[test]
fn each_image_fits_the_bootloader_and_is_smaller_than_the_original() {
    for (program, original_bytes) in [(Program::Merwol, 1080), (Program::Merwil, 1356), (Program::Calibrate, 858)] {
        let bytes = flash(program, &Settings::DEFAULT).len();
        println!("{}: {bytes} bytes of flash", program.name());
        assert!(bytes <= BOOTLOADER_LIMIT_BYTES, "{program:?} would overwrite the bootloader");
        assert!(bytes < original_bytes, "{program:?} takes {bytes} bytes, and the original {original_bytes}");
        assert_eq!(bytes, program.flash_bytes());
    }
}

#[test]
fn each_image_starts_with_the_relative_jump_that_micronucleus_redirects() {
    for program in Program::ALL {
        assert_eq!(flash(program, &Settings::DEFAULT)[1] >> 4, 0xC, "{program:?}");
    }
}

#[test]
fn settings_change_their_block_and_nothing_else() {
    let settings = random_settings(&mut Pcg64::seed_from_u64(2));
    for program in Program::ALL {
        let mut expected = flash(program, &Settings::DEFAULT);
        expected[30..50].copy_from_slice(&SettingsBlock::encode(&settings).0);
        assert_eq!(flash(program, &settings), expected);
    }
}

/// Nothing reads a block but the program in the same image, so an old image needs only to run as it did.
#[test]
fn an_image_of_version_1_has_its_fields_where_they_still_are_and_decides_as_a_new_one() {
    let old_hex = include_str!("../../../../tests/data/merwil-v1.hex");
    let mut settings = Settings {
        dead_band: 3,
        frames_per_interaction: 2,
        valences: [2, -1, 3, -4],
        skip_first_scheme: true,
        ..with_neutrals(1450, 1500)
    };
    settings.servos.right.reversed = true;
    let (old, new) = (flash_from_hex(old_hex), flash(Program::Merwil, &settings));
    assert_eq!((&old[30..33], &new[30..33]), (&b"PV\x01"[..], &b"PV\x02"[..]));
    assert_eq!(old[33..46], new[33..46]);

    let (mut old, mut new) = (Chip::load(old_hex), flashed(Program::Merwil, &settings));
    let mut random = Pcg64::seed_from_u64(3);
    for frame in 0..300 {
        let light = random.random_range(0..1000 - 3 * frame);
        assert_eq!(old.run_frame(light).pulses, new.run_frame(light).pulses, "frame {frame}");
    }
}

#[test]
fn a_setting_out_of_range_is_refused_by_name() {
    let with_frames = |frames_per_interaction| Settings { frames_per_interaction, ..Settings::DEFAULT };
    let with_valences = |valences| Settings { valences, ..Settings::DEFAULT };
    let with_afresh_after = |afresh_after| Settings { afresh_after, ..Settings::DEFAULT };
    for (settings, message) in [
        (with_neutrals(1199, 1500), "the left servo's neutral (µs) is 1199, but must be from 1200 to 1800"),
        (with_neutrals(1500, 1801), "the right servo's neutral (µs) is 1801, but must be from 1200 to 1800"),
        (with_frames(0), "frames per interaction is 0, but must be from 1 to 250"),
        (with_frames(251), "frames per interaction is 251, but must be from 1 to 250"),
        (with_afresh_after(0), "interactions before a fresh start is 0, but must be from 1 to 250"),
        (with_valences([101, 0, 0, 0]), "the valence of r+ is 101, but must be from -100 to 100"),
        (with_valences([100, -100, 0, -101]), "the valence of l- is -101, but must be from -100 to 100"),
    ] {
        for program in Program::ALL {
            assert_eq!(hex(program, &settings).unwrap_err().to_string(), message);
        }
    }
}

#[test]
fn the_flashing_steps_unplug_the_cell_before_anything_else() {
    let steps = flashing_steps("ada.hex");
    assert!(steps.contains("1. Unplug the cell first") && steps.contains("micronucleus --run ada.hex\n"), "{steps}");
    assert!(flashing_steps("my robot.hex").contains("--run \"my robot.hex\""));
}
