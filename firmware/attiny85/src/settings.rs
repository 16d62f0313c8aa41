//! The settings block in flash, which `photovore firmware` overwrites in each image that it exports.

use core::arch::asm;

use photovore_brain::{Settings, SettingsBlock};

#[used]
#[unsafe(link_section = ".settings")]
static DEFAULTS: SettingsBlock = SettingsBlock::encode(&Settings::DEFAULT);

/// Inlined, so that only the bytes in use are read.
#[inline(always)]
pub fn read_settings() -> Settings {
    SettingsBlock::decode_from(|offset| {
        let byte;
        // SAFETY: `lpm` only reads flash, which no pointer can reach.
        // With `nomem` in place of `readonly`, the reads would move out of loops, and their results fill the stack.
        unsafe {
            asm!("lpm {}, Z", out(reg) byte, in("Z") SettingsBlock::FLASH_ADDRESS + offset, options(pure, readonly));
        }
        byte
    })
}
