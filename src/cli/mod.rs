//! The command line: one file for each subcommand. Data goes to stdout, and all else to stderr.

mod check;
mod firmware;
mod link;
mod options;
#[cfg_attr(not(feature = "pictures"), path = "no_window.rs")]
mod play;
mod progress;
#[cfg(feature = "pictures")]
mod record;
mod refused_events;
mod replay;
mod run;
mod serve;
mod stopped_scripts;
mod sweep;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use photovore_files::{interrupt, printable};

#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, about = play::ABOUT, after_help = play::EXAMPLE)]
struct Cli {
    #[command(flatten)]
    play: play::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Check(check::Args),
    Replay(replay::Args),
    #[cfg(feature = "pictures")]
    Record(record::Args),
    Sweep(sweep::Args),
    Link(link::Args),
    Firmware(firmware::Args),
    Serve(serve::Args),
}

/// Clap's messages repeat an argument as it came, so they are given one that is safe to print.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let arguments = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
        Cli::try_parse_from(arguments).err().unwrap_or(error).exit()
    })
}

pub fn main() -> ExitCode {
    if let Err(error) = photovore_server::refuse_misplaced_address(std::env::args_os()) {
        terminal::tell(format_args!("error: {error}"));
        return ExitCode::from(2);
    }
    let cli = parse_arguments();
    let result = match cli.command {
        None => play::main(cli.play),
        Some(Command::Run(args)) => run::main(args),
        Some(Command::Check(args)) => check::main(args),
        Some(Command::Replay(args)) => replay::main(args),
        #[cfg(feature = "pictures")]
        Some(Command::Record(args)) => record::main(args),
        Some(Command::Sweep(args)) => sweep::main(args),
        Some(Command::Link(args)) => link::main(args),
        Some(Command::Firmware(args)) => firmware::main(args),
        Some(Command::Serve(args)) => serve::main(args),
    };
    if let Err(error) = &result {
        terminal::tell(format_args!("error: {error:#}"));
        return ExitCode::FAILURE;
    }
    interrupt::pass_on();
    ExitCode::SUCCESS
}
