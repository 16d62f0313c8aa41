//! Runs that release 0.2.0 saved still show what their authors saw. Beside each is how it ended in that release.

use std::{fmt::Write, fs};

use photovore_files::Source;
use photovore_sim::{Playback, Registry, Run, Simulation, Solver, history::Opened, scene::built_in};

use crate::{
    record::{decode, probe},
    support::{Sandbox, after, assert_says, read, repository},
};

const FOLDER: &str = "tests/data/runs-0.2.0";
const NOTICE: &str = "This run uses the old contacts";

fn open(name: &str) -> Playback {
    Opened::open(&repository(&format!("{FOLDER}/{name}.run")), &[], &photovore_sim::Registry::default())
        .unwrap()
        .playback
}

fn with_sample(name: &str) -> Sandbox {
    Sandbox::new().with("old.run", read(&format!("{FOLDER}/{name}.run")))
}

/// Numbers are written in full, so equal text means equal bits.
fn ending(world: &Simulation) -> String {
    let mut csv = String::from("what,x_m,y_m,heading_deg,arrived_s,bumps,balls,returns,games_won,games_lost\n");
    for robot in world.robot_summaries() {
        let arrived_s = robot.arrived_s.map_or(String::new(), |seconds| seconds.to_string());
        let bumps = robot.bumps.map_or(String::new(), |bumps| bumps.to_string());
        writeln!(csv, "{},{},{},{},{arrived_s},{bumps},,,,", robot.name, robot.x, robot.y, robot.heading_deg).unwrap();
    }
    for (index, pose) in world.pucks() {
        writeln!(csv, "puck {},{},{},{},,,,,,", index + 1, pose.at.x, pose.at.y, pose.heading_deg()).unwrap();
    }
    if let Some(pong) = world.pong_summary() {
        writeln!(csv, "pong,,,,,,{},{},{},{}", pong.balls, pong.returns, pong.games_won, pong.games_lost).unwrap();
    }
    csv
}

#[test]
fn each_ends_as_it_did_and_again_after_a_rewind_and_after_being_saved_anew() {
    let paths = fs::read_dir(repository(FOLDER)).unwrap().map(|entry| entry.unwrap().file_name());
    let names = Vec::from_iter(paths.filter_map(|name| Some(name.to_str()?.strip_suffix(".run")?.to_owned())));
    assert!(names.iter().any(|name| name == built_in::OPENING) && names.len() == 25);
    for name in names {
        let (mut playback, expected) = (open(&name), read(&format!("{FOLDER}/{name}.csv")));
        let end = playback.last_tick();
        let play_to_the_end = |playback: &mut Playback, when: &str| {
            playback.seek(end);
            assert!(ending(playback.simulation()) == expected, "{name} ends differently {when}");
            assert_eq!(playback.divergence(), None, "{name}");
        };
        play_to_the_end(&mut playback, "at first");
        playback.seek(end / 3);
        play_to_the_end(&mut playback, "after a rewind");
        let saved = Run::parse(&Source::new("new.run", playback.to_run().to_ron())).unwrap();
        play_to_the_end(&mut Playback::replay(saved, &Registry::default()).unwrap(), "when saved anew");
    }
}

#[test]
fn one_line_says_so_for_as_long_as_a_run_has_the_old_contacts() {
    let sandbox = with_sample("welcome");
    for line in ["run old.run --seconds 100 --save-run longer.run", "run longer.run", "check old.run"] {
        let (stdout, stderr) = sandbox.succeeds(line);
        assert_eq!(format!("{stdout}{stderr}").matches(NOTICE).count(), 1, "{line}");
    }
    sandbox.succeeds("run welcome --seconds 1 --save-run new.run");
    assert!(!sandbox.succeeds("run new.run").1.contains(NOTICE));
}

#[test]
fn reset_starts_its_scene_with_the_right_physics() {
    let mut playback = open("heap");
    playback.reset_to(playback.simulation().scene().clone()).unwrap();
    playback.seek(500);
    let fresh = after((**playback.simulation().scene()).clone(), 10.0);
    assert_eq!((playback.caveat(), playback.simulation().solver()), (None, Solver::default()));
    assert_eq!(playback.simulation().state_hash(), fresh.state_hash());
}

#[test]
fn one_whose_light_may_have_been_wrong_says_that_too() {
    assert_says(open("clusters").caveat().unwrap(), &[NOTICE, "may end differently"]);
    assert!(!open("trains").caveat().unwrap().contains("may end differently"));
}

#[test]
fn one_can_be_filmed() {
    let sandbox = with_sample("heap");
    let line = "--seconds 2 --speed 100 --fps 5 --size 160x120";
    assert_says(&sandbox.succeeds(&format!("record old.run {line} --out old.mp4")).1, &[NOTICE]);
    assert!(probe(&sandbox.path("old.mp4")).starts_with("h264 160 120 10 "));

    let sandbox = sandbox.with("scene.ron", open("heap").simulation().scene().to_ron());
    sandbox.succeeds(&format!("record scene.ron {line} --out new.mp4"));
    assert!(
        decode(&sandbox.path("old.mp4")) != decode(&sandbox.path("new.mp4")),
        "it was filmed with today's contacts"
    );
}

#[test]
fn a_sweep_of_that_release_merges_and_reports_but_takes_no_new_rows() {
    let (sandbox, old) = (Sandbox::new(), repository("tests/data/sweep-0.2.0"));
    sandbox.succeeds(&format!("sweep --merge {} --out old", old.display()));
    assert_eq!(sandbox.read("old/runs.csv"), read("tests/data/sweep-0.2.0/runs.csv"));
    assert_says(&sandbox.read("old/report.html"), &["0.2.0 (simulation 2)", "whose physics differs"]);

    let line = "sweep old/scene.ron --seconds 30 --vary swarms.0.count=6,12 --seeds 3";
    assert_says(&sandbox.fails(&format!("{line} --out old")), &["another version of the simulation"]);
    sandbox.succeeds(&format!("{line} --out new"));
    assert!(!sandbox.read("new/report.html").contains("whose physics differs"));
    for folders in ["old new --out both", "new --out old", "old --out new"] {
        assert_says(&sandbox.fails(&format!("sweep --merge {folders}")), &["another version of the simulation"]);
    }
    assert_eq!(sandbox.read("old/runs.csv"), read("tests/data/sweep-0.2.0/runs.csv"));
}
