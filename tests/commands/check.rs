//! `photovore check`.

use crate::support::{Sandbox, assert_says, read, utf16};

#[test]
fn what_ships_passes_without_a_warning() {
    let scenes: Vec<&str> = photovore_sim::scene::built_in::SCENES.iter().map(|scene| scene.name).collect();
    let (out, warnings) = Sandbox::new().succeeds(&format!("check {}", scenes.join(" ")));
    assert_eq!((out.matches(": ok").count(), warnings.as_str()), (scenes.len(), ""));
}

#[test]
fn the_published_xml_passes_with_a_warning_in_utf8_and_utf16() {
    let xml = read("crates/vsla/tests/data/bumper-as-published.xml");
    let sandbox = Sandbox::new().with("a.xml", &xml).with("b.xml", utf16(&xml));
    let [plain, wide] = ["check a.xml", "check b.xml"].map(|line| sandbox.succeeds(line).1);
    assert_says(&plain, &["warning: a.xml:", "fills this window"]);
    assert_eq!(plain.replace("a.xml", "b.xml"), wide);
}

#[test]
fn xml_in_any_unicode_form_gives_one_run_and_other_bytes_are_refused() {
    let xml = format!("\u{feff}{}<!-- Türen -->", read("scenes/learners/pong.xml"));
    let wide = |order: fn(u16) -> [u8; 2]| xml.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let hash = |sandbox: Sandbox, set: &str| sandbox.json(&format!("run pong --balls 20{set}"))["state_hash"].clone();
    for bytes in [xml.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(hash(Sandbox::new().with("a.xml", bytes), " --set learners.0.xml=a.xml"), hash(Sandbox::new(), ""));
    }
    for bytes in [&b"<a b='T\xfcr'/>"[..], &wide(u16::to_le_bytes)[2..]] {
        assert_says(&Sandbox::new().with("a.xml", bytes).fails("check a.xml"), &["UTF-8"]);
    }
}

#[test]
fn xml_with_no_motivator_gets_a_warning() {
    let xml = read("scenes/learners/pong.xml").replace("IsMotivator=\"true\"", "IsMotivator=\"False\"");
    assert_says(&Sandbox::new().with("a.xml", xml).succeeds("check a.xml").1, &["no event is a motivator"]);
}

#[test]
fn a_mistake_in_xml_gets_its_line_and_column() {
    let xml = read("scenes/learners/pong.xml").replacen("EventDepth=\"1\"", "EventDepth=\"deep\"", 1);
    let line = 1 + xml.lines().position(|line| line.contains("\"deep\"")).unwrap();
    for bytes in [xml.clone().into_bytes(), utf16(&xml.replace('\n', "\r\n"))] {
        let message = Sandbox::new().with("a.xml", bytes).fails("check a.xml");
        assert_says(&message, &[&format!("a.xml:{line}:13:"), "EventDepth"]);
    }
}

#[test]
fn every_file_is_checked_even_after_a_failure() {
    let sandbox = Sandbox::new().with("a.rhai", "left = 1;\nright = ;").with("big.xml", " ".repeat(2 << 20));
    let message = sandbox.fails("check a.rhai big.xml race gone.ron");
    assert_says(&message, &["a.rhai:2:9", "limit of 1 MB", "gone.ron: cannot be read", "3 of 4 files"]);
}

#[test]
fn a_learner_that_does_not_fit_its_user_is_refused() {
    let message = Sandbox::new().fails("run bumper --set learners.0.xml=learners/pong.xml");
    assert_says(&message, &["swarms[0].brain", "cannot drive a bumper robot"]);
}

#[test]
fn a_script_that_no_scene_could_hold_is_refused() {
    let message = Sandbox::new().with("a.rhai", "left = 1;\n".repeat(20_000)).fails("check a.rhai");
    assert_says(&message, &["a.rhai", "128 kB"]);
}
