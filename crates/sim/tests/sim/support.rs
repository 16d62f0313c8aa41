use std::{fs, path::Path};

use photovore_sim::{
    Playback, Registry, RobotRef, Run, Simulation,
    files::{Diagnostic, Source},
    history::Opened,
    scene::{Folder, Scene},
};

pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)).unwrap()
}

pub fn load(registry: &Registry, text: &str) -> Result<Scene, Diagnostic> {
    registry.load(&Source::new("trial.ron", text), &Folder::None, &[]).map(|loaded| loaded.scene)
}

#[track_caller]
pub fn start(registry: &Registry, text: &str) -> Playback {
    let scene = load(registry, text).unwrap_or_else(|error| panic!("{error}"));
    Playback::with_registry(scene, registry.clone()).unwrap()
}

pub fn built_in(name: &str, changes: &[&str]) -> Scene {
    let changes: Vec<_> = changes.iter().map(|change| change.parse().unwrap()).collect();
    Scene::open(name, &changes).unwrap_or_else(|error| panic!("{error}")).scene
}

pub fn first(playback: &Playback) -> RobotRef<'_> {
    playback.simulation().robots().next().unwrap()
}

/// At the start of the run that its file holds.
pub fn saved_and_opened(playback: &Playback) -> Playback {
    let run = Run::parse(&Source::new("trial.run", playback.to_run().to_ron())).unwrap();
    Playback::replay(run, playback.simulation().registry()).unwrap()
}

/// From where it is, `playback` goes on for `ticks`. So do a snapshot of it and its saved run, and all must agree.
#[track_caller]
pub fn assert_it_repeats(playback: &mut Playback, ticks: u64) {
    let mut copy = Simulation::from(&playback.simulation().snapshot());
    let (start, at_start) = (playback.tick(), playback.simulation().state_hash());
    assert_eq!(copy.state_hash(), at_start, "a snapshot, at once");
    playback.seek(start + ticks);
    let at_end = playback.simulation().state_hash();
    (0..ticks).for_each(|_| copy.step());
    assert_eq!(copy.state_hash(), at_end, "a snapshot, later");

    let mut replay = saved_and_opened(playback);
    for (tick, expected) in [(start + ticks, at_end), (start, at_start), (start + ticks, at_end)] {
        replay.seek(tick);
        assert_eq!((replay.simulation().state_hash(), replay.divergence()), (expected, None), "saved, at tick {tick}");
    }
}

#[track_caller]
pub fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}

/// With only what is built in.
#[track_caller]
pub fn play(text: &str) -> Playback {
    start(&Registry::default(), text)
}

/// What the commands say of a scene that they won't run.
#[track_caller]
pub fn refusal(text: &str) -> String {
    let opened = Opened::read(&Source::new("trial.ron", text), &Folder::None, &[], &Registry::default());
    opened.err().expect("the scene was taken").to_string()
}
