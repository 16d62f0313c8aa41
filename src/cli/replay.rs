use std::path::{Path, PathBuf};

use photovore_brain::{Agent, Merwil, Merwol, Policy, Reading, Settings};
use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, READINGS, Source, parse_readings};

use super::options::BrainOptions;

/// Feed recorded light readings to a brain, and print what it does after each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore replay merwil readings.csv")]
pub struct Args {
    #[arg(ignore_case = true)]
    brain: ChipBrain,
    /// A CSV file with a `reading` column of ADC counts. Its first row is the reading at start-up
    file: PathBuf,
    #[command(flatten)]
    options: BrainOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ChipBrain {
    Merwol,
    Merwil,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let readings = parse_readings(&Source::read(&args.file, READINGS)?)?;
    let settings = args.options.over(Settings::DEFAULT);
    let csv = CsvOutput::new(Outputs::sparing([&args.file]).create(Path::new("-"), Kind::CSV)?);
    Ok(match args.brain {
        ChipBrain::Merwol => write_actions(csv, Agent::new(Merwol), &readings, &settings),
        ChipBrain::Merwil => write_actions(csv, Agent::new(Merwil::new()), &readings, &settings),
    }?)
}

fn write_actions(
    mut csv: CsvOutput,
    mut agent: Agent<impl Policy>,
    readings: &[Reading],
    settings: &Settings,
) -> Result<(), Diagnostic> {
    csv.row(("step", "reading", "action"))?;
    for (step, &reading) in readings.iter().enumerate() {
        csv.row((step, reading.0, agent.step(reading, settings).symbol()))?;
    }
    csv.finish()
}
