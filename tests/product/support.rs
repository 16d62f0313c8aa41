//! Ways to start a world, to change it and to call the binary.

#![allow(dead_code, reason = "each test binary that shares this file uses a part of it")]

use std::{
    fs,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::{Child, Command, Output},
    str::FromStr,
    thread,
};

use photovore_sim::{
    Input, RobotRef, Simulation,
    bevy::math::Vec2,
    scene::{Edit, Item, ItemKind, Lamp, Named, Point, Robot, Scene},
};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

pub fn scene(text: &str) -> Scene {
    Scene::from_ron(text).unwrap_or_else(|error| panic!("{error}"))
}

pub fn world(text: &str) -> Simulation {
    Simulation::new(scene(text)).unwrap()
}

/// A built-in scene, with changes as `--set` takes them.
pub fn built_in(name: &str, seed: u64, changes: &[&str]) -> Scene {
    let changes: Vec<_> = changes.iter().map(|change| change.parse().unwrap()).collect();
    Scene { seed, ..Scene::open(name, &changes).unwrap_or_else(|error| panic!("{error}")).scene }
}

pub fn after(scene: Scene, seconds: f64) -> Simulation {
    let mut world = Simulation::new(scene).unwrap();
    world.run_for(seconds);
    world
}

pub fn first(world: &Simulation) -> RobotRef<'_> {
    world.robots().next().unwrap()
}

pub fn named<'a>(world: &'a Simulation, name: &str) -> RobotRef<'a> {
    world.robots().find(|robot| robot.name() == name).unwrap()
}

pub fn places(world: &Simulation) -> Vec<Vec2> {
    world.robots().map(|robot| robot.pose().at).collect()
}

pub fn bumps(world: &Simulation) -> u64 {
    world.robot_summaries().filter_map(|robot| robot.bumps).sum()
}

pub fn replace(index: usize, item: impl Into<Item>) -> Input {
    Input::Edits(vec![Edit::Replace(index, item.into())])
}

pub fn drag_lamp(scene: &Scene, to: Point) -> Input {
    replace(0, Lamp { at: to, ..scene.lamps[0].clone() })
}

pub fn add_robot(brain: Named, at: Point) -> Input {
    Input::Edits(vec![Edit::Insert(0, Robot { brain, at, ..Robot::default() }.into())])
}

pub fn delete(kind: ItemKind, index: usize) -> Input {
    Input::Edits(vec![Edit::Remove(kind.at(index))])
}

/// One result for each seed, worked out on all cores.
pub fn over_seeds<T: Send>(seeds: RangeInclusive<u64>, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let seeds: Vec<u64> = seeds.collect();
    let batches = seeds.chunks(seeds.len().div_ceil(thread::available_parallelism().unwrap().get()));
    thread::scope(|scope| {
        let workers: Vec<_> =
            batches.map(|batch| scope.spawn(|| batch.iter().map(|&seed| run(seed)).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

/// An environment variable, with which a script asks for a test's long form.
pub fn setting<T: FromStr>(name: &str) -> Option<T> {
    let text = std::env::var(name).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{name} must be a number, not `{text}`")))
}

/// Of flags, the share that are set.
pub fn mean(values: impl IntoIterator<Item: Into<f64>>) -> f64 {
    let values: Vec<f64> = values.into_iter().map(Into::into).collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, share: f32) {
    assert!((found - expected).abs() <= share * expected.abs(), "{found} is not within {share} of {expected}");
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// Ends when the test does, pass or fail.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// An empty folder in which to run the binary. Command lines are split at spaces.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_photovore"));
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    /// Runs a POSIX shell's script, in which `photovore` is the binary.
    fn script(&self, script: &str) -> (bool, String) {
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).env("PROGRAM", env!("CARGO_BIN_EXE_photovore"));
        let output =
            shell.args(["-ec", &format!("photovore() {{ \"$PROGRAM\" \"$@\"; }}; {script}")]).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    pub fn shell(&self, script: &str) {
        let (succeeded, stderr) = self.script(script);
        assert!(succeeded, "`{script}` failed:\n{stderr}");
    }

    #[track_caller]
    pub fn shell_fails(&self, script: &str) -> String {
        let (succeeded, stderr) = self.script(script);
        assert!(!succeeded, "`{script}` succeeded");
        stderr
    }

    /// Stdout and stderr of a command that must succeed.
    #[track_caller]
    pub fn succeeds(&self, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "`{line}` failed:\n{stderr}");
        (String::from_utf8(stdout).unwrap(), stderr)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.succeeds(&format!("{line} --json")).0).unwrap()
    }

    /// The message of a command that must fail, without a panic.
    #[track_caller]
    pub fn fails(&self, line: &str) -> String {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(matches!(status.code(), Some(1 | 2)), "`{line}` ended with {status}:\n{stderr}");
        stderr
    }
}
