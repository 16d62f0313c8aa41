//! Servers, databases and clients that clean up after themselves. The benchmark uses them too.

pub mod cluster;
pub mod pooler;
pub mod relay;
pub mod server;
pub mod swarm;
pub mod wire;

use std::{
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(90);

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}
