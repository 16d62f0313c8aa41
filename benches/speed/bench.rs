//! What groups share: a scratch folder, the binary, and a clock.

use std::{
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

use serde::Deserialize;

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("there is a temporary folder"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).expect("the scratch folder is writable");
    }

    /// Compiles a C++ program that uses Enki, and gives its path.
    pub fn build_on_enki(&self, source: &str) -> PathBuf {
        self.write("enki.cpp", source);
        let program = self.path("enki");
        output(Command::new("c++").arg("-O2").arg(self.path("enki.cpp")).args(["-lenki", "-o"]).arg(&program));
        program
    }

    /// The binary, in the scratch folder. The arguments are split at spaces.
    pub fn photovore(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_photovore"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// The time that `photovore run` spends stepping, once.
    pub fn stepping_s(&self, arguments: &str) -> f64 {
        #[derive(Deserialize)]
        struct Report {
            wall_seconds: f64,
        }
        let json = output(&mut self.photovore(&format!("run {arguments} --json")));
        serde_json::from_slice::<Report>(&json).expect("`run` prints JSON").wall_seconds
    }

    /// Robot-seconds per second for each of some scenes with the same number of robots.
    pub fn rates<const N: usize>(&self, scenes: [&str; N], robots: u32, seconds: f64) -> [f64; N] {
        let time_s = |scene| {
            self.write("scene.ron", scene);
            self.stepping_s(&format!("scene.ron --seconds {seconds}"))
        };
        least_of_each(|| scenes.map(time_s)).map(|time_s| f64::from(robots) * seconds / time_s)
    }
}

/// Its stdout. It must succeed.
pub fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn time_s<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64()
}

/// The best of up to five rounds, since noise only ever adds time. Rivals take turns, so that both meet the same noise.
pub fn least_of_each<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    const ENOUGH: Duration = Duration::from_secs(4);
    let (started, mut least) = (Instant::now(), [f64::INFINITY; N]);
    for _ in (0..5).take_while(|_| started.elapsed() < ENOUGH) {
        least.iter_mut().zip(round()).for_each(|(least, time_s)| *least = least.min(time_s));
    }
    least
}
