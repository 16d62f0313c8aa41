//! A script's `sensors`, `params`, `lamp` and `log`.

use photovore_sim::{
    Playback, Registry, Run,
    files::Source,
    scene::{Colour, Scene},
};

use crate::support::{assert_it_repeats, assert_says, first, play, refusal};

fn scene(script: &str) -> String {
    format!(
        r#"(robots: [(brain: Script("a.rhai"), at: (1, 1), lamp: (candela: 4), params: {{"turn": -70, "gain": 0.5}},
            sensors: [(name: "eye", kind: Light), (name: "ahead", kind: Range)])], files: {{"a.rhai": {script:?}}})"#
    )
}

fn after_a_step(script: &str) -> Playback {
    let mut playback = play(&scene(script));
    playback.step();
    playback
}

fn logs(playback: &Playback) -> Vec<(&str, f64)> {
    assert_eq!(first(playback).brain().fault(), None);
    first(playback).logs().collect()
}

#[test]
fn a_script_reads_sensors_and_parameters_and_logs_numbers() {
    let script =
        r#"log.same = reading == sensors.eye; log.mm = sensors["ahead"]; log.turn = params.turn * params.gain;"#;
    let mut playback = after_a_step(script);
    assert_eq!(logs(&playback), [("mm", 960.0), ("same", 1.0), ("turn", -35.0)]);
    assert_eq!(Vec::from_iter(Registry::default().log_names(playback.simulation().scene())), ["mm", "same", "turn"]);

    playback.set("robots.0.params.turn", "20").unwrap();
    assert_it_repeats(&mut playback, 10);
    assert_eq!(logs(&playback)[2], ("turn", 10.0));
    assert_says(playback.set("robots.0.params.trun", "1").unwrap_err(), &["`trun`", "`turn`"]);
}

#[test]
fn a_new_parameter_keeps_the_memory() {
    let mut playback = after_a_step("log.step = step + 0 * params.turn;");
    playback.set("robots.0.params.turn", "1").unwrap();
    playback.seek(11);
    assert_eq!(logs(&playback), [("step", 1.0)]);
}

#[test]
fn a_script_dims_its_lamp_which_keeps_its_level() {
    let mut playback = after_a_step("if step < 3 { lamp -= 25; }");
    assert_eq!(first(&playback).lamp().unwrap().candela, 3.0);
    assert_it_repeats(&mut playback, 100);
    assert_eq!(first(&playback).lamp().unwrap().candela, 1.0);
}

#[test]
fn a_scripts_own_variables_and_functions_stay_its_own() {
    for script in [
        r#"let lamp = 0; let log = "text"; let sensors = 1; let params = []; left = 100;"#,
        "const lamp = 0; let log = #{x: 1}; log.y = 2; left = 100;",
        "fn dim(lamp) { lamp = 0; lamp } for log in 0..2 { left = 100 + dim(log); }",
        "left = 50 * log(100);",
    ] {
        let playback = after_a_step(script);
        assert_eq!((logs(&playback), first(&playback).lamp().unwrap().candela), (vec![], 4.0), "{script}");
        assert!(first(&playback).wheel_speeds_m_s()[0] > 0.09, "{script}");
    }
    let playback = after_a_step("lamp = 50; log.a = 1; let lamp = 0; let log = #{}; log.b = 2;");
    assert_eq!((logs(&playback), first(&playback).lamp().unwrap().candela), (vec![("a", 1.0)], 2.0));
}

#[test]
fn a_name_that_the_robot_lacks_is_refused_at_load_with_its_line() {
    let too_many = String::from_iter((0..17).map(|number| format!("log.n{number} = 1; ")));
    for (line, expected) in [
        ("left = sensors.eey;", &["robots[0]", "no sensor `eey`", "`eye`"][..]),
        ("if false { left = params.trun; }", &["no parameter `trun`", "`turn`"]),
        (&too_many, &["limit of 16"]),
        (r#"log["=1+1"] = 1;"#, &["starts with a letter"]),
    ] {
        assert_says(refusal(&scene(&format!("right = 0;\n{line}"))), &[&["a.rhai:2:"], expected].concat());
    }
}

#[test]
fn a_robot_that_loses_a_parameter_stops_and_starts_again_when_it_has_it_back() {
    let mut playback = after_a_step("left = params.turn;");
    playback.set("robots.0.params", "{}").unwrap();
    playback.seek(11);
    assert_says(first(&playback).brain().fault().unwrap(), &["line 1", "no parameter `turn`"]);
    playback.set("robots.0.params", r#"{"turn": 100}"#).unwrap();
    playback.seek(21);
    assert!(first(&playback).wheel_speeds_m_s()[0] > 0.09);
}

#[test]
fn what_is_no_number_stops_the_script_and_says_so() {
    for (script, expected) in [
        (r#"lamp = "on";"#, "`lamp` must be a number from 0 to 100"),
        ("log.a = [1];", "`log.a` must be a number"),
        ("log.a = 1.0 / 0.0;", "`log.a` must be a number"),
        ("log = 3;", "write out its name"),
        (r#"let name = "a"; log[name] = 3;"#, "write out its name"),
        ("sensors.eye = 3;", "constant"),
    ] {
        assert_says(first(&after_a_step(script)).brain().fault().unwrap(), &[expected]);
    }
}

#[test]
fn bad_parameters_and_colours_are_refused_by_name_and_line() {
    for (field, expected) in [
        (r#"params: {"a": 1, "a": 2}"#, "already a parameter named `a`"),
        (r#"params: {"a": inf}"#, "params.a"),
        (r#"params: {"a b": 1}"#, "params.a b"),
        (r#"params: {"a": "fast"}"#, "number"),
        ("params: (a: 1)", "within braces"),
        (r#"colour: "rde""#, "red, orange"),
        (r##"colour: "#f0""##, "six digits"),
    ] {
        assert_says(refusal(&format!("(swarms: [(brain: Merwol,\n\n{field},\n)])")), &["trial.ron:3:", expected]);
    }
}

#[test]
fn saving_keeps_the_layout_of_parameters_and_a_colours_name() {
    let text = "(swarms: [(brain: Merwol, colour: \"Red\", params: {\n    \"z\": 1, // first\n    \"a\": 2,\n})])";
    let mut playback = play(text);
    assert_eq!(playback.simulation().scene().swarms[0].colour, Some(Colour([0xe5, 0x48, 0x4d])));
    playback.set("swarms.0.params.a", "2.5").unwrap();
    let saved = playback.simulation().scene().to_ron_like(text);
    assert_eq!(saved, text.replace("2,", "2.5,"));
    assert_eq!(Scene::from_ron(&saved).unwrap(), **playback.simulation().scene());
}

#[test]
fn a_script_that_stopped_on_one_of_these_names_in_an_old_run_still_stops() {
    let run = r#"(version: 1, simulation: 2, ticks: 50, inputs: [], checkpoints: [], scene: (
        robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {"a.rhai": "left = 100; // é\nif step == 2 { lamp = 0; }"}))"#;
    let mut playback =
        Playback::replay(Run::parse(&Source::new("old.run", run)).unwrap(), &Registry::default()).unwrap();
    playback.seek(20);
    assert_eq!(first(&playback).brain().fault(), None);
    playback.step();
    assert_eq!(first(&playback).brain().fault().unwrap().line, Some(2));
}
