use std::fs;

use photovore::model::{FileCommand, PlayCommand};
use photovore_sim::Registry;

use super::*;

#[test]
fn a_bad_file_shows_its_place_and_leaves_the_scene_as_it_was() {
    let (folder, mut user) = pair();
    fs::write(folder.path("bad.ron"), "(\n  lamps: [(at: (1, 1), candella: 3)],\n)").unwrap();
    user.clicks("Step");
    let hash = user.world().state_hash();
    user.clicks("File");
    user.chooses("Open…", folder.path("bad.ron"));
    user.must_see("bad.ron:2:24: unknown field `candella`; did you mean `candela`?");
    assert_eq!(user.world().state_hash(), hash);
}

#[test]
fn a_scene_that_is_changed_in_a_text_editor_reloads() {
    let (folder, mut user) = pair();
    fs::write(folder.path("pair.ron"), PAIR.replace("(0.5, 1.5)", "(oops)")).unwrap();
    user.waits(1);
    user.must_see("pair.ron:3");
    assert_eq!(user.scene().name, "Pair");
    fs::write(folder.path("pair.ron"), PAIR.replace("Pair", "A new name")).unwrap();
    user.waits(1);
    assert!(user.scene().name == "A new name" && !user.sees("pair.ron:3"));
}

#[test]
fn unsaved_work_survives_a_crash_until_it_is_saved() {
    let (folder, mut user) = pair();
    user.clicks_at([1.8, 1.8, 0.0]);
    user.waits(1);
    let work = user.scene();
    drop(user);

    let mut user = User::opens(&folder, built_in::OPENING);
    user.clicks("Restore");
    assert_eq!(user.scene(), work);
    user.clicks("File");
    user.chooses("Save as…", folder.path("kept.ron"));
    assert_eq!(Scene::open(folder.path("kept.ron"), &[]).unwrap().scene, work);
    assert_eq!(folder.read("pair.ron"), PAIR);
    assert!(!User::opens(&folder, built_in::OPENING).sees("Restore"));
}

#[test]
fn unsaved_work_is_in_the_gallery_after_another_scene_is_opened() {
    let (_folder, mut user) = pair();
    user.clicks_at([1.8, 1.8, 0.0]);
    let work = user.scene();
    user.clicks("File");
    user.clicks("New scene");
    user.clicks("Gallery");
    user.clicks("Unsaved work (1)");
    user.frames(20);
    user.clicks("Discard");
    assert!(!user.sees("Restore"));
    user.clicks_with_the_mouse("Bring it back");
    user.clicks("Restore");
    assert_eq!(user.scene(), work);
}

#[test]
fn a_script_beside_the_scene_stays_there_until_the_scene_moves_away() {
    let scene = r#"(robots: [(brain: Script("go.rhai"), at: (1, 1))])"#;
    let folder = Sandbox::new().with("linked.ron", scene).with("go.rhai", "left = 50;");
    let mut user = User::opens(&folder, "linked.ron");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(!folder.read("linked.ron").contains("left = 50"));
    fs::write(folder.path("go.rhai"), "right = 100;").unwrap();
    user.waits(1);
    assert_eq!(&*user.scene().files["go.rhai"], "right = 100;");

    fs::create_dir(folder.path("elsewhere")).unwrap();
    user.clicks("File");
    user.chooses("Save as…", folder.path("elsewhere/moved.ron"));
    assert_eq!(Scene::open(folder.path("elsewhere/moved.ron"), &[]).unwrap().scene, user.scene());
}

#[test]
fn a_saved_run_replays_exactly_on_the_command_line() {
    let (folder, mut user) = pair();
    user.clicks("▶ Play");
    user.drags([0.5, 1.5, 0.15], [1.5, 1.4, 0.15]);
    user.clicks("Robot");
    user.clicks_at([1.0, 1.0, 0.0]);
    user.waits(5);
    user.clicks("⏸ Pause");
    user.clicks("File");
    user.chooses("Save run…", folder.path("pair.run"));
    assert_eq!(folder.json("run pair.run")["state_hash"], user.world().state_hash().to_string());

    let mut user = User::opens(&folder, "pair.run");
    user.clicks("▶ Play");
    user.waits(30);
    assert!(user.scene().robots.len() == 3 && !user.model().document().is_unsaved());
}

#[test]
fn what_the_command_line_changed_is_never_saved_over_the_file() {
    let (folder, mut user) = pair();
    let changes = ["seed=4".parse().unwrap()];
    user.model().send(FileCommand::Open(Box::new(
        Opening::open(&folder.path("pair.ron"), &changes, &Registry::default()).unwrap(),
    )));
    user.clicks("File");
    user.chooses("Save", folder.path("outlier.ron"));
    assert!(folder.read("pair.ron") == PAIR && folder.read("outlier.ron").contains("seed: 4"));
}

#[test]
fn plots_save_as_csv_with_a_group_for_each_brain() {
    let (folder, mut user) = pair();
    user.clicks("▶ Play");
    user.waits(10);
    user.clicks("Plots");
    user.must_see("MERWIL: 0 of 1 arrived by 10 s");
    user.chooses("Save as CSV…", folder.path("plots.csv"));
    let csv = folder.read("plots.csv");
    assert!(csv.starts_with("group,time_s,robots,mean_lamp_distance_m,share_arrived,share_enacted,arrived,seed,"));
    assert_eq!(["MERWIL,", "MERWOL,"].map(|group| csv.lines().filter(|row| row.starts_with(group)).count()), [10, 10]);
}

#[test]
fn the_inspector_exports_the_same_firmware_as_the_command() {
    let (folder, mut user) = pair();
    user.clicks("Edit");
    user.types(Role::SpinButton, "Left neutral", "1470");
    user.clicks("Inspect");
    user.chooses("Export firmware…", folder.path("ada.hex"));
    user.must_see("micronucleus --run ada.hex");
    user.must_see("It runs merwil with neutrals of 1470 µs left and 1500 µs right, dead band 2");
    folder.succeeds("firmware merwil --left-neutral-us 1470 --out flags.hex");
    assert_eq!(folder.read("ada.hex"), folder.read("flags.hex"));
}

#[test]
fn firmware_is_not_exported_from_before_its_tuning() {
    let (_folder, mut user) = pair();
    user.model().send(PlayCommand::Seek(100));
    user.clicks("Edit");
    user.types(Role::SpinButton, "Left neutral", "1470");
    user.model().send(PlayCommand::Seek(50));
    user.clicks("Inspect");
    user.clicks("Export firmware…");
    user.must_see("rewound to before one of your edits");
}

#[test]
fn an_old_run_says_so_until_it_is_reset() {
    let folder = Sandbox::new().with("old.run", crate::support::read("tests/data/runs-0.2.0/pucks.run"));
    let mut user = User::opens(&folder, "old.run");
    user.model().send(PlayCommand::Seek(500));
    user.model().send(PlayCommand::Seek(100));
    user.settle();
    user.must_see("This run uses the old contacts");
    user.clicks("Reset");
    assert!(!user.sees("old contacts"));
}
