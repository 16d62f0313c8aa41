//! Runs that were saved under earlier rules for learners, Pong and scripts still show what their authors saw.

use photovore_sim::{Playback, Registry, Run, files::Source, ticks};

use crate::support::{assert_says, read, saved_and_opened};

fn open(text: String) -> Playback {
    Playback::replay(Run::parse(&Source::new("old.run", text)).unwrap(), &Registry::default()).unwrap()
}

/// Each was saved by version 3 of the simulation, with a checkpoint for each second.
fn sample(name: &str) -> String {
    read(&format!("tests/data/runs-v2/{name}.run"))
}

fn meets_its_checkpoints(mut playback: Playback) -> bool {
    playback.seek(playback.last_tick());
    playback.divergence().is_none()
}

#[test]
fn each_meets_its_checkpoints_only_because_it_was_brought_up_to_date() {
    for text in ["pong", "bumper", "scripts"].map(sample) {
        let playback = open(text.clone());
        assert!(meets_its_checkpoints(saved_and_opened(&playback)));
        assert!(meets_its_checkpoints(playback));
        assert!(!meets_its_checkpoints(open(text.replacen("version: 2", "version: 3", 1))));
    }
}

#[test]
fn a_run_of_version_3_meets_its_checkpoints() {
    assert!(meets_its_checkpoints(open(read("tests/data/run-v3.run"))));
}

#[test]
fn its_curve_starts_at_a_forget_and_outlives_a_load() {
    let mut playback = open(sample("pong"));
    let mut at = |seconds| {
        playback.seek(ticks(seconds));
        (playback.simulation().pong_summary().unwrap().balls, playback.simulation().learners()[0].curve.trials())
    };
    let ((at_the_forget, curve_then), (at_the_end, curve)) = (at(8.0), at(13.0));
    assert_eq!((curve_then, curve), (0, at_the_end - at_the_forget));
}

fn of_version_1(script: &str) -> Playback {
    open(format!(
        r#"(version: 1, simulation: 2, ticks: 50, inputs: [], checkpoints: [],
            scene: (robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {{"a.rhai": {script:?}}}))"#
    ))
}

#[test]
fn a_script_with_a_misspelt_name_runs_until_it_stopped_then() {
    let mut playback = of_version_1("if memory.lsat == () && step == 3 {\n lft = 0; }");
    let mut fault_at = |tick| {
        playback.seek(tick);
        playback.simulation().robots().next().unwrap().brain().fault().cloned()
    };
    assert_eq!(fault_at(30), None);
    assert_says(fault_at(31).unwrap(), &["line 2", "lft"]);
}

#[test]
fn one_whose_script_may_have_been_refused_a_whole_number_says_so() {
    for (script, may_differ) in [
        ("left = round(reading / 10);", true),
        ("left = pow(reading / 100.0, 2);", true),
        ("left = reading.sqrt();", true),
        ("left = pow(reading / 100.0, 2.0) + round(sqrt(reading.to_float()));", false),
        ("left = abs(reading);", false),
    ] {
        assert_eq!(of_version_1(script).caveat().unwrap().contains("take whole numbers"), may_differ, "{script}");
    }
}
