//! Flashable images of the robots' firmware, made without an AVR toolchain.
//!
//! `scripts/firmware` compiles each [`Program`] into `base/`. [`hex`] writes the user's settings into a copy.
//!
//! ```
//! use photovore_brain::Settings;
//! use photovore_image::{Program, hex};
//!
//! let text = hex(Program::Merwil, &Settings { dead_band: 4, ..Settings::DEFAULT })?;
//! assert!(text.ends_with(":00000001FF\n"));
//! # Ok::<(), photovore_image::SettingError>(())
//! ```

mod limits;
mod program;

use ihex::Record;
pub use limits::SettingError;
use photovore_brain::{Settings, SettingsBlock};
pub use program::Program;

const BYTES_PER_RECORD: usize = 16;

/// `program` with `settings`, as the text of an Intel HEX file.
pub fn hex(program: Program, settings: &Settings) -> Result<String, SettingError> {
    limits::check(settings)?;
    let mut flash = program.base_image().to_vec();
    flash[SettingsBlock::FLASH_ADDRESS..][..SettingsBlock::BYTES].copy_from_slice(&SettingsBlock::encode(settings).0);

    let records: Vec<_> = (0..)
        .step_by(BYTES_PER_RECORD)
        .zip(flash.chunks(BYTES_PER_RECORD))
        .map(|(offset, bytes)| Record::Data { offset, value: bytes.to_vec() })
        .chain([Record::EndOfFile])
        .collect();
    Ok(ihex::create_object_file_representation(&records).expect("the records are short, and the last ends the file"))
}

/// A name for the image that differs whenever the settings do, such as `merwol-left1470-band4.hex`.
pub fn file_name(program: Program, settings: &Settings) -> String {
    fn words(settings: &Settings) -> [String; 11] {
        let Settings {
            servos,
            dead_band,
            frames_per_interaction,
            valences,
            skip_first_scheme,
            start_afresh,
            afresh_below,
            afresh_after,
        } = *settings;
        let word_if = |is_set: bool, word: &str| if is_set { word.to_owned() } else { String::new() };
        [
            format!("-left{}", servos.left.neutral_us),
            word_if(servos.left.reversed, "-reverse-left"),
            format!("-right{}", servos.right.neutral_us),
            word_if(servos.right.reversed, "-reverse-right"),
            format!("-band{dead_band}"),
            format!("-frames{frames_per_interaction}"),
            format!("-valences{}", valences.map(|valence| valence.to_string()).join("_")),
            word_if(skip_first_scheme, "-skip-first"),
            word_if(start_afresh, "-afresh"),
            format!("-below{afresh_below}"),
            format!("-after{afresh_after}"),
        ]
    }
    let pairs = words(settings).into_iter().zip(words(&Settings::DEFAULT));
    let changed: String = pairs.filter(|(word, usual)| word != usual).map(|(word, _)| word).collect();
    format!("{}{changed}.hex", program.name())
}

/// The settings that `program` uses, in one sentence.
pub fn describe(program: Program, settings: &Settings) -> String {
    let Settings {
        servos,
        dead_band,
        frames_per_interaction,
        valences,
        skip_first_scheme,
        start_afresh,
        afresh_below,
        afresh_after,
    } = settings;
    let mut parts =
        vec![format!("neutrals of {} µs left and {} µs right", servos.left.neutral_us, servos.right.neutral_us)];
    if program != Program::Calibrate {
        parts.extend(servos.left.reversed.then(|| "the left servo reversed".into()));
        parts.extend(servos.right.reversed.then(|| "the right servo reversed".into()));
        parts.extend([format!("dead band {dead_band}"), format!("{frames_per_interaction} frames an interaction")]);
    }
    if program == Program::Merwil {
        parts.push(format!("valences {}", valences.map(|valence| valence.to_string()).join(",")));
        parts.extend(skip_first_scheme.then(|| "the first scheme skipped".into()));
        parts.extend(start_afresh.then(|| {
            format!("a fresh start after {afresh_after} interactions over {afresh_below} counts from its best reading")
        }));
    }
    format!("It runs {} with {}.", program.name(), parts.join(", "))
}

/// How to get the HEX file named `file_name` onto the robot.
pub fn flashing_steps(file_name: &str) -> String {
    let is_plain = file_name.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    format!(
        "To flash it:\n\
         1. Unplug the cell first. USB would feed into it, which can start a fire.\n\
         2. Keep the wheels in the air: the servos start at once.\n\
         3. With the board still unplugged, run: micronucleus --run {quote}{file_name}{quote}\n\
         4. Plug the board into USB, and wait for micronucleus to finish.\n\
         5. Unplug USB, then connect the cell. The program starts after about 6 seconds."
    )
}
