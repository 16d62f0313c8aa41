//! `photovore sweep`, through the binary.

use std::{
    collections::BTreeMap,
    fs,
    path::Path,
    process::{Command, Output, Stdio},
};

use crate::support::{Sandbox, assert_says};

const SCENE: &str = "(name: \"Trial\", lamps: [(at: (1, 1), scatter: 0.3)],
    swarms: [(name: \"A\", brain: Merwol, count: 4, lamp_clearance: 0.5)])";
const SWEEP: &str =
    "sweep trial.ron --seeds 3 --seconds 20 --vary swarms.0.brain=Merwil,Random --vary arena.size=(2,2),(3,2)";
const OUTPUTS: [&str; 9] = [
    "runs.csv",
    "robots.csv",
    "curves.csv",
    "learning.csv",
    "summary.csv",
    "unstarted.csv",
    "measures.csv",
    "summary_over_time.csv",
    "report.html",
];

type Row = BTreeMap<String, String>;

/// A sandbox that holds `trial.ron`.
struct Lab(Sandbox);

impl std::ops::Deref for Lab {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

impl Lab {
    fn new() -> Self {
        Self(Sandbox::new().with("trial.ron", SCENE))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Gives what it said on stderr.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.succeeds(line).1
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, cause: &str) {
        assert_says(&self.fails(line), &[cause]);
    }

    fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn batches(&self, folder: &str) -> Vec<std::path::PathBuf> {
        let files = fs::read_dir(self.path(folder).join("results")).into_iter().flatten();
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "jsonl")).collect()
    }

    fn assert_same(&self, a: &str, b: &str) {
        for name in OUTPUTS {
            assert!(self.read(&format!("{a}/{name}")) == self.read(&format!("{b}/{name}")), "{name} differs in {b}");
        }
    }

    /// Enters each row's command in a shell, with no window, and compares the hash.
    fn assert_rows_repeat(&self, folder: &str, length: &str) {
        for row in self.rows(&format!("{folder}/runs.csv")) {
            let script = format!("photovore() {{ \"$PROGRAM\" run \"$@\" {length} --json; }}; {}", row["command"]);
            let output = succeed(&mut shell(&self.path(folder), &script));
            let alone: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(alone["state_hash"], row["state_hash"], "{}", row["command"]);
        }
    }
}

fn shell(folder: &Path, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("PROGRAM", env!("CARGO_BIN_EXE_photovore")).args(["-c", script]);
    shell
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} said: {}", String::from_utf8_lossy(&output.stderr));
    output
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn every_row_equals_its_seed_run_alone() {
    let lab = Lab::new();
    lab.run(&format!("{SWEEP} --set lamps.0.candela=30 --out out"));
    let rows = lab.rows("out/runs.csv");
    assert_eq!(rows.len(), 12);
    assert_eq!(rows.iter().map(|row| &row["state_hash"]).collect::<std::collections::BTreeSet<_>>().len(), 12);
    lab.assert_rows_repeat("out", "--seconds 20");

    let original = "run trial.ron --seconds 20 --seed 3 --set lamps.0.candela=30 --set swarms.0.brain=Random";
    assert_eq!(lab.json(&format!("{original} --set arena.size=(3,2)"))["state_hash"], rows[11]["state_hash"]);
}

#[test]
fn threads_shards_and_added_seeds_change_no_byte() {
    let lab = Lab::new();
    lab.run(&format!("{SWEEP} --threads 1 --out one"));
    lab.run(&format!("{SWEEP} --threads 5 --out five"));
    lab.assert_same("one", "five");

    for shard in 1..=3 {
        lab.run(&format!("{SWEEP} --shard {shard}/3 --out part-{shard}"));
    }
    assert_eq!(lab.rows("part-2/runs.csv").len(), 4);
    assert!(lab.read("part-2/report.html").contains("covers 4 of the 12 runs"));
    lab.run("sweep --merge part-3 part-1 part-2 one --out merged");
    lab.assert_same("one", "merged");

    let together = [0, 1, 2].map(|shard| lab.command(&format!("{SWEEP} --shard {shard}/3 --out shared")));
    std::thread::scope(|scope| together.map(|mut shard| drop(scope.spawn(move || succeed(&mut shard)))));
    lab.assert_same("one", "shared");

    lab.run(&format!("{} --out grown", SWEEP.replace("--seeds 3", "--seeds 2")));
    assert!(lab.run(&format!("{SWEEP} --out grown")).contains("Ran 4 "));
    lab.assert_same("one", "grown");
}

#[test]
fn a_killed_sweep_carries_on() {
    let (lab, sweep) = (Lab::new(), "sweep trial.ron --seeds 24 --seconds 300 --threads 1");
    let mut child = lab.command(&format!("{sweep} --out killed")).stderr(Stdio::null()).spawn().unwrap();
    while lab.batches("killed").is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let said = lab.run(&format!("{sweep} --out killed"));
    assert!(said.contains("Carrying on") && !said.contains("Ran 24 "), "{said}");
    lab.run(&format!("{sweep} --out whole"));
    lab.assert_same("whole", "killed");
}

#[test]
fn results_of_another_sweep_are_refused() {
    let lab = Lab::new();
    let sweep = "sweep trial.ron --seeds 2 --seconds 1";
    lab.run(&format!("{sweep} --out out"));
    let runs = lab.read("out/runs.csv");
    lab.assert_refused("sweep merwol --seeds 2 --seconds 1 --out out", "another scene");
    lab.assert_refused(&format!("{sweep} --set lamps.0.candela=1 --out out"), "another scene");
    lab.assert_refused(&format!("{sweep} --vary lamps.0.candela=1,2 --out out"), "another --vary");
    lab.assert_refused("sweep trial.ron --seeds 2 --seconds 2 --out out", "another --seconds: 1, not 2");
    lab.assert_refused("sweep trial.ron --seeds 1 --seconds 1 --out out", "not shrink");

    lab.run(&format!("{sweep} --first-seed 9 --out other"));
    lab.assert_refused("sweep --merge out other --out both", "another --first-seed");
    let foreign = &lab.batches("other")[0];
    let copy = lab.path("out/results").join(foreign.file_name().unwrap());
    fs::copy(foreign, &copy).unwrap();
    lab.assert_refused(&format!("{sweep} --out out"), "from another sweep");
    fs::write(&copy, "").unwrap();
    lab.assert_refused(&format!("{sweep} --out out"), "damaged");
    fs::remove_file(copy).unwrap();

    lab.write("other/scene.ron", SCENE);
    lab.assert_refused("sweep --merge other --out both", "scene.ron has been changed");
    lab.write("out/sweep.json", &lab.read("out/sweep.json").replace("(simulation ", "(simulation 9"));
    lab.assert_refused(&format!("{sweep} --out out"), "another version");
    lab.assert_refused("sweep --merge out --out both", "from another sweep");
    assert_eq!(lab.read("out/runs.csv"), runs);

    lab.write("scene.ron", SCENE);
    lab.assert_refused(&format!("{sweep} --out ."), "scene.ron would be overwritten");
}

#[test]
fn bad_requests_are_refused_before_a_folder_is_made() {
    let lab = Lab::new();
    let hundred = (0..100).map(|value| value.to_string()).collect::<Vec<_>>().join(",");
    for (arguments, cause) in [
        ("--seconds 1", "--seeds"),
        ("--seeds 0", "at least one seed"),
        ("--seeds 100001", "limit of 100000"),
        ("--seeds 100000 --set swarms.0.count=201", "limit of 20000000 robots"),
        (&format!("--seeds 1 --vary lamps.0.candela={hundred} --vary lamps.0.height={hundred}"), "limit of 1000"),
        ("--seeds 2 --first-seed 18446744073709551615", "seeds end at"),
        ("--seeds 1 --vary lamps.0.candel=1,2", "did you mean `candela`"),
        ("--seeds 1 --vary lamps.0.candela=1,-2", "lamps.0.candela=-2"),
        ("--seeds 1 --vary swarms.0.count=1,5000", "cannot fit"),
        ("--seeds 1 --vary arena.size=(2,2),(3", "do not match"),
        ("--seeds 1 --vary lamps.0.candela=1,,2", "empty"),
        ("--seeds 1 --vary lamps.0.candela=1,1", "twice"),
        ("--seeds 1 --vary name=a --vary name=b", "twice"),
        ("--seeds 1 --vary seed=1,2", "--first-seed"),
        ("--seeds 1 --balls 5", "for Pong"),
        ("--seeds 1 --shard 3/2", "at most N"),
        ("--seeds 1 --merge a", "cannot be used with"),
    ] {
        lab.assert_refused(&format!("sweep trial.ron {arguments} --out out"), cause);
    }
    assert!(!lab.path("out").exists());
}

#[test]
fn users_text_stays_text() {
    let lab = Lab::new();
    lab.write("trial.ron", &SCENE.replace("Trial", "</title><script>alert(1)</script>"));
    let names = r#"swarms.0.name==1+1,<script>alert(2)</script>,"it's, $(touch made) \"quoted\"""#;
    succeed(lab.command("sweep trial.ron --seeds 2 --seconds 3 --out out --vary").arg(names));

    let (runs, robots) = (lab.rows("out/runs.csv"), lab.rows("out/robots.csv"));
    assert_eq!([&runs[0]["swarms.0.name"], &robots[0]["robot_name"]], ["'=1+1", "'=1+1 1"]);
    assert_eq!(runs[2]["swarms.0.name"], "<script>alert(2)</script>");
    for name in &OUTPUTS[..8] {
        assert!(lab.rows(&format!("out/{name}")).iter().flat_map(Row::values).all(|cell| !cell.starts_with('=')));
    }
    let report = lab.read("out/report.html");
    assert!(!report.contains("<script") && report.contains("&lt;script&gt;alert(2)"));
    lab.assert_rows_repeat("out", "--seconds 3");
    assert!(!lab.path("out/made").exists());
}

#[test]
fn robots_that_never_arrive_are_counted() {
    let lab = Lab::new();
    lab.run("sweep trial.ron --seeds 10 --set swarms.0.count=1 --vary swarms.0.hardware.battery_v=0,3.7 --out out");
    let dead = &lab.rows("out/runs.csv")[0];
    let columns = ["never_arrived", "median_arrival_s", "mean_capped_arrival_s"];
    assert_eq!(columns.map(|column| &dead[column]), ["1", "", "60.0"]);
    let report = lab.read("out/report.html");
    assert!(report.contains("<td>10 of 10</td><td>not reached</td>") && report.contains("<td>0 of 10</td>"));

    // Wilson's interval for 0 of 10, and Student's with 9 degrees of freedom.
    let summary = lab.rows("out/summary.csv");
    assert_eq!(summary[0]["measure"], "share_arrived");
    assert!((number(&summary[0], "ci95_high") - 0.2775).abs() < 1e-4);
    let times_s: Vec<f64> = lab.rows("out/robots.csv")[10..].iter().map(|row| number(row, "arrived_s")).collect();
    let mean_s = times_s.iter().sum::<f64>() / 10.0;
    let error_s = (times_s.iter().map(|time_s| (time_s - mean_s).powi(2)).sum::<f64>() / 90.0).sqrt();
    assert_eq!(summary[4]["measure"], "mean_capped_arrival_s");
    assert!((number(&summary[4], "ci95_high") - (mean_s + 2.2622 * error_s)).abs() < 0.005);
}

#[test]
fn learners_are_swept_by_balls_and_the_folder_needs_no_other_file() {
    let lab = Lab::new();
    let xml = include_str!("../../scenes/learners/pong.xml");
    lab.write("a.xml", xml);
    lab.write("b.xml", &xml.replace("SharesEvidence=\"true\"", ""));
    lab.write("pong.ron", r#"(learners: [(name: "p", xml: "a.xml")], pong: (learner: "p"))"#);
    let schemes = "learners.0.scheme=Pursuit(rate:0.9),RewardPenalty(reward:0.2,penalty:0.02),Random";
    lab.run(&format!(
        "sweep pong.ron --seeds 2 --balls 600 --vary learners.0.xml=a.xml,b.xml --vary {schemes} --out out"
    ));
    let runs = lab.rows("out/runs.csv");
    assert_eq!((runs.len(), &*runs[11]["balls"]), (12, "600"));
    assert!(number(&runs[0], "returns") > 1.5 * number(&runs[4], "returns"));
    assert_eq!(lab.rows("out/learning.csv").last().unwrap()["trials"], "600");
    lab.assert_rows_repeat("out", "--balls 600");

    let report = lab.read("out/report.html");
    assert!(report.contains("Learning curves") && !report.contains("src=") && !report.contains("href=\"http"));
    let repeat = &report[report.find("photovore sweep").unwrap()..];
    let script = format!("photovore() {{ \"$PROGRAM\" \"$@\"; }}; {}", &repeat[..repeat.find('<').unwrap()]);
    succeed(&mut shell(&lab.path("out"), &script));
    lab.assert_same("out", "out/again");
}

#[test]
fn the_report_has_units_and_points_to_outliers() {
    let lab = Lab::new();
    lab.run("sweep trial.ron --seeds 2 --seconds 1 --vary swarms.0.program.dead_band=0,8 --out a");
    let said = [">dead_band (counts)<", "(in 2, a robot never arrived)", "mean 1.0 s; ended "];
    assert_says(&lab.read("a/report.html"), &said);
}

#[test]
fn a_seed_that_cannot_be_placed_is_listed_and_the_rest_run() {
    let lab = Lab::new();
    lab.write(
        "a.ron",
        "(seed: 6, lamps: [(at: (1, 1), scatter: 0.5)], swarms: [(brain: Merwol, count: 1, lamp_clearance: 1.45)])",
    );
    let starts =
        |seed: &u64| lab.command(&format!("run a.ron --seconds 0 --seed {seed}")).output().unwrap().status.success();
    let (good, bad): (Vec<u64>, Vec<u64>) = (6..=12).partition(starts);
    assert!(bad[0] == 6 && !good.is_empty());

    let sweep = "sweep a.ron --first-seed 6 --seeds 7 --seconds 1 --out out";
    assert_says(&lab.run(sweep), &["could not start", "Seed 6 in the scene: swarms[0]"]);
    let seeds = |table: &str| lab.rows(table).iter().map(|row| number(row, "seed") as u64).collect::<Vec<_>>();
    assert_eq!((seeds("out/runs.csv"), seeds("out/unstarted.csv")), (good, bad));
    let report = lab.read("out/report.html");
    assert!(report.contains("Seed 6 in the scene") && !report.contains("Unfinished"));
    assert_says(&lab.run(sweep), &["Ran 0 "]);
    lab.run("sweep --merge out --out merged");
    lab.assert_same("out", "merged");
}

#[test]
fn scripts_that_stop_later_are_counted_on_stderr() {
    let lab = Lab::new();
    lab.write("a.rhai", "left = 100; if step == 2 { let a = []; left = a[3]; }");
    lab.write("a.ron", r#"(swarms: [(brain: Script("a.rhai"), count: 5)])"#);
    assert_says(
        &lab.run("sweep a.ron --seeds 3 --seconds 1 --out out"),
        &["warning: A script stopped on 15 robots in 3 runs"],
    );
    assert_says(&lab.run("run a.ron --seconds 1"), &["warning: the script stopped on Script 1 and 4 more: line 1"]);
}

#[test]
fn learned_state_may_be_larger_than_a_scene() {
    let lab = Lab::new();
    lab.run("run pong --balls 10 --state a.json");
    lab.write("a.json", &(lab.read("a.json") + " ".repeat(36 << 20).as_str()));
    lab.run("sweep pong --set learners.0.state=a.json --seeds 1 --balls 5 --out out");
    lab.assert_rows_repeat("out", "--balls 5");
    lab.run("sweep --merge out --out merged");
    lab.assert_same("out", "merged");
}

#[test]
fn a_sweep_can_carry_on_from_its_own_copy_of_the_scene() {
    let lab = Lab::new();
    lab.run("sweep trial.ron --seeds 1 --seconds 1 --out out");
    assert_says(&lab.run("sweep out/scene.ron --seeds 2 --seconds 1 --out out"), &["Ran 1 "]);
}

#[test]
fn every_group_is_named_in_the_charts_or_the_report_says_that_it_is_left_out() {
    let lab = Lab::new();
    let swarms: String = (0..15).map(|index| format!("(name: \"g{index}\", brain: Merwol, count: 1),")).collect();
    lab.write("a.ron", &format!("(lamps: [(at: (1, 1))], swarms: [{swarms}])"));
    lab.run("sweep a.ron --seeds 1 --seconds 2 --out out");
    let report = lab.read("out/report.html");
    let arrivals = report.split("<svg").filter(|chart| chart.contains("aria-label=\"Robots that arrived\""));
    let arrivals: String = arrivals.map(|chart| chart.split("</svg>").next().unwrap()).collect();
    (0..15).for_each(|index| assert_says(&arrivals, &[&format!("g{index}: MERWOL")]));

    // As release 0.2.0 saved it, with curves for only 12 groups.
    let batch = &lab.batches("out")[0];
    let text = fs::read_to_string(batch).unwrap();
    let (heading, line) = text.split_once('\n').unwrap();
    let mut run: serde_json::Value = serde_json::from_str(line).unwrap();
    (12..15).for_each(|group| run["groups"][group]["curve"] = serde_json::json!([]));
    let text = format!("{heading}\n{run}\n");
    fs::remove_file(batch).unwrap();
    lab.write(&format!("out/results/{:016x}.jsonl", xxhash_rust::xxh3::xxh3_64(text.as_bytes())), &text);
    let said = lab.run("sweep --merge out --out old");
    for text in [said, lab.read("old/report.html")] {
        assert_says(&text, &["leave out 3 groups"]);
    }
}
