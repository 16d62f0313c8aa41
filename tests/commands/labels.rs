//! `--set` and `--vary` mean the same, and a sweep's row is labelled with what ran.

use std::collections::BTreeMap;

use photovore_files::Source;
use photovore_sim::{
    Registry,
    scene::{Folder, Generator, Scene},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::support::{Sandbox, assert_says, scene};

fn after_set(text: &str, changes: &[&str]) -> Result<Scene, String> {
    let changes: Vec<_> = changes.iter().map(|change| change.parse().unwrap()).collect();
    let loaded = Registry::default().load(&Source::new("a.ron", text), &Folder::None, &changes);
    loaded.map(|loaded| loaded.scene).map_err(|error| error.cause)
}

#[test]
fn a_path_leads_through_values_whatever_the_text_spells_out() {
    let robot = |fields: &str| format!("(robots: [(brain: Merwol, at: (1, 1), {fields})])");
    let both_servos = "hardware: (left_servo: (rpm: 30), right_servo: (rpm: 30))";
    for (before, change, after) in [
        ("", "hardware.*.rpm=30", both_servos),
        ("hardware: (round: false, right_servo: (rpm: 70))", "hardware.*.rpm=30", both_servos),
        ("", "program.valences.1=5", "program: (valences: (1, 5, 1, -1))"),
        ("program: None", "program.valences.*=5", "program: (valences: (5, 5, 5, 5))"),
        ("lamp: None", "lamp.candela=5", "lamp: (candela: 5)"),
        ("lamp: Some (/* ( */ CarriedLamp(height: 1))", "lamp.candela=5", "lamp: (height: 1, candela: 5)"),
        ("lamp: ()", "*.candela=5", "lamp: (candela: 5)"),
        ("", "*.dead_band=5", "program: (dead_band: 5)"),
        ("", "name=a, heading_deg: 5", "name: \"a, heading_deg: 5\""),
    ] {
        assert_eq!(after_set(&robot(before), &[&format!("robots.0.{change}")]), Ok(scene(&robot(after))), "{change}");
    }
    assert_eq!(after_set("()", &["arena.size.0=4"]), Ok(scene("(arena: (size: (4, 2)))")));
    for (change, cause) in [
        ("robots.0.*.candela=5", "none of the fields"),
        ("robots.0.heading_deg=5, name: \"a\"", "expected one value"),
        ("lamps.0.candela=5", "no entry 0"),
    ] {
        assert_says(&after_set(&robot(""), &[change]).unwrap_err(), &[cause]);
    }
}

/// Sweeps `a.ron`, and compares each row with `run --set`. Gives the rows' hashes, or the refusal.
fn sweep_and_compare(sandbox: &Sandbox, factors: &[String]) -> Result<Vec<String>, String> {
    let varied = factors.iter().flat_map(|factor| ["--vary", factor]);
    let output =
        sandbox.command("sweep a.ron --first-seed 3 --seeds 1 --seconds 0.5 --out out").args(varied).output().unwrap();
    if !output.status.success() {
        assert!(output.status.code() == Some(1) && !sandbox.path("out").exists(), "{factors:?}: {output:?}");
        return Err(String::from_utf8(output.stderr).unwrap());
    }
    let mut table = csv::Reader::from_path(sandbox.path("out/runs.csv")).unwrap();
    let paths: Vec<String> = table.headers().unwrap().iter().take(factors.len()).map(String::from).collect();
    let compare = |row: BTreeMap<String, String>| {
        let labels = paths.iter().flat_map(|path| ["--set".into(), format!("{path}={}", row[path])]);
        let mut run = sandbox.command(&format!("run a.ron --seconds 0.5 --json --seed {}", row["seed"]));
        let alone: serde_json::Value = serde_json::from_slice(&run.args(labels).output().unwrap().stdout).unwrap();
        assert_eq!(alone["state_hash"], row["state_hash"], "{run:?} on {}", sandbox.read("a.ron"));
        row["state_hash"].clone()
    };
    Ok(table.deserialize().map(Result::unwrap).map(compare).collect())
}

const ONE: &str = "(arena: (size: (2, 2)), lamps: [(at: (1, 1))],
    robots: [(brain: Merwol, at: (0.3, 0.3), hardware: (left_servo: (rpm: 75), right_servo: (rpm: 70)))])";

fn sweep_one(factors: &[&str]) -> Result<Vec<String>, String> {
    sweep_and_compare(&Sandbox::new().with("a.ron", ONE), &factors.iter().map(|&it| it.into()).collect::<Vec<_>>())
}

#[test]
fn values_that_equal_their_defaults_can_be_varied() {
    assert_eq!(sweep_one(&["robots.0.hardware.*.rpm=30,150", "arena.size.0=2,4"]).unwrap().len(), 4);
}

#[test]
fn a_factor_that_would_undo_another_is_refused() {
    for factors in [
        ["lamps.0.candela=1,100", "lamps.*.candela=5,50"],
        ["lamps[0].candela=1,100", "lamps.00.candela=5"],
        ["arena.size.0=2,4", "arena.size=(3,3)"],
        ["arena.size=(3,3),(4,4)", "arena.size.0=2"],
        ["lamps.0.blink=(),None", "lamps.0.blink.on_s=2"],
        ["name=a", "[seed]=1,2"],
    ] {
        assert_says(&sweep_one(&factors).unwrap_err(), &["would never run"]);
    }
    // The second only adds to what the first says.
    assert_eq!(sweep_one(&["lamps=[(at:(1,1))],[(at:(1,1)),(at:(0,1))]", "lamps.*.candela=5,50"]).unwrap().len(), 4);
}

/// Each list holds ways to write one part of a scene: left out, at its default, or not.
const PARTS: [&[&str]; 4] = [
    &["", "arena: (),", "arena: (size: (2, 2)),", "arena: Arena(size: (3.0, 2.0), /* dim */ ambient_lux: 10),"],
    &[
        "lamps: [(at: (1, 1))],",
        "lamps: [(at: (1, 1), candela: 100, blink: None), (at: (0.5, 1.5), scatter: 0.2, blink: Some((on_s: 0.1)))],",
    ],
    &[
        "robots: [(brain: Merwol, at: (0.3, 0.3))],",
        "robots: [(brain: Merwil, at: (0.3, 0.3), hardware: (left_servo: (rpm: 75), right_servo: (rpm: 70)), lamp: ())],",
        "robots: [(brain: Script(\"a.rhai\"), at: (0.3, 0.3), program: (valences: (1, -1, 1, -1))), // two\n\
         (brain: Random, at: (1.5, 0.3), hardware: (sensor: (gamma: 0.7)))],",
    ],
    &["", "swarms: [(brain: Merwil, count: 2, program: (dead_band: 2, frames: 5))],"],
];

const FACTORS: [&str; 22] = [
    "arena.size.0=2,4",
    "arena.size.*=2.5,3",
    "arena.size=(2,2),(3,2)",
    "arena=(),(ambient_lux:500)",
    "arena.ambient_lux=10,300",
    "lamps.0.candela=1,100",
    "lamps[*].candela=5,50",
    "lamps.*.*.on_s=0.04,10",
    "lamps.1.blink.off_s=0.1,10",
    "lamps.0.blink=None,(on_s:0.04)",
    "*.0.at.0=0.6,1.2",
    "robots.0.hardware.*.rpm=30,150",
    "robots.*.hardware.left_servo.rpm=75,20",
    "robots.0.hardware=(),(right_servo:(rpm:10))",
    "robots.*.*.candela=2,500",
    "robots.0.lamp.height=0.07,0.2",
    "robots.*.program.valences.0=1,-50",
    "robots.0.brain=Merwol,Script(\"b.rhai\")",
    "robots.0.brain.0=a.rhai,b.rhai",
    "swarms.*.program.frames=10,3",
    "swarms.0.count=1,3",
    "files={},{\"a.rhai\":\"left = -20;\"}",
];

#[test]
fn each_row_has_the_hash_of_run_with_its_labels_or_the_sweep_is_refused_at_once() {
    let (mut dice, mut swept, mut overlapping) = (Generator::seed_from_u64(1), 0, 0);
    for _ in 0..100 {
        let text = format!("({})", PARTS.map(|forms| *forms.choose(&mut dice).unwrap()).concat());
        let sandbox = Sandbox::new().with("a.ron", text).with("a.rhai", "left = 40;").with("b.rhai", "right = 90;");
        let count = dice.random_range(1..=3);
        let factors: Vec<String> = FACTORS.sample(&mut dice, count).map(|&factor| factor.into()).collect();
        match sweep_and_compare(&sandbox, &factors) {
            Ok(rows) => {
                assert_eq!(rows.len(), 1 << count, "{factors:?}");
                swept += 1;
            }
            Err(refusal) => overlapping += usize::from(refusal.contains("would never run")),
        }
    }
    println!("of 100 sweeps, {swept} ran and {overlapping} were refused for factors that overlap");
    assert!(swept > 0 && overlapping > 0);
}
