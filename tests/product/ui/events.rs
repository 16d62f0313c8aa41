//! Events in the window: what is saved, shared, reset and undone never has their effects.

use bevy_egui::egui::{Key, Modifiers, accesskit::Role};
use photovore::model::{Dialog, ViewCommand};
use photovore_sim::scene::{Point, Scene};

use super::{User, assert_at, pair};
use crate::support::Sandbox;

const MOVING: &str = r#"(
    lamps: [(at: (0.5, 1.5))], walls: [(from: (1, 0), to: (1, 0.5))], swarms: [(brain: External, count: 3, layout: Grid)],
    events: [
        (at_s: 5, set: "lamps.0.at=(1.7, 1.7)"),
        (at_s: 5, set: "walls=[]"),
        (at_s: 5, set: "pucks=[(at: (0.2, 1.8))]"),
        (at_s: 5, set: "swarms.0.count=5"),
    ],
)"#;

fn after_the_events() -> (Sandbox, User, Scene) {
    let folder = Sandbox::new().with("moving.ron", MOVING);
    let mut user = User::opens(&folder, "moving.ron");
    let written = user.scene();
    user.waits(6);
    assert_eq!((user.world().scene_now().lamps[0].at, user.world().robots().len()), (Point(1.7, 1.7), 5));
    (folder, user, written)
}

#[test]
fn save_links_undo_and_reset_see_none_of_their_effects() {
    let (folder, mut user, written) = after_the_events();
    user.must_see("At 5 s: swarms.0.count=5");
    assert!(!user.model().document().is_unsaved() && !user.model().can_undo());

    user.model().send(ViewCommand::ShowShareLink);
    let Some(Dialog::Share { fragment }) = user.model().messages().dialog.clone() else { panic!("no link") };
    assert_eq!(Scene::open(format!("https://example.org/{fragment}"), &[]).unwrap().scene, written);
    user.model().send(ViewCommand::CloseDialog);

    user.clicks_at([1.7, 1.7, 0.15]);
    user.must_see("An event has changed this");
    user.types(Role::SpinButton, "Candela", "7");
    assert_eq!(user.world().scene_now().lamps[0].at, Point(1.7, 1.7));
    user.presses(Modifiers::COMMAND, Key::S);
    assert_eq!(folder.read("moving.ron"), MOVING.replace("(0.5, 1.5)", "(0.5, 1.5), candela: 7.0"));

    user.clicks("Undo");
    assert_eq!((user.scene(), user.world().scene_now().lamps[0].at), (written.clone(), Point(1.7, 1.7)));
    user.clicks("Put it back");
    assert_eq!((user.scene(), &user.world().scene_now().lamps), (written.clone(), &written.lamps));
    user.clicks("Reset");
    assert_eq!((&**user.world().scene_now(), user.world().robots().len()), (&written, 3));
}

#[test]
fn a_lamp_is_picked_up_where_an_event_put_it_and_what_an_event_made_is_not() {
    let (_folder, mut user, _) = after_the_events();
    user.drags([1.7, 1.7, 0.15], [1.5, 1.8, 0.15]);
    assert_at(user.world().scene_now().lamps[0].at.vec(), [1.5, 1.8]);

    user.clicks("Select");
    user.drags([0.02, 0.02, 0.0], [1.98, 1.98, 0.0]);
    assert_eq!(user.model().selection().len(), 6, "the lamp and five robots");
    user.presses(Modifiers::NONE, Key::Delete);
    user.must_see("The events that changed it were deleted too");
    assert_eq!((user.world().robots().len(), user.scene().events.len()), (0, 3));
    user.clicks("Undo");
    assert_eq!((user.world().robots().len(), user.scene().events.len()), (5, 4));
}

#[test]
fn an_event_is_added_and_typed_and_a_bad_one_is_named() {
    let (_folder, mut user) = pair();
    user.presses(Modifiers::NONE, Key::Escape);
    user.clicks("Edit");
    user.clicks("Add an event");
    user.types(Role::SpinButton, "At", "2");
    user.types(Role::TextInput, "Set", "lamps.0.candella=0");
    user.must_see("`candela`");
    user.types(Role::TextInput, "Set", "lamps.0.candela=0");
    user.clicks("Back to the scene");
    user.must_see("At 2 s: lamps.0.candela=0");
    user.clicks("▶ Play");
    user.waits(3);
    assert_eq!((user.scene().lamps[0].candela, user.world().scene_now().lamps[0].candela), (100.0, 0.0));
}

#[test]
fn an_exported_firmware_has_the_written_settings() {
    let text = r#"(robots: [(brain: Merwol, at: (1, 1))], events: [(at_s: 0, set: "robots.0.program.dead_band=9")])"#;
    let folder = Sandbox::new().with("a.ron", text);
    let mut user = User::opens(&folder, "a.ron");
    user.waits(1);
    user.chooses("Export firmware…", folder.path("mine.hex"));
    folder.succeeds("firmware merwol --out stock.hex");
    assert_eq!(folder.read("mine.hex"), folder.read("stock.hex"));
}
