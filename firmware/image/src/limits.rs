//! Keeps out of an image the settings that the chip would run unchecked.

use std::ops::RangeInclusive;

use photovore_brain::{Interaction, Settings};

/// A setting outside its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{setting} is {value}, but must be from {} to {}", range.start(), range.end())]
pub struct SettingError {
    pub setting: String,
    pub value: i32,
    pub range: RangeInclusive<i32>,
}

pub fn check(settings: &Settings) -> Result<(), SettingError> {
    within("the left servo's neutral (µs)", settings.servos.left.neutral_us, Settings::NEUTRAL_US)?;
    within("the right servo's neutral (µs)", settings.servos.right.neutral_us, Settings::NEUTRAL_US)?;
    within("frames per interaction", settings.frames_per_interaction, Settings::FRAMES_PER_INTERACTION)?;
    for (interaction, valence) in Interaction::ALL.into_iter().zip(settings.valences) {
        within(&format!("the valence of {}", interaction.symbol()), valence, Settings::VALENCE)?;
    }
    within("interactions before a fresh start", settings.afresh_after, Settings::AFRESH_AFTER)
}

fn within<T: Copy + Into<i32>>(setting: &str, value: T, range: RangeInclusive<T>) -> Result<(), SettingError> {
    let (value, range) = (value.into(), (*range.start()).into()..=(*range.end()).into());
    if range.contains(&value) { Ok(()) } else { Err(SettingError { setting: setting.to_owned(), value, range }) }
}
