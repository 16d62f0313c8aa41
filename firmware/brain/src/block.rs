//! [`Settings`] as they are stored in a firmware image.

use crate::{Servo, Servos, Settings};

/// A header, then the fields of [`Settings`]. Words are little-endian, and flags are 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct SettingsBlock(pub [u8; Self::BYTES]);

impl SettingsBlock {
    pub const BYTES: usize = 20;
    /// Right after the ATtiny85's 15 interrupt vectors.
    pub const FLASH_ADDRESS: usize = 30;
    /// Raise this whenever the layout changes.
    pub const VERSION: u8 = 2;
    pub const HEADER: [u8; 3] = [b'P', b'V', Self::VERSION];

    pub const fn encode(settings: &Settings) -> Self {
        let Settings { servos: Servos { left, right }, valences, .. } = *settings;
        let left_us = left.neutral_us.to_le_bytes();
        let right_us = right.neutral_us.to_le_bytes();
        Self([
            Self::HEADER[0],
            Self::HEADER[1],
            Self::HEADER[2],
            left_us[0],
            left_us[1],
            left.reversed as u8,
            right_us[0],
            right_us[1],
            right.reversed as u8,
            settings.dead_band,
            settings.frames_per_interaction,
            valences[0].cast_unsigned(),
            valences[1].cast_unsigned(),
            valences[2].cast_unsigned(),
            valences[3].cast_unsigned(),
            settings.skip_first_scheme as u8,
            settings.start_afresh as u8,
            settings.afresh_below,
            settings.afresh_after,
            // The code that follows must start at an even address.
            0,
        ])
    }

    /// Checks nothing: the program that writes an image does, so that the chip need not.
    pub fn decode(&self) -> Settings {
        Self::decode_from(|offset| self.0[offset])
    }

    /// Decodes the block whose bytes `byte` gives by their offsets. So the chip needs no copy of it in RAM.
    #[inline(always)]
    pub fn decode_from(byte: impl Fn(usize) -> u8) -> Settings {
        Settings {
            servos: Servos {
                left: Servo { neutral_us: u16::from_le_bytes([byte(3), byte(4)]), reversed: byte(5) != 0 },
                right: Servo { neutral_us: u16::from_le_bytes([byte(6), byte(7)]), reversed: byte(8) != 0 },
            },
            dead_band: byte(9),
            frames_per_interaction: byte(10),
            valences: [byte(11).cast_signed(), byte(12).cast_signed(), byte(13).cast_signed(), byte(14).cast_signed()],
            skip_first_scheme: byte(15) != 0,
            start_afresh: byte(16) != 0,
            afresh_below: byte(17),
            afresh_after: byte(18),
        }
    }
}
