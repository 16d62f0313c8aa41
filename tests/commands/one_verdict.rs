//! `check`, `run`, `sweep` and `link` accept and refuse the same things.

use photovore_sim::{Playback, Registry, scene::Scene};

use crate::support::{Sandbox, assert_says};

const COMMANDS: [&str; 4] =
    ["check a.ron", "run a.ron --seconds 1", "link a.ron", "sweep a.ron --seeds 2 --seconds 1 --out out"];
const BROKEN_SCRIPT: &str =
    r#"(swarms: [(brain: Script("a.rhai"), count: 1)], files: {"a.rhai": "right = 1;\nleft = (100;"})"#;

#[test]
fn what_one_refuses_all_refuse() {
    let twice = r#"(robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {"a.rhai": "left = 1;", "a.rhai": ""})"#;
    let misfit =
        r#"(robots: [(brain: Bumper("p"), at: (1, 1))], learners: [(name: "p", xml: "built-in/learners/pong.xml")])"#;
    for (scene, cause) in [
        (BROKEN_SCRIPT, "a.ron > a.rhai:2:12: "),
        (r#"(swarms: [(brain: Script("beside.rhai"))])"#, "beside.rhai:1:8: "),
        (twice, "there is already a file named `a.rhai`"),
        (misfit, "cannot drive a bumper robot"),
    ] {
        let sandbox = Sandbox::new().with("a.ron", scene).with("beside.rhai", "left = ;");
        COMMANDS.iter().for_each(|line| assert_says(&sandbox.fails(line), &[cause]));
        assert_eq!(sandbox.file_count(), 2);
    }
}

#[test]
fn a_broken_script_that_nothing_runs_gets_a_warning() {
    let sandbox = Sandbox::new().with("a.ron", BROKEN_SCRIPT.replace("Script(\"a.rhai\")", "Merwol"));
    let [checked, ..] = COMMANDS.map(|line| sandbox.succeeds(line).1);
    assert_says(&checked, &["warning: a.ron > a.rhai:2:12: "]);
}

#[test]
fn a_saved_run_is_spared_the_checks_of_a_scenes_files() {
    let mut playback = Playback::new(Scene::from_ron(BROKEN_SCRIPT).unwrap()).unwrap();
    playback.seek(60);
    let twice = playback.to_run().to_ron().replace("files: {", "files: {\"a.rhai\": \"\", ");
    let sandbox = Sandbox::new().with("a.run", twice);
    assert_eq!(sandbox.json("run a.run")["state_hash"], playback.simulation().state_hash().to_string());
    assert_says(&sandbox.succeeds("check a.run").1, &["warning: a.run > a.rhai:2:12: "]);
}

#[test]
fn a_saved_run_that_does_not_repeat_fails_the_check() {
    let sandbox = Sandbox::new().with("a.ron", "(robots: [(brain: Merwol, at: (0.5, 1.0))])");
    sandbox.succeeds("run a.ron --seconds 3 --save-run a.run");
    sandbox.succeeds("check a.run");
    let moved = sandbox.read("a.run").replace("(0.5, 1.0)", "(0.6, 1.0)");
    let sandbox = sandbox.with("a.run", moved);
    for line in ["run a.run", "check a.run"] {
        assert_says(&sandbox.fails(line), &["differs from the saved run at tick 50"]);
    }
}

#[test]
fn the_hint_for_an_unknown_brain_lists_each_once() {
    let message = Sandbox::new().with("a.ron", "(swarms: [(brain: Qqq)])").fails("check a.ron");
    let listed = message.split_once("expected one of ").unwrap().1.lines().next().unwrap();
    let brains: Vec<String> = Registry::default().brains().map(|kind| format!("`{}`", kind.name)).collect();
    assert_eq!(listed, brains.join(", "));
}
