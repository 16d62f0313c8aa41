//! What the service tells its operator.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// Unlike `eprintln!`, this carries on when the terminal has gone.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
