//! Measures, zones, logs and charge in what `run` and `sweep` write.

use std::{collections::BTreeMap, fs};

use photovore_sim::{Playback, measure::Measures, ticks};
use serde_json::{Value, json};

use crate::support::{Sandbox, assert_says, read, repository, scene};

/// No lamp. The zone's name is a formula and a tag, and the log is negative.
const SCENE: &str = r#"(
    zones: [(name: "=<b>\"west\"", from: (0, 0), to: (1, 2))],
    swarms: [(brain: Script("a.rhai"), count: 8, params: {"turn": -70.0}, battery: (capacity_j: 20))],
    files: {"a.rhai": "left = params.turn; right = -100; log.turn = params.turn; log.steps = step;"},
)"#;
const ZONE: &str = r#"zone.=<b>"west""#;
const SWEEP: &str = "sweep a.ron --seconds 4.5 --vary swarms.0.params.turn=-70,-20";

type Row = BTreeMap<String, String>;

fn sandbox() -> Sandbox {
    Sandbox::new().with("a.ron", SCENE)
}

fn rows(sandbox: &Sandbox, name: &str) -> Vec<Row> {
    csv::Reader::from_path(sandbox.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

fn headings(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read(name).lines().next().unwrap().into()
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[track_caller]
fn assert_is(row: &Row, column: &str, expected: &Value) {
    let found = row.get(column).and_then(|cell| cell.parse::<f32>().ok());
    assert_eq!(found, expected.as_f64().map(|expected| expected as f32), "{column}");
}

#[test]
fn json_and_csv_have_each_robots_charge_and_logs() {
    let sandbox = sandbox();
    let result = sandbox.json("run a.ron --seconds 2 --csv a.csv");
    let robots = result["robots"].as_array().unwrap();
    let in_west = robots.iter().filter(|robot| robot["x"].as_f64().unwrap() <= 1.0).count();
    assert_eq!(result["measures"]["zones"], json!({"=<b>\"west\"": in_west}));
    assert!(robots[7]["log"]["turn"] == -70.0 && robots[7]["charge_percent"].as_f64().unwrap() < 100.0);

    assert!(headings(&sandbox, "a.csv").ends_with(",lux,arrived_s,charge_percent,log.steps,log.turn"));
    let rows = rows(&sandbox, "a.csv");
    assert_eq!([&rows[0]["charge_percent"], &rows[0]["log.turn"]], ["100.0", ""]);
    assert_eq!(rows[23]["charge_percent"], robots[7]["charge_percent"].to_string());
    assert_is(&rows[23], "log.steps", &robots[7]["log"]["steps"]);
    assert_says(&sandbox.succeeds("run a.ron --seconds 1").0, &["8 in an arena with no lamp", "Largest cluster: "]);
}

#[test]
fn csv_has_columns_for_what_an_edit_or_an_event_adds_later() {
    let plain = r#"(robots: [(brain: Merwol, at: (1, 1))], files: {"a.rhai": "log.late = 3;"}, events: [])"#;
    let mut playback = Playback::new(scene(plain)).unwrap();
    playback.seek(ticks(1.5));
    playback.set("robots.0.brain", "Script(\"a.rhai\")").unwrap();
    playback.set("robots.0.battery.capacity_j", "20").unwrap();
    playback.seek(ticks(3.0));
    let events = r#"[(at_s: 1.5, set: "robots.0.brain=Script(\"a.rhai\")"),
        (at_s: 1.5, set: "robots.0.battery.capacity_j=20")]"#;
    let sandbox = Sandbox::new()
        .with("a.run", playback.to_run().to_ron())
        .with("a.ron", plain.replace("[])", &format!("{events})")));
    for file in ["a.run", "a.ron"] {
        sandbox.succeeds(&format!("run {file} --seconds 3 --csv a.csv"));
        let rows = rows(&sandbox, "a.csv");
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["log.late"])), ["", "", "3.0", "3.0"], "{file}");
        assert!(rows[1]["charge_percent"].is_empty() && number(&rows[3], "charge_percent") < 100.0, "{file}");
    }
}

#[test]
fn a_sweeps_figures_are_those_of_each_run_alone() {
    let sandbox = sandbox();
    sandbox.succeeds(&format!("{SWEEP} --seeds 3 --out out"));
    let alone =
        |seconds: &str| sandbox.json(&format!("run a.ron --seconds {seconds} --seed 3 --set swarms.0.params.turn=-20"));
    let last_run = rows(&sandbox, "out/runs.csv").pop().unwrap();
    let over_time = rows(&sandbox, "out/measures.csv").split_off(5 * 6);
    assert_eq!(Vec::from_iter(over_time.iter().map(|row| number(row, "time_s"))), [0.0, 1.0, 2.0, 3.0, 4.0, 4.5]);
    for row in [&last_run, &over_time[0], &over_time[2], &over_time[5]] {
        let measures = &alone(&row["time_s"])["measures"];
        Measures::TABLE.iter().for_each(|measure| assert_is(row, measure.key, &measures[measure.key]));
        assert_is(row, ZONE, &measures["zones"][&ZONE["zone.".len()..]]);
    }

    let last_robot = rows(&sandbox, "out/robots.csv").pop().unwrap();
    assert_is(&last_robot, "charge_percent", &alone("4.5")["robots"][7]["charge_percent"]);
    let last_moment = rows(&sandbox, "out/curves.csv").pop().unwrap();
    assert_eq!([&last_run, &last_robot, &last_moment].map(|row| number(row, "log.turn")), [-20.0; 3]);
}

#[test]
fn means_and_intervals_are_over_seeds() {
    let sandbox = sandbox();
    sandbox.succeeds(&format!("{SWEEP} --seeds 3 --out out"));
    let summed_up = |file: &str, measure: &str, time_s: Option<&str>| {
        let is_wanted = |row: &Row| row["measure"] == measure && row.get("time_s").map(String::as_str) == time_s;
        let row = rows(&sandbox, file).into_iter().find(is_wanted).unwrap();
        ["runs", "mean", "ci95_low", "ci95_high"].map(|column| number(&row, column))
    };
    let each_run = rows(&sandbox, "out/measures.csv");
    for (file, column, time_s) in [("out/summary.csv", None, "4.5"), ("out/summary_over_time.csv", Some("2.0"), "2.0")]
    {
        let at_time = each_run.iter().filter(|row| row["time_s"] == time_s);
        let values = Vec::from_iter(at_time.take(3).map(|row| number(row, "nearest_neighbour_m")));
        let mean = values.iter().sum::<f64>() / 3.0;
        let half = 4.303 * (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 6.0).sqrt();
        let expected = [3.0, mean, (mean - half).max(0.0), mean + half];
        let found = summed_up(file, "nearest_neighbour_m", column);
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{found:?}");
        assert_eq!(summed_up(file, "log.turn", column), [3.0, -70.0, -70.0, -70.0]);
    }
}

#[test]
fn with_no_lamp_the_report_leads_with_the_swarm_and_names_stay_text() {
    let sandbox = sandbox();
    sandbox.succeeds(&format!("{SWEEP} --seeds 2 --out out"));
    let report = sandbox.read("out/report.html");
    let first_chart = report.split("<svg").nth(1).unwrap();
    assert_says(
        first_chart,
        &["aria-label=\"Largest cluster\"", "Time (s)", "turn = -70", "turn = -20", "fill-opacity"],
    );
    assert_says(&report, &["Robots in =&lt;b&gt;&quot;west&quot;", "Charge (%)", "aria-label=\"log.turn\"", ">-60<"]);
    for unwanted in ["<b>", "arrived", "Largest heap", "NaN"] {
        assert!(!report.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_lone_robots_report_has_only_the_floor_that_it_covered() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("sweep merwol --seeds 2 --seconds 2 --out lone");
    let report = sandbox.read("lone/report.html");
    let shown = Measures::TABLE.iter().filter(|measure| report.contains(measure.label));
    assert_eq!(Vec::from_iter(shown.map(|measure| measure.key)), ["coverage"]);
    assert!(report.find("Robots that arrived") < report.find("Floor covered") && !report.contains("<h2>Zones"));

    sandbox.succeeds("sweep pong --seeds 2 --balls 5 --out pong");
    assert!(
        !sandbox.read("pong/report.html").contains("swarm") && headings(&sandbox, "pong/runs.csv").ends_with("command")
    );
}

#[test]
fn stored_folders_give_their_tables_again_and_say_what_they_lack() {
    for name in ["sweep-0.2.0", "sweep-v1"] {
        let (sandbox, stored) = (Sandbox::new(), format!("tests/data/{name}"));
        let (_, said) = sandbox.succeeds(&format!("sweep --merge {} --out old", repository(&stored).display()));
        assert_eq!(sandbox.read("old/runs.csv"), read(&format!("{stored}/runs.csv")));
        for text in [said, sandbox.read("old/report.html")] {
            assert_says(&text, &["leave out 4 runs, from a release that did not record them"]);
        }
        assert!(
            rows(&sandbox, "old/measures.csv").is_empty() && !sandbox.read("old/summary.csv").contains("All robots")
        );
    }
}

#[test]
fn results_without_measures_are_not_averaged_with_those_that_have_them() {
    let (sandbox, sweep) = (Sandbox::new(), "sweep race --seconds 2");
    sandbox.succeeds(&format!("{sweep} --seeds 1 --out mixed"));
    let batch = fs::read_dir(sandbox.path("mixed/results")).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&batch).unwrap();
    let (heading, line) = text.split_once('\n').unwrap();
    let mut run: BTreeMap<String, Value> = serde_json::from_str(line).unwrap();
    run.retain(|key, _| !["quantities", "swarm", "pucks"].contains(&key.as_str()));
    let text = format!("{heading}\n{}\n", json!(run));
    fs::remove_file(batch).unwrap();
    let sandbox =
        sandbox.with(&format!("mixed/results/{:016x}.jsonl", xxhash_rust::xxh3::xxh3_64(text.as_bytes())), text);

    assert_says(&sandbox.succeeds(&format!("{sweep} --seeds 2 --out mixed")).1, &["Ran 1 ", "leave out 1 run,"]);
    let runs = rows(&sandbox, "mixed/runs.csv");
    let mean = rows(&sandbox, "mixed/summary.csv").into_iter().find(|row| row["measure"] == "dispersion_m2").unwrap();
    assert_eq!([&runs[0]["dispersion_m2"], &mean["runs"], &mean["mean"]], ["", "1", &runs[1]["dispersion_m2"]]);

    sandbox.succeeds(&format!("{sweep} --seeds 2 --out new"));
    sandbox.succeeds("sweep --merge mixed new --out both");
    assert_eq!(sandbox.read("both/report.html"), sandbox.read("new/report.html"));
}

#[test]
fn an_event_that_is_refused_is_said_on_stderr() {
    let scene = r#"(lamps: [(at: (1, 1))], swarms: [(brain: Merwol, count: 2)],
        events: [(at_s: 1, set: "swarms.0.lamp_clearance=50")])"#;
    let sandbox = Sandbox::new().with("a.ron", scene);
    let cause = "`swarms.0.lamp_clearance=50` did not happen at 1 s";
    assert_says(&sandbox.succeeds("run a.ron --seconds 2").1, &["warning: ", cause]);
    let (_, said) = sandbox.succeeds("sweep a.ron --seeds 3 --seconds 2 --out out");
    assert_says(&said, &["warning: In 3 runs, first with seed 1", cause]);
    assert_says(&sandbox.read("out/report.html"), &[cause]);
}
