//! What is on screen counts, and what can't be taken is said.

use photovore::model::{FileCommand, Thing, ViewCommand};
use photovore_sim::scene::Origin;

use super::*;
use crate::support::read;

/// In the Edit tab.
fn editing(robots: &[usize]) -> (Sandbox, User) {
    let (folder, mut user) = pair();
    user.clicks("Edit");
    selects(&mut user, robots);
    (folder, user)
}

fn selects(user: &mut User, robots: &[usize]) {
    user.model().send(ViewCommand::Select(robots.iter().map(|&index| Thing::Body(Origin::Robot(index))).collect()));
    user.settle();
}

fn trims(user: &User) -> Vec<u16> {
    user.world().robots().map(|robot| robot.build().config.program.servos.left.neutral_us).collect()
}

#[test]
fn a_number_that_is_still_being_typed_counts_before_anything_else() {
    let next_steps: [(fn(&mut User), &[u16]); 8] = [
        (|user| user.presses(Modifiers::COMMAND, Key::S), &[1470, 1500]),
        (|user| user.presses(Modifiers::NONE, Key::Tab), &[1470, 1500]),
        (|user| user.clicks_with_the_mouse("Back to the scene"), &[1470, 1500]),
        (|user| user.clicks_with_the_mouse("Duplicate"), &[1470, 1500, 1470]),
        (|user| user.clicks_with_the_mouse("Plots"), &[1470, 1500]),
        (|user| user.clicks_at([0.5, 0.5, 0.0]), &[1470, 1500]),
        (|user| user.drags([1.5, 0.5, 0.015], [1.2, 1.0, 0.015]), &[1470, 1500]),
        (|user| user.presses(Modifiers::NONE, Key::Escape), &[1500, 1500]),
    ];
    for (index, (next_step, expected)) in next_steps.into_iter().enumerate() {
        let (folder, mut user) = editing(&[0]);
        user.starts_typing(Role::SpinButton, "Left neutral", "1470");
        assert_eq!(trims(&user), [1500, 1500]);
        next_step(&mut user);
        assert_eq!((&trims(&user)[..], folder.read("pair.ron").contains("1470")), (expected, index == 0), "{index}");
    }
}

#[test]
fn a_typed_number_is_one_step_of_undo() {
    let (_folder, mut user) = editing(&[0]);
    user.types(Role::SpinButton, "Left neutral", "1490 µs");
    user.types(Role::SpinButton, "Heading", "0,7");
    assert_eq!((trims(&user)[0], user.scene().robots[0].heading_deg), (1490, 0.7));
    user.clicks("Undo");
    assert_eq!((trims(&user)[0], user.scene().robots[0].heading_deg), (1490, 0.0));
    user.clicks("Undo");
    assert!(trims(&user)[0] == 1500 && !user.model().can_undo());
}

#[test]
fn a_value_that_cannot_be_taken_gets_a_message_and_is_not_called_saved() {
    let (_folder, mut user) = editing(&[0]);
    user.starts_typing(Role::SpinButton, "Left neutral", "14700");
    assert!(!user.sees("can't be taken"));
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(user.sees("“14700” can't be taken. Type a whole number from") && !user.sees("Saved"));
    user.types(Role::SpinButton, "Heading", "north");
    user.must_see("“north” is not a number");
    assert!(!user.model().document().is_unsaved());
}

#[test]
fn several_robots_show_where_they_differ_and_all_take_what_is_typed() {
    let (_folder, mut user) = editing(&[1]);
    user.types(Role::SpinButton, "Left neutral", "1470");
    selects(&mut user, &[0, 1]);
    let shown = |user: &User| user.harness.get_by_role_and_label(Role::SpinButton, "Left neutral").value().unwrap();
    assert_eq!(shown(&user), "mixed");
    user.harness.get_by_role_and_label(Role::SpinButton, "Left neutral").focus();
    user.settle();
    user.presses(Modifiers::NONE, Key::Enter);
    assert_eq!(trims(&user), [1500, 1470], "to visit a field changes nothing");

    user.types(Role::SpinButton, "Left neutral", "1500");
    assert_eq!((trims(&user), shown(&user)), (vec![1500, 1500], "1500 µs".into()));
    user.picks("Brain", "MERWIL");
    assert_eq!(user.scene().robots[1].brain, user.scene().robots[0].brain);
}

#[test]
fn each_name_has_its_own_history() {
    let (_folder, mut user) = editing(&[0]);
    user.types(Role::TextInput, "Name", "Adele");
    user.frames(100);
    selects(&mut user, &[1]);
    user.starts_typing(Role::TextInput, "Name", "Bob");
    for _ in 0..3 {
        user.presses(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(user.world().robots().map(|robot| robot.name()).collect::<Vec<_>>(), ["Adele", "Bo"]);
}

fn script_scene(script: &str) -> String {
    format!(r#"(robots: [(brain: Script("a.rhai"), at: (1, 1))], files: {{"a.rhai": "{script}"}})"#)
}

#[test]
fn code_is_saved_as_it_stands_and_each_scene_has_its_own_history() {
    let folder = Sandbox::new().with("a.ron", script_scene("left = 1;")).with("b.ron", script_scene("left = 2;"));
    let mut user = User::opens(&folder, "a.ron");
    user.starts_coding("left = 3;");
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("a.ron"), script_scene("left = 3;"));

    user.model().send(FileCommand::OpenPath(folder.path("b.ron")));
    user.settle();
    user.starts_coding("left = 4;");
    for _ in 0..3 {
        user.presses(Modifiers::COMMAND, Key::Z);
    }
    user.waits(1);
    assert_eq!(&*user.scene().files["a.rhai"], "left = 2;");
}

#[test]
fn xml_that_must_erase_the_learning_says_so_first() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "bumper");
    let updates = |user: &User| user.world().learners()[0].context.updates();
    user.clicks("Train");
    user.clicks("⏸ Pause");
    let trained = updates(&user);
    user.clicks("Code");
    user.starts_coding(&read("scenes/learners/bumper.xml").replace(r#"EventDepth="1""#, r#"EventDepth="2""#));
    user.clicks("Learner");
    user.settle();
    user.clicks("Show why");
    user.must_see("would erase what “room” has learned");
    assert!(trained > 0 && updates(&user) == trained);
    user.clicks("Apply and forget");
    assert_eq!(updates(&user), 0);
    user.clicks("Undo");
    assert_eq!(updates(&user), trained);
}

#[test]
fn the_rate_is_one_value_in_the_learner_tab_and_in_the_xml() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, "bumper");
    user.types(Role::SpinButton, "Rate", "0,7");
    user.clicks("Code");
    let xml = user.harness.get_by_role(Role::MultilineTextInput).value().unwrap();
    assert!(xml.contains(r#"Rate="0.7""#));
    user.starts_coding(&xml.replace(r#"Rate="0.7""#, r#"Rate="0.2""#));
    user.clicks("Learner");
    assert_eq!(user.world().learners()[0].context.scheme(), vsla::Scheme::Pursuit { rate: 0.2 });
}
