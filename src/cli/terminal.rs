//! All that commands print for people. Users' text stays text, and a reader that has gone changes no outcome.

use std::{
    fmt::Display,
    io::{self, Write},
};

use anyhow::Context;
use photovore_files::printable;

/// A line on stdout.
pub fn print(line: impl Display) -> anyhow::Result<()> {
    match write_line(io::stdout(), line) {
        // Whoever was reading, such as `head`, has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("stdout cannot be written"),
    }
}

/// A line on stderr. If that fails, there is nowhere to say so.
pub fn tell(line: impl Display) {
    write_line(io::stderr(), line).ok();
}

pub fn warn(warning: impl Display) {
    tell(format_args!("warning: {warning}"));
}

fn write_line(mut out: impl Write, line: impl Display) -> io::Result<()> {
    out.write_all(printable(&format!("{line}\n")).as_bytes())
}
