//! `photovore run`: its options and its output.

use serde_json::json;

use crate::support::{Sandbox, assert_says};

const ONE_ROBOT: &str = r#"(lamps: [(at: (1.54, 1))], robots: [(name: "Ada", brain: Merwol, at: (1, 1))])"#;

#[test]
fn json_at_zero_seconds_is_the_starting_state() {
    let mut result = Sandbox::new().with("a.ron", ONE_ROBOT).json("run a.ron --seconds 0 --seed 7");
    assert!((result["robots"][0]["lux"].take().as_f64().unwrap() - 377.77).abs() < 0.01);
    assert!(result["wall_seconds"].take().is_f64() && result["state_hash"].take().is_string());
    let measures = json!({"largest_cluster": 1.0, "dispersion_m2": 0.0, "alignment": 1.0, "nearest_neighbour_m": null,
        "coverage": 0.0025, "largest_heap": null, "zones": {}});
    assert_eq!(result.as_object_mut().unwrap().remove("measures"), Some(measures));
    let robot = json!({"name": "Ada", "brain": "Merwol", "x": 1.0, "y": 1.0, "heading_deg": 0.0, "lux": null, "arrived_s": null});
    assert_eq!(result, json!({"seed": 7, "seconds": 0.0, "wall_seconds": null, "state_hash": null, "robots": [robot]}));
}

#[test]
fn set_equals_writing_the_value_in_the_file() {
    let written = r#"(arena: (ambient_lux: 50), lamps: [(at: (1.54, 0.8), blink: (on_s: 1))],
        robots: [(name: "Bo", brain: Merwil, at: (1, 1), hardware: (left_servo: (rpm: 60)))])"#;
    let sandbox = Sandbox::new().with("a.ron", ONE_ROBOT).with("b.ron", written);
    let set = sandbox.json(
        "run a.ron --seconds 5 --set arena.ambient_lux=50 --set lamps.0.at.1=0.8 --set lamps[0].blink.on_s=1
         --set robots.*.name=Bo --set robots.0.brain=Merwil --set robots[*].hardware.left_servo.rpm=60",
    );
    let expected = sandbox.json("run b.ron --seconds 5");
    assert_eq!((&set["state_hash"], &set["robots"]), (&expected["state_hash"], &expected["robots"]));
}

#[test]
fn bad_options_are_explained_and_leave_no_file() {
    let sandbox = Sandbox::new().with("a.ron", ONE_ROBOT);
    for (options, cause) in [
        ("--set lamps.0.candel=5", "did you mean `candela`?"),
        ("--set lamps.3.candela=5", "no entry 3"),
        ("--set lamps.0.candela=bright", "expected a number"),
        ("--set lamps.0.candela=-5", "must be from 0"),
        ("--set seed", "PATH=VALUE"),
        ("--seconds -1", "from 0"),
        ("--seconds NaN", "from 0"),
        ("--balls 5", "for Pong"),
        ("--state a.json", "with a learner"),
        ("--save-run a.ron", "must end in .run"),
        ("--save-run a.run --csv gone/a.csv", "cannot be written"),
    ] {
        assert_says(&sandbox.fails(&format!("run a.ron {options}")), &[cause]);
    }
    assert_eq!((sandbox.file_count(), sandbox.read("a.ron").as_str()), (1, ONE_ROBOT));
}

#[test]
fn csv_has_a_row_for_each_robot_and_time_and_names_stay_text() {
    let scene =
        r#"(robots: [(name: "=1+1", brain: Merwol, at: (1, 1)), (name: "Zoë, \"Z\"", brain: Random, at: (0.5, 1))])"#;
    let sandbox = Sandbox::new().with("a.ron", scene);
    let result = sandbox.json("run a.ron --seconds 2.5 --csv a.csv");
    let mut table = csv::Reader::from_path(sandbox.path("a.csv")).unwrap();
    assert_eq!(
        table.headers().unwrap(),
        vec!["time_s", "robot", "name", "brain", "x_m", "y_m", "heading_deg", "lux", "arrived_s"]
    );
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(rows.iter().step_by(2).map(|row| &row[0]).collect::<Vec<_>>(), ["0.0", "1.0", "2.0", "2.5"]);
    assert_eq!((&rows[0][2], &rows[1][2], &rows[1][8]), ("'=1+1", "Zoë, \"Z\"", ""));
    assert_eq!(rows[7][4].parse::<f64>().ok(), result["robots"][1]["x"].as_f64());
}

#[test]
fn pong_stops_at_the_ball_asked_for_with_a_row_for_each() {
    let sandbox = Sandbox::new();
    let pong = &sandbox.json("run pong --balls 200 --csv a.csv")["pong"];
    let table = sandbox.read("a.csv");
    assert_eq!((&pong["balls"], table.lines().count()), (&json!(200), 201));
    assert!(table.ends_with(&format!(",200,{},{},{}\n", pong["returns"], pong["games_won"], pong["games_lost"])));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_flat_over_a_million_ticks() {
    use std::{io::Read, process::Stdio};

    // The long name overfills the pipe, which keeps the finished process there to be measured.
    let scene = format!(
        r#"(arena: (size: (0.6, 0.6)), lamps: [(at: (0.3, 0.3))], pucks: [(at: (0.4, 0.4))],
            swarms: [(brain: Merwol, count: 6)],
            robots: [(name: "{}", brain: Merwil, at: (0.1, 0.1)), (brain: Merwol, at: (0.5, 0.1))])"#,
        "x".repeat(300_000)
    );
    let sandbox = Sandbox::new().with("a.ron", scene);
    let [short_kb, long_kb] = [1000, 20_000].map(|seconds| {
        let mut command = sandbox.command(&format!("run a.ron --json --seconds {seconds}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        // The heap. Resident size also counts pages of the program itself, which vary by megabytes between runs.
        let heap = status.lines().find_map(|line| line.strip_prefix("VmData:")).unwrap();
        heap.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    });
    println!("heap: {short_kb} kB after 50,000 ticks, {long_kb} kB after 1,000,000");
    assert!(long_kb < short_kb + 1000);
}

#[test]
fn rows_come_at_the_ticks_nearest_each_multiple_of_every() {
    let sandbox = Sandbox::new().with("a.ron", ONE_ROBOT);
    for (options, times) in [
        ("--seconds 1 --every 0.25", "0.0 0.26 0.5 0.76 1.0"),
        ("--seconds 0.2 --every 0.033", "0.0 0.04 0.06 0.1 0.14 0.16 0.2"),
        ("--seconds 0.06 --every 0", "0.0 0.02 0.04 0.06"),
    ] {
        let (rows, _) = sandbox.succeeds(&format!("run a.ron {options} --csv -"));
        let found: Vec<&str> = rows.lines().skip(1).filter_map(|row| row.split(',').next()).collect();
        assert_eq!(found.join(" "), times);
    }
}

#[test]
fn state_is_that_of_the_learner_that_plays() {
    let learner = |name: &str, xml: &str| format!("(name: \"{name}\", xml: \"built-in/learners/{xml}.xml\")");
    for (xml, user) in [("pong", "pong: (learner: \"b\")"), ("bumper", "swarms: [(brain: Bumper(\"b\"), count: 3)]")] {
        let (idle, busy) = (learner("a", xml), learner("b", xml));
        let sandbox = Sandbox::new()
            .with("two.ron", format!("(learners: [{idle}, {busy}], {user})"))
            .with("one.ron", format!("(learners: [{busy}], {user})"))
            .with("none.ron", format!("(learners: [{idle}])"));
        let updates = |scene: &str| {
            sandbox.succeeds(&format!("run {scene}.ron --state {scene}.json"));
            let state: serde_json::Value = serde_json::from_str(&sandbox.read(&format!("{scene}.json"))).unwrap();
            state["learned"]["updates"].as_u64().unwrap()
        };
        let once = updates("two");
        assert!(once > 0 && once == updates("one") && updates("two") > once);
        assert_says(&sandbox.fails("run none.ron --state none.json"), &["a learner in use"]);
    }
}
