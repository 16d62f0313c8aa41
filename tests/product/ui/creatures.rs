//! Sensors, parameters, colours and zones, by hand.

use bevy_egui::egui::{Key, Modifiers, accesskit::Role, vec2};
use egui_kittest::kittest::Queryable;
use photovore_sim::scene::{Point, SensorPlace};

use super::{User, pair};
use crate::support::{Sandbox, read};

const CREATURE: &str = r#"(
    paused: true, arena: (size: (1, 1)), pucks: [(at: (0.5, 0.9))],
    robots: [(
        brain: Script("a.rhai"), at: (0.5, 0.5), params: {"speed": 40}, battery: (start_percent: 70),
        hardware: (round: true, length: 0.15), sensors: [(name: "eye", kind: Sight), (name: "far", kind: Range, heading_deg: 180)],
    )],
    files: {"a.rhai": "left = params.speed * step; log.seen = sensors.eye;"},
)"#;

fn creature(tab: &str) -> (Sandbox, User) {
    let folder = Sandbox::new().with("creature.ron", CREATURE);
    let mut user = User::opens(&folder, "creature.ron");
    user.clicks(tab);
    (folder, user)
}

#[test]
fn the_inspector_shows_each_reading_the_charge_and_the_log() {
    let (_folder, mut user) = creature("Inspect");
    user.clicks("Step");
    ["0: nothing", "540 mm", "70%", "seen: 0"].into_iter().for_each(|text| user.must_see(text));
}

#[test]
fn a_sensor_is_added_beside_those_that_the_brain_came_with_and_renamed_and_removed() {
    let (_folder, mut user) = pair();
    user.clicks("Edit");
    user.clicks("Sensors");
    user.frames(20);
    assert_eq!(user.scene().robots[0].sensors, [], "to look changes nothing");
    user.clicks("Range");
    let names = |user: &User| Vec::from_iter(user.scene().robots[0].sensors.iter().map(|it| it.name.clone()));
    assert_eq!(names(&user), ["eye", "range"]);

    user.types(Role::SpinButton, "Reach", "30 cm");
    assert_eq!(user.scene().robots[0].sensors[1].kind.to_string(), "Range(reach: 0.3)");
    user.types(Role::TextInput, "Range", "nose");
    assert_eq!(names(&user), ["eye", "nose"]);
    user.types(Role::TextInput, "Range", "eye");
    user.must_see("already a sensor named `eye`");

    user.harness.get_all_by_label("✖").next().unwrap().click_accesskit();
    user.settle();
    assert_eq!(names(&user), ["nose"]);
}

#[test]
fn knobs_aim_and_move_a_sensor_and_leave_the_robot_where_it_is() {
    let (_folder, mut user) = creature("Edit");
    let nose = user.on_screen([0.54, 0.5, 0.0]);
    let (knob, ahead) = (nose - vec2(46.0, 0.0), user.on_screen([0.54, 0.8, 0.0]));
    user.strokes(&[knob, knob.lerp(ahead, 0.5), ahead]);
    assert_eq!(user.scene().robots[0].sensors[1].heading_deg, 90.0);

    user.drags([0.54, 0.5, 0.0], [0.5, 0.56, 0.0]);
    let robot = user.scene().robots.remove(0);
    assert_eq!((robot.at, &robot.sensors[0].place), (Point(0.5, 0.5), &Some(SensorPlace { ahead: 0.0, left: 0.06 })));
    user.clicks("Undo");
    assert_eq!(user.scene().robots[0].sensors[0].place, None);
}

#[test]
fn a_parameter_is_a_slider_and_a_number_and_more_can_be_added() {
    let (_folder, mut user) = creature("Edit");
    let speed = |user: &User| user.scene().robots[0].params.0["speed"];
    let rail = user.harness.get_by_role_and_label(Role::Slider, "speed").rect();
    user.strokes(&[rail.center(), rail.left_center(), rail.left_center() - vec2(20.0, 0.0)]);
    assert_eq!(speed(&user), -100.0);
    user.clicks("Undo");
    assert_eq!(speed(&user), 40.0);
    user.types(Role::SpinButton, "speed", "250,5");
    assert_eq!(speed(&user), 250.5);

    user.types(Role::TextInput, "New parameter", "gain");
    assert_eq!(Vec::from_iter(user.scene().robots[0].params.0.keys()), ["gain", "speed"]);
}

#[test]
fn a_robot_gets_a_colour_of_its_own_and_the_key_names_it() {
    let (_folder, mut user) = pair();
    user.clicks("Edit");
    user.clicks("Own colour");
    assert!(user.scene().robots[0].colour.is_some());
    user.presses(Modifiers::NONE, Key::Escape);
    user.clicks("Inspect");
    assert!(user.sees("Ada") && user.sees("1 × MERWOL") && !user.sees("1 × MERWIL"));
}

#[test]
fn a_zone_is_drawn_copied_and_picked_by_its_edge() {
    let (_folder, mut user) = pair();
    user.clicks("Zone");
    user.drags([0.2, 0.2, 0.0], [0.9, 0.9, 0.0]);
    user.clicks("Duplicate");
    user.types(Role::TextInput, "Name", "Nest");
    assert_eq!(Vec::from_iter(user.scene().zones.iter().map(|zone| &zone.name)), ["Zone 1", "Nest"]);

    user.presses(Modifiers::NONE, Key::Escape);
    user.clicks_at([0.2, 0.7, 0.0]);
    user.clicks("Delete");
    assert_eq!(Vec::from_iter(user.scene().zones.iter().map(|zone| &zone.name)), ["Nest"]);
}

#[test]
fn the_plots_have_logs_charge_zones_and_the_measures_that_mean_something() {
    let folder = Sandbox::new().with("all.ron", read("tests/data/creatures.ron")).with("one.ron", CREATURE);
    let mut user = User::opens(&folder, "all.ron");
    user.clicks("Plots");
    user.waits(3);
    let swarms_own =
        ["Robots in west", "Largest cluster (%)", "Dispersion (m²)", "Largest heap", "Have reached a lamp"];
    swarms_own.into_iter().chain(["log.side", "Charge (%)"]).for_each(|title| user.must_see(title));

    let mut user = User::opens(&folder, "one.ron");
    user.clicks("Plots");
    user.clicks("▶ Play");
    user.waits(3);
    assert!(user.sees("log.seen") && user.sees("Floor covered") && !swarms_own.iter().any(|title| user.sees(title)));
}
