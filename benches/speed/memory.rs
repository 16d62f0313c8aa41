//! How much memory a program takes.

use std::{
    fs,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

/// Runs it to its end, and gives the most that Linux saw it hold. None on other systems.
pub fn peak_megabytes(command: &mut Command) -> Option<f64> {
    let mut child = command.stdout(Stdio::null()).spawn().expect("the program starts");
    let mut peak = None;
    loop {
        peak = megabytes(child.id(), "VmHWM").or(peak);
        if let Some(exit) = child.try_wait().expect("it is our child") {
            assert!(exit.success(), "{command:?} failed");
            return peak;
        }
        thread::sleep(Duration::from_millis(2));
    }
}

/// One of the sizes that Linux reports for a running process. None on other systems.
pub fn megabytes(process_id: u32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let kb = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')?.strip_suffix("kB"))?;
    Some(kb.trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
