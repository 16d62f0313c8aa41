use std::path::{Path, PathBuf};

use photovore_brain::{Agent, Merwil, Merwol, Policy, Reading, Settings};
use photovore_files::{CsvOutput, Diagnostic, Kind, Outputs, READINGS, Readings, Source, parse_readings};

use super::{options::BrainOptions, terminal};

/// Feed recorded light readings to a brain, and print what it does after each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  photovore replay merwil readings.csv")]
pub struct Args {
    #[arg(ignore_case = true)]
    brain: ChipBrain,
    /// A log of ADC counts: bare numbers, a table, or the serial monitor's lines. The first is the reading at start-up
    file: PathBuf,
    /// The column that holds the readings, if several could. Numbers count from 1
    #[arg(long, value_name = "NAME_OR_NUMBER")]
    column: Option<String>,
    #[command(flatten)]
    options: BrainOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ChipBrain {
    Merwol,
    Merwil,
}

pub fn main(args: Args) -> anyhow::Result<()> {
    let log = Source::read(&args.file, READINGS)?;
    let Readings { values: readings, chosen_column } = parse_readings(&log, args.column.as_deref())?;
    if let Some(column) = chosen_column {
        terminal::tell(format_args!("The readings are those in column `{column}`."));
    }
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
