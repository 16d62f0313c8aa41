use photovore::{
    model::{FileCommand, PlayCommand, Speed, Thing, ViewCommand},
    view::{Mode, light_map},
};
use photovore_sim::{Input, Playback, StateHash, brains::enactive::LastEnactment, scene::Named};

use super::*;
use crate::support::{add_robot, delete, drag_lamp, first, named};

#[test]
fn it_opens_playing_with_a_hint_only_the_first_time() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, built_in::OPENING);
    assert!(user.world().tick() > 0);
    user.must_see("Drag a lamp, and the robots will follow");
    user.clicks("⏸ Pause");
    let tick = user.world().tick();
    user.waits(1);
    assert_eq!(user.world().tick(), tick);
    user.clicks("Help");
    user.must_see("Step one interaction");
    assert!(!User::opens(&folder, built_in::OPENING).sees("Drag a lamp, and the robots will follow"));
}

#[test]
fn every_scene_opens_from_the_gallery_with_every_tab() {
    let folder = Sandbox::new();
    let mut user = User::opens(&folder, built_in::OPENING);
    for scene in built_in::SCENES.iter().map(|scene| Scene::open(scene.name, &[]).unwrap().scene) {
        user.clicks("Gallery");
        user.harness.get_by_role_and_label(Role::Button, &scene.name).click_accesskit();
        user.settle();
        assert_eq!(user.scene(), scene);
        assert_eq!(user.model().transport().is_playing, !scene.paused);
        let robot = user.world().robots().next().map(|robot| Thing::Body(robot.origin()));
        user.model().send(ViewCommand::Select(Vec::from_iter(robot)));
        for tab in ["Inspect", "Learner", "Edit", "Plots", "Code"] {
            user.harness.query_by_role_and_label(Role::Button, tab).inspect(|tab| tab.click_accesskit());
            user.settle();
        }
        assert_eq!(user.scene(), scene, "looking at {} changed it", scene.name);
    }
}

#[test]
fn a_step_is_one_interaction_and_the_inspector_explains_it() {
    let (_folder, mut user) = pair();
    for count in 1..=3 {
        user.clicks("Step");
        assert_eq!(first(user.world()).figure::<LastEnactment>().unwrap().0.unwrap().count, count);
    }
    let robot = first(user.world());
    user.must_see(&robot.explain());
    (0..16).for_each(|scheme| user.must_see(&format!("{scheme:04b}")));
    ["00 r+", "01 r-", "10 l+", "11 l-", "alternative", "final value", "Timeline", "counts"]
        .into_iter()
        .for_each(|it| user.must_see(it));

    user.clicks_at(named(user.world(), "Bo").pose().at.extend(0.0));
    user.must_see("Turning ");
    assert!(!user.sees("final value"));
}

#[test]
fn robots_follow_a_lamp_that_is_dragged_or_clicked_in_both_views() {
    for view in ["2D", "3D"] {
        let (_folder, mut user) = pair();
        user.clicks(view);
        user.drags([0.5, 1.5, 0.15], [1.5, 1.4, 0.15]);
        assert_at(user.scene().lamps[0].at.vec(), [1.5, 1.4]);
        user.clicks("▶ Play");
        user.waits(60);
        assert!(named(user.world(), "Bo").pose().at.distance([1.5, 1.4].into()) < 0.3);

        user.clicks_at([0.4, 0.6, 0.0]);
        assert_at(user.scene().lamps[0].at.vec(), [0.4, 0.6]);
    }
}

#[test]
fn scrolling_and_typing_in_a_panel_never_move_the_camera() {
    let (_folder, mut user) = pair();
    user.clicks("Edit");
    let viewpoint = user.model().viewpoint().clone();
    user.scrolls_at(user.harness.get_by_label("Duplicate").rect().center());
    // Each of these keys is also a shortcut.
    user.harness.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.settle();
    for (key, letter) in [(Key::V, "v"), (Key::F, "f"), (Key::Space, " "), (Key::Q, "q"), (Key::Num3, "3")] {
        user.harness.event(Event::Text(letter.into()));
        user.presses(Modifiers::NONE, key);
    }
    assert!(user.scene().robots[0].name.contains("vf q3"));
    assert_eq!((&user.model().viewpoint().clone(), user.world().tick()), (&viewpoint, 0));

    user.scrolls_at(user.on_screen([1.0, 1.0, 0.0]));
    assert_ne!(*user.model().viewpoint(), viewpoint);
    user.clicks("Fit");
    user.drags([1.0, 1.0, 0.0], [1.4, 1.0, 0.0]);
    assert_at(user.model().viewpoint().framing.unwrap().0, [0.6, 1.0]);
}

#[test]
fn cameras_follow_a_robot_and_look_through_its_sensor() {
    let (_folder, mut user) = pair();
    user.presses(Modifiers::NONE, Key::V);
    assert_eq!(user.model().viewpoint().mode, Mode::Orbit);
    user.clicks("Follow");
    user.clicks("▶ Play");
    user.waits(10);
    let (pose, middle) = (first(user.world()).pose(), user.harness.get_by_label("Viewport").rect().center());
    assert!(user.on_screen(pose.at.extend(0.0)).distance(middle) < 1.0);
    user.clicks("Eye");
    let pose = first(user.world()).pose();
    assert!(user.on_screen((pose.at + pose.facing).extend(0.03)).distance(middle) < 1.0);
}

#[test]
fn frame_rate_and_speed_never_change_a_run() {
    let scene = Scene::open(built_in::OPENING, &[]).unwrap().scene;
    let inputs: [(u64, Input); 3] = [
        (40, drag_lamp(&scene, photovore_sim::scene::Point(2.0, 1.0))),
        (75, add_robot(Named::new("Merwil"), photovore_sim::scene::Point(0.2, 0.2))),
        (110, delete(photovore_sim::scene::ItemKind::Robot, 1)),
    ];
    let mut windowless = Playback::new(scene).unwrap();
    for (tick, input) in inputs {
        windowless.seek(tick);
        windowless.send(input).unwrap();
    }
    let run = windowless.to_run();
    let mut hash_at = |tick| -> StateHash {
        windowless.seek(tick);
        windowless.simulation().state_hash()
    };

    let folder = Sandbox::new().with("a.run", run.to_file_text("a.run").unwrap());
    let mut user = User::opens(&folder, built_in::OPENING);
    for frames_per_second in [30, 60, 144] {
        for speed in Speed::STEPS {
            user.model().send(FileCommand::OpenPath(folder.path("a.run")));
            user.model().send(PlayCommand::SetSpeed(speed));
            while user.world().tick() < 150 {
                user.model().advance(Duration::from_secs(1) / frames_per_second, Duration::from_millis(1));
            }
            assert_eq!(
                user.world().state_hash(),
                hash_at(user.world().tick()),
                "{speed:?} at {frames_per_second} frames a second"
            );
        }
    }
}

#[test]
fn the_timeline_rewinds_and_a_change_there_starts_a_new_future() {
    let (_folder, mut user) = pair();
    user.clicks("▶ Play");
    user.waits(30);
    user.clicks("⏸ Pause");
    let (end, hash) = (user.world().tick(), user.world().state_hash());
    let timeline = user.harness.get_by_role_and_label(Role::Slider, "Timeline").rect();
    user.strokes(&[timeline.right_center() - vec2(5.0, 0.0), timeline.center()]);
    assert!(user.world().tick().abs_diff(end / 2) < 20);
    user.strokes(&[timeline.center(), timeline.right_center() + vec2(20.0, 0.0)]);
    assert_eq!(user.world().state_hash(), hash);

    user.strokes(&[timeline.center()]);
    user.clicks_at([1.8, 1.8, 0.0]);
    assert_eq!(user.model().playback().last_tick(), user.world().tick());
    user.model().send(PlayCommand::Seek(end));
    user.settle();
    assert_ne!(user.world().state_hash(), hash);
}

#[test]
fn the_torch_follows_the_pointer_and_draws_robots() {
    let folder = Sandbox::new().with("dark.ron", "(robots: [(brain: Merwol, at: (1.0, 1.0))])");
    let mut user = User::opens(&folder, "dark.ron");
    user.clicks("Torch");
    user.harness.hover_at(user.on_screen([1.45, 1.0, 0.0]));
    user.settle();
    user.waits(30);
    assert!(first(user.world()).pose().at.distance([1.45, 1.0].into()) < 0.2);
    user.clicks("Move");
    assert!(user.world().lighting().torch().is_none());
}

#[test]
fn the_floor_shows_the_light_that_sensors_get() {
    for name in ["welcome", "maze", "torch", "clusters"] {
        let world = Simulation::new(Scene::open(name, &[]).unwrap().scene).unwrap();
        let (light, floor) = (world.light(), world.scene().floor());
        let mut levels = vec![0; light_map::SIDE * light_map::SIDE];
        light_map::fill(&mut levels, &light, floor, light_map::spacing(&light, !world.scene().walls.is_empty(), false));
        let wrong = levels.iter().enumerate().filter(|&(index, &level)| {
            let texel = bevy::math::Vec2::new((index % light_map::SIDE) as f32, (index / light_map::SIDE) as f32) + 0.5;
            let lux = light_map::lux_at(&light, floor.size() * texel / light_map::SIDE as f32);
            // One level is 3% in lux.
            (f32::from(level) - light_map::level(lux)).abs() > 2.0
        });
        // Texels that a shadow's edge crosses are partly lit.
        let wrong = wrong.count();
        assert!(wrong < levels.len() / 100, "{wrong} texels of {name} are off");
    }
}
