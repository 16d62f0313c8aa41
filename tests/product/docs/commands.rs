//! The commands in the manual and in `--help`, run by a shell as they are written.

use std::{env, fs, os::unix::fs::PermissionsExt, process::Command};

use super::{blocks, pages};
use crate::{
    support::{Sandbox, read, repository},
    window::Display,
};

/// `tests/server` runs these pages, against a server that stays up.
const SERVICE_PAGES: [&str; 2] = ["docs/service.md", "docs/real-robot.md"];

/// `scripts/check-manual` runs these, apart from `micronucleus`, which needs a board.
const ELSEWHERE: [&str; 4] = ["cargo ", "scripts/", "micronucleus ", "python3 -m http.server "];

/// With the files that the examples take the reader to have.
fn readers_folder() -> Sandbox {
    let folder = Sandbox::new()
        .with("photovore", include_str!("photovore.sh"))
        .with("trial.ron", &blocks(&read("docs/sweeps.md"), "ron")[0])
        .with("my-scene.ron", read("tests/data/scene-v1.ron"))
        .with("my-run.run", read("tests/data/run-v1.run"))
        .with("my-learner.xml", read("scenes/learners/bumper.xml"))
        .with("other.xml", read("scenes/learners/pong-article.xml"))
        .with("mine.rhai", read("scenes/scripts/merwol.rhai"))
        .with("my-brain.rhai", read("scenes/scripts/merwol.rhai"))
        .with("readings.csv", read("tests/data/traces/merwil-sketch.csv"));
    fs::set_permissions(folder.path("photovore"), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir_all(folder.path("docs/images")).unwrap();
    folder
}

fn run(source: &str, script: &str, display: &Display) {
    let folder = readers_folder();
    let output = Command::new("bash")
        .args(["-euxo", "pipefail", "-c", script])
        .current_dir(folder.path(""))
        .env("PATH", format!("{}:{}", folder.path("").display(), env::var("PATH").unwrap()))
        .envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, folder.path("home"))))
        .env("PROGRAM", env!("CARGO_BIN_EXE_photovore"))
        .envs([("DISPLAY", &*display.name), ("PHOTOVORE_TOKEN", "example"), ("SLURM_ARRAY_TASK_ID", "3")])
        .output()
        .unwrap();
    assert!(output.status.success(), "in {source}:\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_command_in_the_manual_works() {
    let display = Display::start();
    for (name, page) in pages().into_iter().filter(|(name, _)| !SERVICE_PAGES.contains(&name.as_str())) {
        let text = blocks(&page, "sh").concat();
        let (elsewhere, here): (Vec<_>, Vec<_>) =
            text.lines().partition(|line| ELSEWHERE.iter().any(|start| line.starts_with(start)));
        for script in elsewhere.iter().flat_map(|line| line.split(' ')).filter(|word| word.starts_with("scripts/")) {
            assert!(repository(script).is_file(), "{name} names {script}");
        }
        run(&name, &here.join("\n"), &display);
    }
}

#[test]
fn each_help_has_an_example_that_works() {
    let (display, folder) = (Display::start(), Sandbox::new());
    let section = |help: &str, title: &str| -> Vec<String> {
        let lines = help.lines().skip_while(|line| !line.starts_with(title)).skip(1);
        lines.take_while(|line| line.starts_with("  ")).map(|line| line.trim().to_owned()).collect()
    };
    let commands = section(&folder.succeeds("--help").0, "Commands");
    assert!(commands.len() > 8, "{commands:?}");
    for command in commands.iter().filter_map(|line| line.split(' ').next()) {
        let line = if command == "help" { "--help".into() } else { format!("{command} --help") };
        let examples = section(&folder.succeeds(&line).0, "Example");
        assert!(!examples.is_empty(), "`photovore {line}` has no example");
        run(&line, &examples.join("\n"), &display);
    }
}
