//! Users' own brains, and what they may not do.

use photovore_sim::{
    Input, Simulation,
    brains::Detail,
    scene::{Edit, Scene},
};

use crate::support::{Sandbox, after, assert_says, built_in, first, scene};

/// A MERWOL comes last.
fn scripted(script: &str, count: u32) -> Scene {
    scene(&format!(
        r#"(arena: (size: (8, 8)), lamps: [(at: (4, 4))], files: {{"a.rhai": {script:?}}},
            swarms: [(brain: Script("a.rhai"), count: {count}), (brain: Merwol, count: 1)])"#
    ))
}

pub fn memory_after_a_step(script: &str) -> String {
    let world = after(scripted(script, 1), 0.02);
    assert_eq!(first(&world).brain().fault(), None);
    let [Detail::Listing { title: "Memory", text }] = &first(&world).details()[..] else { panic!("it has no memory") };
    text.clone()
}

#[test]
fn the_template_drives_exactly_as_merwol_does() {
    let poses = |changes: &[&str]| {
        let world = after(built_in("own-brain", 1, changes), 40.0);
        world.robots().map(|robot| robot.pose()).collect::<Vec<_>>()
    };
    assert_eq!(poses(&[]), poses(&["swarms.0.brain=Merwol"]));
}

#[test]
fn the_template_fits_the_smallest_budget() {
    let mut scene = built_in("own-brain", 1, &["arena.size=(60,60)", "swarms.0.region=None", "swarms.0.count=2500"]);
    scene.swarms[0].program.frames = 1;
    assert!(after(scene, 0.04).robots().all(|robot| robot.brain().fault().is_none()));
}

#[test]
fn the_documented_functions_work() {
    let script = r#"
        fn twice(x) { 2 * x }
        let a = [3]; a.pad(3, 0); a.push(twice(4)); a.push([1.5]);
        let m = #{x: 1, y: 2}; m.remove("y");
        let sum = 0; for x in [1, 2] { sum += x } for i in 0..3 { sum += i }
        print("ignored");
        memory = [a.shift(), a.pop(), a.len(), a.len, "x" in m, m.len(), sum, `${sum}` + 1, max(1, abs(-2)),
                  pow(2.0, 3.0), sqrt(9.0).to_int(), floor(cos(0.0) + 1.to_float()), switch sum { 6 => "six", _ => "" }];"#;
    assert_eq!(memory_after_a_step(script), r#"[3, [1.5], 3, 3, true, 1, 6, "61", 2, 8.0, 3, 2.0, "six"]"#);
}

#[test]
fn a_hostile_script_stops_its_own_robots_and_says_why() {
    let hostile = [
        ("loop {}", "endless"),
        ("loop { try { loop {} } catch {} }", "endless"),
        ("let a = []; a.pad(200, 0); for i in 0..2000 { let b = a; }", "operations"),
        ("fn f() { f() } f()", "overflow"),
        ("sleep(60)", "cannot sleep"),
        ("sleep(60.0)", "cannot sleep"),
        ("let s = \"x\"; loop { s += s }", "grew past the limit"),
        ("let a = [0]; loop { a = [a, a] }", "line 1"),
        ("let a = []; a.pad(2000000000, 0)", "grew past the limit"),
        ("blob(2000000000)", "not found"),
        ("memory = 0..5", "can hold"),
        ("import \"secrets\" as s;", "import"),
        ("eval(\"1\")", "eval"),
        ("timestamp()", "not found"),
        ("left = \"fast\"", "must be a number"),
        ("left = 0.0 / 0.0", "must be a number"),
    ];
    let entries: String = (0..250).map(|key| format!("k{key}: 1,")).collect();
    let wide_literals = format!("for i in 0..5000 {{ let map = #{{{entries}}}; }}");
    let hostile = hostile.into_iter().chain([(wide_literals.as_str(), "operations")]);
    for ((script, cause), count) in hostile.flat_map(|case| [(case, 1), (case, 1000)]) {
        let world = after(scripted(script, count), 0.04);
        let faults: Vec<String> = world.robots().filter_map(|robot| Some(robot.brain().fault()?.to_string())).collect();
        assert_eq!(faults.len(), count as usize, "{script}");
        assert_says(&faults[0], &[cause]);
    }
}

#[test]
fn memory_that_grows_for_ever_is_stopped() {
    let script = r#"let key = "x"; for i in 0..7 { key += key } memory[key + step] = step;"#;
    assert_says(
        &first(&after(scripted(script, 1), 60.0)).brain().fault().unwrap().to_string(),
        &["this robot's share"],
    );
}

#[test]
fn an_error_gives_its_line_and_stops_only_that_robot_until_the_script_is_mended() {
    let travel_m = |world: &mut Simulation| {
        let before: Vec<_> = world.robots().map(|robot| robot.pose().at).collect();
        world.run_for(1.0);
        world.robots().zip(before).map(|(robot, at)| robot.pose().at.distance(at)).collect::<Vec<_>>()
    };
    let mut world = after(scripted("left = 100; right = 100;\nif step == 3 {\n  left = 1 / 0;\n}", 1), 1.0);
    assert_says(&first(&world).brain().fault().unwrap().to_string(), &["line 3", "zero"]);
    assert!(matches!(travel_m(&mut world)[..], [stopped, other] if stopped < 1e-4 && other > 0.02));

    let mended = Edit::File { name: "a.rhai".into(), text: Some("left = 100;".into()) };
    world.apply(&Input::Edits(vec![mended])).unwrap();
    assert!(travel_m(&mut world)[0] > 0.02 && first(&world).brain().fault().is_none());
}

#[test]
fn run_reports_a_stopped_script() {
    let sandbox = Sandbox::new().with("a.rhai", "\nloop {}").with("a.ron", r#"(swarms: [(brain: Script("a.rhai"))])"#);
    assert_says(&sandbox.succeeds("run a.ron --seconds 1").1, &["warning", "and 9 more", "line 2"]);
    assert!(sandbox.json("run a.ron --seconds 1")["robots"][0]["fault"].is_string());
}
