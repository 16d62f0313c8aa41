use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use photovore_brain::Settings;
use photovore_files::{did_you_mean, has_extension, write_atomically};
use photovore_image::Program;
use photovore_sim::{Registry, history::Opened};

use super::options::BrainOptions;

/// Write a flashable image for the Digispark. It needs no AVR toolchain
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore firmware merwil --left-neutral-us 1470 --out merwil.hex")]
pub struct Args {
    #[arg(ignore_case = true, value_parser = programs())]
    program: Program,
    /// The Intel HEX file to write
    #[arg(long, value_name = "FILE.hex")]
    out: PathBuf,
    /// Take the settings from a robot in this scene. Other options then change them
    #[arg(long, requires = "robot")]
    scene: Option<PathBuf>,
    /// That robot's name
    #[arg(long, value_name = "NAME", requires = "scene")]
    robot: Option<String>,
    /// The pulse at which the left servo stands still [default: 1500]
    #[arg(long, value_name = "US")]
    left_neutral_us: Option<u16>,
    /// The pulse at which the right servo stands still [default: 1500]
    #[arg(long, value_name = "US")]
    right_neutral_us: Option<u16>,
    /// For a left servo that turns the other way than an SG90
    #[arg(long)]
    reverse_left: bool,
    /// For a right servo that turns the other way than an SG90
    #[arg(long)]
    reverse_right: bool,
    /// Servo frames of 20 ms in one interaction [default: 10]
    #[arg(long, value_name = "N")]
    frames: Option<u8>,
    #[command(flatten)]
    brain: BrainOptions,
}

fn programs() -> impl TypedValueParser<Value = Program> {
    PossibleValuesParser::new(Program::ALL.map(Program::name)).try_map(|name| {
        Program::ALL.into_iter().find(|program| program.name().eq_ignore_ascii_case(&name)).ok_or("unknown")
    })
}

pub fn main(args: Args) -> anyhow::Result<()> {
    ensure!(has_extension(&args.out, "hex"), "{}: the image's name must end in .hex", args.out.display());
    let mut settings = args.brain.over(match (&args.scene, &args.robot) {
        (Some(scene), Some(robot)) => settings_of(scene, robot)?,
        _ => Settings::DEFAULT,
    });
    settings.frames_per_interaction = args.frames.unwrap_or(settings.frames_per_interaction);
    for (servo, neutral_us, reversed) in [
        (&mut settings.servos.left, args.left_neutral_us, args.reverse_left),
        (&mut settings.servos.right, args.right_neutral_us, args.reverse_right),
    ] {
        servo.neutral_us = neutral_us.unwrap_or(servo.neutral_us);
        servo.reversed |= reversed;
    }

    let hex = photovore_image::hex(args.program, &settings).context("nothing was written")?;
    write_atomically(&args.out, hex)?;
    let name = args.out.display().to_string();
    println!(
        "Wrote {name} ({} bytes of flash). {}\n\n{}",
        args.program.flash_bytes(),
        photovore_image::describe(args.program, &settings),
        photovore_image::flashing_steps(&name).trim_end()
    );
    Ok(())
}

fn settings_of(scene: &Path, name: &str) -> anyhow::Result<Settings> {
    let playback = Opened::open(scene, &[], &Registry::default())?.playback;
    let robots: Vec<(String, Settings)> =
        playback.simulation().robots().map(|robot| (robot.name(), robot.build().config.program)).collect();
    let mut named = robots.iter().filter(|(own, _)| own == name).map(|(_, settings)| *settings);
    let Some(settings) = named.next() else {
        let hint = did_you_mean(name, robots.iter().map(|(own, _)| own.as_str()));
        bail!("{}: no robot is named `{name}`; {hint}", scene.display());
    };
    ensure!(
        named.all(|other| other == settings),
        "{}: several robots are named `{name}`, with different settings",
        scene.display()
    );
    Ok(settings)
}
