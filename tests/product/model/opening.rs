use super::*;
use crate::support::first;

#[test]
fn the_window_refuses_what_check_refuses_in_the_same_words() {
    for scene in [
        "(lamps: [(at: (1, 1), candella: 3)])",
        r#"(files: {"a.rhai": "1", "a.rhai": "2"})"#,
        "(swarms: [(brain: Merwol, count: 9000)])",
        "(arena: (size: (0.2, 0.2)), robots: [(brain: Merwol, at: (0.1, 0.1), hardware: (length: 1))])",
        r#"(robots: [(brain: Script("missing.rhai"), at: (1, 1))])"#,
        r#"(learners: [(name: "a", xml: "built-in/learners/bumper.xml")], pong: (learner: "a"))"#,
    ] {
        let folder = Sandbox::new().with("a.ron", scene);
        let path = folder.path("a.ron");
        let refusal = Opening::open(&path, &[], &Registry::default()).err().unwrap();
        assert_says(&folder.fails(&format!("check {}", path.display())), &[&refusal.to_string()]);
    }
}

#[test]
fn a_script_with_a_mistake_opens_to_be_mended_and_stops_its_robots() {
    let scene = r#"(swarms: [(brain: Script("a.rhai"), count: 1)], files: {"a.rhai": "right = 1;\nleft = (100;"})"#;
    let folder = Sandbox::new().with("a.ron", scene);
    let mut model = open(&folder, "a.ron");
    seek(&mut model, 0.02);
    let fault = first(model.simulation()).brain().fault().unwrap().clone();
    assert_says(&folder.fails("check a.ron"), &[&format!("a.rhai:{}:", fault.line.unwrap()), &fault.cause]);
}
