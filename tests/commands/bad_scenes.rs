//! A bad scene gets a message with the place and the cause.

use photovore_sim::{
    Playback,
    scene::{Named, Point},
};

use crate::support::{Sandbox, add_robot, assert_says, built_in, utf16};

/// `§` marks the place that the message must give.
#[track_caller]
fn refused(marked: &str, causes: &[&str]) {
    let before = &marked[..marked.find('§').unwrap()];
    let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let message = Sandbox::new().with("bad.ron", marked.replace('§', "")).fails("run bad.ron");
    assert_says(&message, &[&format!("bad.ron:{line}:{column}: ")]);
    assert_says(&message, causes);
}

#[test]
fn typos() {
    refused("(\n  name: \"Café\", lamps: [(at: (1, 1), §candella: 5)],\n)", &["did you mean `candela`?"]);
    refused("(\n  §robot: [],\n)", &["did you mean `robots`?"]);
    refused("(robots: [(brain: §Merwul, at: (1, 1))])", &["unknown name `Merwul`", "did you mean"]);
    refused("(robots: [(brain: §Bumper(\"rom\"), at: (1, 1))])", &["none named `rom`"]);
    refused("(robots: [(brain: §Script(\"gone.rhai\"), at: (1, 1))])", &["gone.rhai: cannot be read"]);
    refused("(robots: [(brain: §Script(\"bad.ron\"), at: (1, 1))])", &["must be the name of a .rhai file"]);
}

#[test]
fn slips_of_the_hand() {
    for (text, cause) in [
        ("(lamps: [(at: (1, 1), height: 0,15)])", "with a point and no commas"),
        ("(lamps: [(at: (1, 1), height: 15cm)])", "no unit"),
        ("(swarms: [(brain: Merwol, count: 5.0)])", "a whole number"),
        ("(swarms: [(brain: Merwol, count: -5)])", "range"),
        ("(swarms: [(brain: \"Merwol\")])", "no quotes"),
        ("(seed: 1,\u{a0}name: \"a\")", "U+00A0"),
        ("(\n# mine\nseed: 1)", "starts with `//`"),
        ("seed: 1", "`(` to open the scene"),
        ("(version: 1, simulation: 1)", "must end in .run"),
    ] {
        assert_says(&Sandbox::new().with("bad.ron", text).fails("check bad.ron"), &["bad.ron:", cause]);
    }
}

#[test]
fn a_robot_that_starts_inside_a_wall_stays_in_the_arena() {
    let wedged =
        "(walls: [(from: (0.1, 0.5), to: (0.1, 1.5), thickness: 0.4)], robots: [(brain: Merwol, at: (0.05, 1.0))])";
    let x = Sandbox::new().with("a.ron", wedged).json("run a.ron --seconds 10")["robots"][0]["x"].as_f64().unwrap();
    assert!(x > 0.3, "{x}");
}

#[test]
fn numbers_out_of_range() {
    refused("(lamps: [\n  (at: (1, 1)),\n  (at: (1, 1), candela: §NaN),\n])", &["lamps[1].candela", "not NaN"]);
    refused("// (a)\nScene(lamps: /* [ */ [(at: (1, 1), height: §-1)] // ]\n) // )", &["lamps[0].height"]);
    refused("(lamps: [(at: §(inf, 1))])", &["lamps[0].at", "finite"]);
    refused("(arena: (size: §(-2, 2)))", &["arena.size", "from 0.2 to 200 m, not -2"]);
    refused(
        "(robots: [(brain: Merwol, at: (1, 1), hardware: (left_servo: (rpm: §-1)))])",
        &["robots[0].hardware.left_servo.rpm"],
    );
}

#[test]
fn things_that_do_not_fit() {
    refused("(robots: [(brain: Merwol, at: §(2.5, 1))])", &["robots[0].at", "outside the arena"]);
    refused("(swarms: [(brain: Merwol, count: §500)])", &["swarms[0].count", "room for 324 of its 500"]);
}

#[test]
fn a_newer_version_is_named_whatever_else_it_holds() {
    refused("(version: §2, lasers: [])", &["version 2", "update Photovore"]);
    refused("(lasers: [], version: §2)", &["version 2", "update Photovore"]);
}

#[test]
fn limits() {
    refused("(swarms: [(brain: Merwol, count: 60000), (brain: Merwol, count: §60000)])", &["limit of 100000 robots"]);
    let (lamps, walls) = ("(at:(1,1)),".repeat(60_000), "(from:(1,1),to:(1,1)),".repeat(60_000));
    refused(&format!("(lamps: [{lamps}],\nwalls: §[{walls}])"), &["limit of 100000 lamps and walls"]);
    let robot = "(brain: Merwol, at: (1, 1)),\n";
    refused(&format!("(robots: [{}(brain: Merwol, at: §(1, 1))])", robot.repeat(32)), &["on top of each other"]);
    let script = "//".repeat(70_000);
    refused(
        &format!("(swarms: [(brain: §Script(\"a.rhai\"))], files: {{\"a.rhai\": \"{script}\"}})"),
        &["limit of 128 kB of scripts"],
    );
    for (text, cause) in [
        (" ".repeat(33 << 20), "limit of 32 MB"),
        (format!("(lamps: [{lamps}{lamps}])"), "limit of 100000 entries"),
        (format!("(lamps: {})", "[".repeat(100_000)), "bad.ron:1:"),
        (format!("(x: {})", "(".repeat(100_000)), "bad.ron:1:"),
    ] {
        assert_says(&Sandbox::new().with("bad.ron", text).fails("check bad.ron"), &[cause]);
    }
}

#[test]
fn what_is_not_a_scene() {
    let sandbox = Sandbox::new().with("empty.ron", "").with("latin.ron", b"(name: \"Caf\xe9\")");
    assert_says(&sandbox.fails("run empty.ron"), &["empty.ron:1:1"]);
    assert_says(&sandbox.fails("run latin.ron"), &["latin.ron:1:12", "UTF-8"]);
    assert_says(&sandbox.fails("run mase"), &["did you mean `maze`?"]);
}

#[test]
fn a_scene_saved_on_windows_is_not_bad() {
    let text = built_in("race", 1, &[]).to_ron().replace('\n', "\r\n");
    let sandbox = Sandbox::new().with("bom.ron", format!("\u{feff}{text}")).with("wide.ron", utf16(&text));
    let [built_in, bom, wide] = ["race", "bom.ron", "wide.ron"]
        .map(|name| sandbox.json(&format!("run {name} --seconds 1"))["state_hash"].clone());
    assert_eq!((&bom, &wide), (&built_in, &built_in));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut playback = Playback::new(built_in("race", 1, &[])).unwrap();
    playback.seek(20);
    let before = (playback.simulation().state_hash(), playback.to_run());
    let problem = playback.send(add_robot(Named::new("Merwol"), Point(-1.0, 0.5))).unwrap_err();
    assert_says(&problem.to_string(), &["robots[0].at", "outside the arena"]);
    assert_eq!((playback.simulation().state_hash(), playback.to_run()), before);
}
