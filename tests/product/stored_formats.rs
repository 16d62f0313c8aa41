//! One sample of each format that users store. Every later version must open these files as they are.
//!
//! Learned state has its sample in `crates/vsla/tests`, and the service's stores theirs in `tests/server`.

use std::fs;

use photovore_files::Source;
use photovore_sim::{Playback, Registry, Run, scene::Scene};

use crate::support::{Sandbox, read, repository, scene};

#[test]
fn a_scene_of_version_1_opens() {
    let result = Sandbox::new().with("a.ron", read("tests/data/scene-v1.ron")).json("run a.ron --seconds 0");
    assert_eq!(result["robots"].as_array().unwrap().len(), 28);
    assert_eq!((&result["robots"][0]["name"], &result["robots"][0]["heading_deg"]), (&"Ada".into(), &90.0.into()));
}

#[test]
fn a_link_of_version_1_opens() {
    let linked = Scene::open(read("tests/data/link-v1.txt").trim(), &[]).unwrap().scene;
    let mut expected = scene(&read("tests/data/scene-v1.ron"));
    // A link holds a built-in file as it was then, comments and all.
    let name = "built-in/learners/bumper.xml";
    let without_comments = |scene: &Scene| -> String {
        scene.files[name].split("<!--").map(|part| part.split_once("-->").map_or(part, |(_, rest)| rest)).collect()
    };
    assert_eq!(without_comments(&linked), without_comments(&expected));
    expected.files.insert(name.into(), linked.files[name].clone());
    assert_eq!(linked, expected);
}

/// Its hashes hold only for the simulation that made it, and are not looked at.
fn played(sample: &str) -> Playback {
    let mut playback =
        Playback::replay(Run::parse(&Source::new(sample, read(sample))).unwrap(), &Registry::default()).unwrap();
    playback.seek(playback.last_tick());
    playback
}

#[test]
fn a_run_of_version_1_opens_and_takes_its_inputs() {
    let playback = played("tests/data/run-v1.run");
    let world = playback.simulation();
    assert_eq!((world.tick(), world.robots().len(), world.scene().lamps[0].at.0), (100, 3, 1.5));
}

#[test]
fn a_run_of_version_1_with_a_servers_answers_opens() {
    let playback = played("tests/data/remote-v1.run");
    let robot = playback.simulation().robots().next().unwrap();
    assert_eq!(robot.explain(), "After “Left switch” the server said “Back up, turn right”.");
}

#[test]
fn a_run_of_version_2_opens_with_its_solver_and_takes_its_inputs() {
    let playback = played("tests/data/run-v2.run");
    let world = playback.simulation();
    assert_eq!((world.tick(), world.robots().len(), world.scene().lamps[0].at.0), (100, 3, 1.5));
    assert_eq!((world.solver().substeps, world.solver().passes), (1, 3));
}

#[test]
fn a_sweeps_folder_of_version_1_gives_its_tables_again() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&format!("sweep --merge {} --out again", repository("tests/data/sweep-v1").display()));
    assert_eq!(sandbox.read("again/runs.csv"), read("tests/data/sweep-v1/runs.csv"));
}

#[test]
fn a_sweep_carries_on_in_another_release_unless_the_simulation_differs() {
    let (sandbox, line) = (Sandbox::new(), "sweep merwol --seconds 1 --out a --seeds");
    sandbox.succeeds(&format!("{line} 1"));
    fs::remove_dir_all(sandbox.path("a/results")).unwrap();
    let plan = sandbox.read("a/sweep.json");
    let sandbox = sandbox.with("a/sweep.json", plan.replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    sandbox.succeeds(&format!("{line} 2"));
    sandbox.succeeds(&format!("{line} 3"));
    assert_eq!(sandbox.read("a/runs.csv").lines().count(), 4);
    let sandbox = sandbox.with("a/sweep.json", plan.replace("(simulation ", "(simulation 99"));
    assert!(sandbox.fails(&format!("{line} 4")).contains("another version of the simulation"));
}
