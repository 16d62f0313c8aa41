//! Saved runs.

use photovore_sim::Playback;

use crate::{
    determinism::{events, menagerie, play},
    support::{Sandbox, assert_says},
};

fn saved() -> (String, String) {
    let mut playback = Playback::new(menagerie()).unwrap();
    let hash = play(&mut playback, &events(), 777).last().unwrap().to_string();
    (playback.to_run().to_ron(), hash)
}

#[test]
fn run_replays_a_saved_run_exactly() {
    let (text, hash) = saved();
    let result = Sandbox::new().with("a.run", text).json("run a.run");
    assert_eq!((&result["state_hash"], &result["seconds"]), (&hash.into(), &15.54.into()));
}

#[test]
fn a_saved_run_continues_as_if_unbroken() {
    for scene in ["bumper", "pong", "own-brain"] {
        let sandbox = Sandbox::new();
        sandbox.succeeds(&format!("run {scene} --seconds 40.1 --seed 5 --save-run a.run"));
        let unbroken = sandbox.json(&format!("run {scene} --seconds 90 --seed 5"));
        assert_eq!(sandbox.json("run a.run --seconds 90")["state_hash"], unbroken["state_hash"]);
    }
}

#[test]
fn a_replay_that_differs_says_when() {
    let sandbox = Sandbox::new().with("a.run", saved().0.replace("(0.9, 0.3)", "(0.8, 0.3)"));
    assert_says(&sandbox.fails("run a.run"), &["differs from the saved run at tick 300", "last agreed at tick 250"]);
}

#[test]
fn a_damaged_or_newer_run_is_refused() {
    let text = saved().0;
    for (damaged, cause) in [
        (text.replacen("version: 3", "version: 4", 1), "update Photovore"),
        (text.replacen("most_steps: 1024", "most_steps: 1000", 1), "a power of two"),
        (text.replacen("substeps: 2", "substeps: 0", 1), "from 1 to 16"),
        (text.replacen("ticks: 777", "ticks: 10", 1), "in order of tick"),
        (text.replacen("Forget(0)", "Forget(7)", 1), "no such learner"),
        (text[..text.len() / 2].to_owned(), "a.run:"),
    ] {
        assert_says(&Sandbox::new().with("a.run", damaged).fails("run a.run"), &[cause]);
    }
    assert_says(&Sandbox::new().with("a.run", text).fails("run a.run --seed 2"), &["replayed exactly"]);
}
