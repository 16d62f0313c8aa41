use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use photovore_brain::Settings;
use photovore_files::{Kind, Outputs, did_you_mean};
use photovore_image::Program;
use photovore_sim::{Registry, Simulation, history::Opened};

use super::{options::BrainOptions, terminal};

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
    let (settings, inputs) = match args.scene.as_ref().zip(args.robot) {
        Some((scene, robot)) => {
            let Opened { playback, paths, .. } = Opened::open(scene, &[], &Registry::default())?;
            let settings = settings_of(playback.simulation(), &robot, args.program);
            (settings.with_context(|| scene.display().to_string())?, paths)
        }
        None => (Settings::DEFAULT, Vec::new()),
    };
    let mut settings = args.brain.over(settings);
    settings.frames_per_interaction = args.frames.unwrap_or(settings.frames_per_interaction);
    for (servo, neutral_us, reversed) in [
        (&mut settings.servos.left, args.left_neutral_us, args.reverse_left),
        (&mut settings.servos.right, args.right_neutral_us, args.reverse_right),
    ] {
        servo.neutral_us = neutral_us.unwrap_or(servo.neutral_us);
        servo.reversed |= reversed;
    }

    let hex = photovore_image::hex(args.program, &settings).context("nothing was written")?;
    let mut outputs = Outputs::sparing(inputs);
    outputs.create(&args.out, Kind::FIRMWARE)?.fill(hex)?;
    let instructions = |name: &str| {
        let (about, steps) =
            (photovore_image::describe(args.program, &settings), photovore_image::flashing_steps(name));
        format!("Wrote {name} ({} bytes of flash). {about}\n\n{steps}", args.program.flash_bytes())
    };
    if outputs.use_stdout() {
        terminal::tell(instructions(&photovore_image::file_name(args.program, &settings)));
        return Ok(());
    }
    terminal::print(instructions(&args.out.display().to_string()))
}

/// Refuses a robot that would not do on the chip what it does in the scene. Any robot's servos can be calibrated.
fn settings_of(simulation: &Simulation, name: &str, program: Program) -> anyhow::Result<Settings> {
    let builds: Vec<_> = simulation.robots().filter(|robot| robot.name() == name).map(|robot| robot.build()).collect();
    let Some(settings) = builds.first().map(|build| build.config.program) else {
        let names: Vec<String> = simulation.robots().map(|robot| robot.name()).collect();
        bail!("no robot is named `{name}`; {}", did_you_mean(name, names.iter().map(String::as_str)));
    };
    for build in builds {
        ensure!(build.config.program == settings, "several robots are named `{name}`, with different settings");
        if program != Program::Calibrate && build.kind.firmware != Some(program) {
            let advice = match build.kind.firmware {
                Some(own) => format!("export `{}`", own.name()),
                None => "that brain has no firmware".into(),
            };
            bail!("`{name}` has the brain {}, not `{}`; {advice}", build.design.brain, program.name());
        }
    }
    Ok(settings)
}
