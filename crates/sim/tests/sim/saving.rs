//! A scene is saved into the text that its author wrote.

use photovore_sim::{
    files::Source,
    scene::{Generator, Lamp, Named, Point, Puck, Robot, Scene, Spot, built_in::SCENES},
};
use rand::{RngExt, SeedableRng};

use crate::support::read;

const TEXT: &str = r#"// Year 7, room 2.
Scene(
  name:"Lab" , /* the short title */
  lamps: [
    // The one by the door.
    (at: (1,0.50), candela: 5e1), // dim
    (at: (0.3, 0.3), scatter: 0.1, spot: Some((cone_deg: 40))), // spot
    (at: (1.5, 1.5)) // last, with no comma
  ],
  robots: [(brain: MERWIL, at: (1, 1), program: (dead_band: 4 /* noisy */))],
  files: {"a.rhai": "left = 1;", /* unused */ "b.rhai": "left = 2;"},
) // The end"#;

fn parsed(text: &str) -> Scene {
    Scene::as_written(&Source::new("a.ron", text)).unwrap()
}

#[track_caller]
fn assert_changes_only(change: fn(&mut Scene), from: &str, to: &str) {
    assert_eq!(TEXT.matches(from).count(), 1, "{from}");
    for newline in ["\n", "\r\n"] {
        let mut scene = parsed(TEXT);
        change(&mut scene);
        assert_eq!(scene.to_ron_like(&TEXT.replace('\n', newline)), TEXT.replace(from, to).replace('\n', newline));
    }
}

#[test]
fn changing_one_value_changes_only_its_text() {
    assert_changes_only(|_| {}, "Lab", "Lab");
    assert_changes_only(|it| it.name = "Other".into(), "Lab", "Other");
    assert_changes_only(|it| it.lamps[0].at.0 = 0.25, "(1,0.50)", "(0.25,0.50)");
    assert_changes_only(|it| it.lamps[0].candela = 7.0, "5e1", "7.0");
    assert_changes_only(|it| it.lamps[1].spot.as_mut().unwrap().cone_deg = 41.0, "40", "41.0");
    assert_changes_only(|it| it.robots[0].brain = Named::new("Random"), "MERWIL", "Random");
    assert_changes_only(|it| drop(it.files.insert("b.rhai".into(), "right = 3;".into())), "left = 2", "right = 3");
}

#[test]
fn a_value_that_goes_back_to_its_default_stays_spelt_out() {
    assert_changes_only(|it| it.lamps[0].candela = Lamp::default().candela, "5e1", "100.0");
    assert_changes_only(|it| it.robots[0].program.dead_band = 2, "4 /*", "2 /*");
    assert_changes_only(|it| it.lamps[1].spot = None, "Some((cone_deg: 40))", "None");
}

#[test]
fn what_is_added_or_removed_leaves_the_other_comments_with_their_things() {
    assert_changes_only(|it| it.lamps[0].height = 1.0, "5e1", "5e1, height: 1.0");
    assert_changes_only(|it| it.seed = 9, "\"},\n", "\"},\n  seed: 9,\n");
    assert_changes_only(|it| drop(it.files.remove("a.rhai")), r#""a.rhai": "left = 1;", "#, "");
    let (last, added) = (") // last, with no comma", "), // last, with no comma\n    (at: (0.0, 0.0)),");
    assert_changes_only(|it| it.lamps.push(Lamp::default()), last, added);
    let first_goes = |it: &mut Scene| {
        it.lamps.remove(0);
        it.lamps[0].draw = 2;
    };
    let both =
        "    (at: (1,0.50), candela: 5e1), // dim\n    (at: (0.3, 0.3), scatter: 0.1, spot: Some((cone_deg: 40))";
    assert_changes_only(first_goes, both, "    (at: (0.3, 0.3), scatter: 0.1, spot: Some((cone_deg: 40)), draw: 2");
}

fn change_at_random(scene: &mut Scene, random: &mut Generator) {
    let at = Point(random.random_range(0..3) as f32, 0.5);
    let (lamp, robot) = (random.random_range(0..=scene.lamps.len()), random.random_range(0..=scene.robots.len()));
    match (random.random_range(0..11), scene.lamps.get_mut(lamp), scene.robots.get_mut(robot)) {
        (0, ..) => scene.lamps.insert(lamp, Lamp { at, ..Lamp::default() }),
        (1, Some(_), _) => drop(scene.lamps.remove(lamp)),
        (2, Some(lamp), _) => lamp.spot = lamp.spot.is_none().then(Spot::default),
        (3, Some(lamp), _) => (lamp.at, lamp.candela) = (at, Lamp::default().candela),
        (4, ..) => scene.robots.insert(robot, Robot { at, ..Robot::default() }),
        (5, _, Some(_)) => drop(scene.robots.remove(robot)),
        (6, _, Some(robot)) => (robot.hardware.left_servo.rpm, robot.program) = (at.0, Default::default()),
        (7, ..) => scene.pucks.push(Puck { at, ..Puck::default() }),
        (8, ..) => drop(scene.files.insert(format!("{}.rhai", at.0), "// \"(,\n/* ]".into())),
        (9, ..) => drop(scene.files.pop_first()),
        _ => (scene.paused, scene.arena) = (!scene.paused, Default::default()),
    }
}

#[test]
fn any_changes_are_saved_and_the_opening_comment_stays() {
    let texts = SCENES.iter().map(|scene| scene.text.to_owned()).chain([TEXT.into(), read("tests/data/scene-v1.ron")]);
    for (seed, text) in (0..).zip(texts) {
        let mut random = Generator::seed_from_u64(seed);
        let mut text = format!("// Mine.\n{text}");
        for _ in 0..25 {
            let mut scene = parsed(&text);
            assert_eq!(scene.to_ron_like(&text), text);
            (0..random.random_range(1..5)).for_each(|_| change_at_random(&mut scene, &mut random));
            let saved = scene.to_ron_like(&text);
            assert!(saved.starts_with("// Mine.\n"), "from\n{text}\nto\n{saved}");
            assert_eq!(parsed(&saved), scene);
            text = saved;
        }
    }
}
