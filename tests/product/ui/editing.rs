use photovore::model::PlayCommand;
use photovore_sim::{
    brains::enactive::LastEnactment,
    scene::{Named, Origin},
};

use super::*;
use crate::support::{first, named};

#[test]
fn a_scene_is_built_from_nothing_saved_and_undone() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, built_in::OPENING);
    user.clicks("File");
    user.clicks("New scene");
    let blank = user.scene();

    user.clicks("Wall");
    user.drags([0.8, 0.2, 0.0], [0.8, 0.9, 0.0]);
    user.harness.get_by_role_and_label(Role::Button, "Lamp").click_accesskit();
    user.clicks_at([2.0, 0.4, 0.0]);
    user.clicks("Puck");
    user.clicks_at([1.6, 0.5, 0.0]);
    user.clicks("Robot");
    user.clicks("MERWIL");
    user.drags([0.3, 0.3, 0.0], [0.1, 0.3, 0.0]);
    user.clicks("Swarm");
    user.drags([1.0, 0.6, 0.0], [2.2, 1.2, 0.0]);
    let built = user.scene();
    assert_eq!(
        [built.walls.len(), built.lamps.len(), built.pucks.len(), built.robots.len(), built.swarms.len()],
        [1, 2, 1, 1, 1]
    );
    assert_eq!((&built.robots[0].brain, built.robots[0].heading_deg.abs()), (&Named::new("Merwil"), 180.0));
    assert_eq!(user.world().robots().len(), 1 + built.swarms[0].count as usize);

    user.clicks("Reset");
    assert_eq!(user.scene(), built);
    user.clicks("File");
    user.chooses("Save", folder.path("mine"));
    assert_eq!(Scene::open(folder.path("mine.ron"), &[]).unwrap().scene, built);

    (0..5).for_each(|_| user.clicks("Undo"));
    assert_eq!((user.scene(), user.world().robots().len()), (blank, 0));
    (0..5).for_each(|_| user.clicks("Redo"));
    assert_eq!(user.scene(), built);
}

#[test]
fn a_dragged_robot_starts_there_and_one_undo_takes_the_drag_back() {
    for view in ["2D", "3D"] {
        let (_folder, mut user) = pair();
        let before = user.scene();
        user.clicks(view);
        user.drags([0.5, 0.5, 0.015], [1.0, 1.2, 0.015]);
        user.clicks("Reset");
        assert_at(named(user.world(), "Bo").pose().at, [1.0, 1.2]);
        user.presses(Modifiers::COMMAND, Key::Z);
        assert_eq!(user.scene(), before);
        assert_at(named(user.world(), "Bo").pose().at, [0.5, 0.5]);
    }
}

#[test]
fn a_box_selects_things_to_change_turn_copy_and_delete() {
    let (_folder, mut user) = pair();
    user.clicks("Select");
    user.drags([0.2, 0.2, 0.0], [1.8, 0.8, 0.0]);
    user.must_see("2 robots");
    user.types(Role::SpinButton, "Dead band", "9");
    let robots = user.scene().robots;
    assert_eq!([robots[0].program.dead_band, robots[1].program.dead_band], [9, 9]);
    assert_eq!([&robots[0].brain, &robots[1].brain], [&Named::new("Merwil"), &Named::new("Merwol")]);

    (0..6).for_each(|_| user.clicks("⟲ Turn"));
    assert_at(first(user.world()).pose().at, [1.0, 1.0]);
    assert_eq!(user.scene().robots[0].heading_deg, 90.0);
    user.clicks("Duplicate");
    assert_eq!(user.world().robots().len(), 4);
    user.presses(Modifiers::NONE, Key::Delete);
    assert_eq!(user.world().robots().map(|robot| robot.name()).collect::<Vec<_>>(), ["Ada", "Bo"]);
}

#[test]
fn only_a_merwil_is_offered_valences() {
    let folder = Sandbox::new().with("a.ron", "(paused: true, robots: [(brain: Merwol, at: (1.0, 1.0))])");
    let mut user = User::opens(&folder, "a.ron");
    user.clicks_at(first(user.world()).pose().at.extend(0.0));
    user.clicks("Edit");
    assert!(user.sees("Dead band") && !user.sees("Valences"));
}

#[test]
fn a_swarm_member_keeps_what_it_learned_when_it_is_changed_alone() {
    let folder = Sandbox::new()
        .with("swarm.ron", "(lamps: [(at: (1.0, 1.0))], swarms: [(brain: Merwil, count: 5, lamp_clearance: 0.7)])");
    let mut user = User::opens(&folder, "swarm.ron");
    user.waits(5);
    user.clicks("⏸ Pause");
    let (before, interactions) =
        (user.scene(), first(user.world()).figure::<LastEnactment>().unwrap().0.unwrap().count);
    user.clicks_at(first(user.world()).pose().at.extend(0.0));
    user.clicks("Edit");
    user.clicks("Flip the signs");
    let robot = first(user.world());
    assert_eq!((robot.origin(), robot.build().config.program.valences), (Origin::Robot(0), [-1, 1, -1, 1]));
    assert_eq!(
        (robot.figure::<LastEnactment>().unwrap().0.unwrap().count, user.world().robots().len()),
        (interactions, 5)
    );

    user.clicks("Undo");
    assert_eq!(user.scene(), before);
    user.clicks("Edit its swarm");
    user.types(Role::SpinButton, "Count", "8");
    assert_eq!(user.world().robots().len(), 8);
    user.types(Role::SpinButton, "Count", "9000");
    user.must_see("cannot fit");
    assert_eq!(user.world().robots().len(), 8);
}

#[test]
fn the_room_and_its_lamps_and_walls_can_be_changed() {
    let folder =
        Sandbox::new().with("room.ron", "(lamps: [(at: (0.5, 1.5))], walls: [(from: (1.0, 0.5), to: (1.0, 1.0))])");
    let mut user = User::opens(&folder, "room.ron");
    user.clicks("Edit");
    user.types(Role::SpinButton, "Ambient", "3000");
    user.clicks_at([0.5, 1.5, 0.15]);
    user.types(Role::SpinButton, "Candela", "12.5");
    user.clicks_at([1.0, 0.75, 0.0]);
    user.drags([1.0, 1.0, 0.0], [1.5, 1.2, 0.0]);
    let scene = user.scene();
    assert_eq!((scene.arena.ambient_lux, scene.lamps[0].candela), (3000.0, 12.5));
    assert_at(scene.walls[0].from.vec(), [1.0, 0.5]);
    assert_at(scene.walls[0].to.vec(), [1.5, 1.2]);
}

#[test]
fn reset_keeps_edits_that_were_made_after_the_moment_rewound_to() {
    let (_folder, mut user) = pair();
    user.clicks("▶ Play");
    user.waits(10);
    user.clicks_at([1.8, 1.8, 0.0]);
    user.model().send(PlayCommand::Seek(0));
    user.settle();
    assert_at(user.scene().lamps[0].at.vec(), [0.5, 1.5]);
    user.clicks("Reset");
    assert_at(user.scene().lamps[0].at.vec(), [1.8, 1.8]);
}

#[test]
fn a_script_with_a_mistake_shows_its_line_and_stops_only_its_robot() {
    let (_folder, mut user) = pair();
    user.clicks("Code");
    user.clicks("Add a robot with a script");
    user.clicks("▶ Play");
    let write = |user: &mut User, script: &str| {
        user.starts_coding(script);
        user.frames(60);
        let before = [named(user.world(), "Mine").pose(), named(user.world(), "Bo").pose()];
        user.waits(2);
        [
            named(user.world(), "Mine").pose().at.distance(before[0].at),
            named(user.world(), "Bo").pose().at.distance(before[1].at),
        ]
    };
    let [mine, other] = write(&mut user, "left = 100; loop {}");
    user.must_see("Mine has stopped: line 1");
    assert!(mine < 0.001 && other > 0.02);
    let [mine, _] = write(&mut user, "left = 100; right = 100;");
    assert!(mine > 0.15 && !user.sees("has stopped"));
    assert_eq!(&*user.scene().files["my-brain.rhai"], "left = 100; right = 100;");
}

#[test]
fn a_thousand_runaway_scripts_open_and_say_what_is_wrong() {
    for (script, cause) in [
        ("loop {}", "endless"),
        ("sleep(100);", "sleep"),
        ("memory = [1]; loop { memory += memory; }", "more than its"),
    ] {
        let scene = format!(
            r#"(arena: (size: (8, 8)), swarms: [(brain: Script("a.rhai"), count: 1000)], files: {{"a.rhai": "{script}"}})"#
        );
        let folder = Sandbox::new().with("runaway.ron", scene);
        let mut user = User::opens(&folder, "runaway.ron");
        user.must_see("1000 robots have stopped");
        user.must_see(cause);
        user.clicks("⏸ Pause");
        user.must_see("▶ Play");
    }
}

#[test]
fn a_swarm_is_dragged_whole_even_after_a_shift_click_on_a_member() {
    let scene = "(paused: true, swarms: [(brain: Merwol, count: 3, region: (from: (0.2, 0.2), to: (0.8, 0.8)))])";
    let folder = Sandbox::new().with("swarm.ron", scene);
    let mut user = User::opens(&folder, "swarm.ron");
    user.clicks("Edit");
    user.clicks("3 × MERWOL");
    let member = first(user.world()).pose().at;
    user.harness.event(Event::ModifiersChanged(Modifiers::SHIFT));
    user.clicks_at(member.extend(0.0));
    user.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    user.drags(member.extend(0.015), (member + 0.5).extend(0.015));
    assert_eq!((user.world().robots().len(), user.scene().robots.len()), (3, 0));
    assert_at(user.scene().swarms[0].region.clone().unwrap().from.vec(), [0.7, 0.7]);
}

#[test]
fn a_seed_is_typed_over_the_old_one_or_into_an_emptied_field() {
    let (_folder, mut user) = pair();
    user.clicks("Edit");
    user.presses(Modifiers::NONE, Key::Escape);
    for (erasures, typed) in [(0, 7), (3, 18_446_744_073_709_551_615)] {
        let field = user.harness.get_by_role_and_label(Role::TextInput, "Seed").rect().center();
        user.strokes(&[field]);
        (0..erasures).for_each(|_| user.presses(Modifiers::NONE, Key::Backspace));
        user.harness.event(Event::Text(typed.to_string()));
        user.settle();
        assert_eq!(user.scene().seed, typed);
    }
}
