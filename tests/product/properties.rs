//! Properties of any scene and any edits. Values are drawn from each field's declared range, ends included.

use photovore_files::Source;
use photovore_sim::{
    Input, Playback, Registry, Run,
    scene::{
        Edit, Folder, Generator, Item, ItemKind, Lamp, Layout, Named, Point, Puck, Robot, Scene, Size, Swarm, Wall,
        table::{Table, Value},
    },
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rand::{RngExt, SeedableRng};

use crate::{determinism::menagerie, support::after};

fn draw(random: &mut Generator, least: f64, most: f64) -> f64 {
    match random.random_range(0..4) {
        0 => least,
        1 => most,
        2 => random.random_range(least..=most.min(least + 1.0)),
        _ => random.random_range(least..=most),
    }
}

fn scramble(table: &mut dyn Table, text: &str, random: &mut Generator) {
    let point = |random: &mut Generator| Point(draw(random, 0.0, 1.5) as f32, draw(random, 0.0, 1.0) as f32);
    for field in table.fields() {
        let (least, most) = field.range.into_inner();
        match field.value {
            Value::Point(at) => *at = point(random),
            _ if random.random_bool(0.6) => {}
            Value::Real(number) => *number = draw(random, least, most) as f32,
            Value::Whole(number) => {
                number.set(draw(random, least, if field.name == "count" { 12.0 } else { most }) as u32)
            }
            Value::Seed(seed) => *seed = random.random(),
            Value::Flag(flag) => *flag = !*flag,
            Value::Text(own) => *own = text.into(),
            Value::Points(points) => *points = (0..random.random_range(0..4)).map(|_| point(random)).collect(),
            Value::Size(size) => *size = Size(draw(random, 1.5, most) as f32, draw(random, 1.0, most) as f32),
            Value::Valences(valences) => *valences = valences.map(|_| draw(random, least, most) as i8),
            Value::Layout(layout) => *layout = Layout::Grid,
            Value::Named(brain) => {
                let own = ["Merwol", "Merwil", "Random", "Classical"].map(Named::new);
                let others = [Named::with_text("Bumper", "room"), Named::with_text("Script", "merwol.rhai")];
                *brain = [&own[..], &others].concat().swap_remove(random.random_range(0..6));
            }
            Value::Table(inner) => scramble(inner, text, random),
            Value::Optional(optional) => {
                optional.set_present(random.random_bool(0.8));
                optional.table().into_iter().for_each(|inner| scramble(inner, text, random));
            }
            Value::Sensors(_)
            | Value::Params(_)
            | Value::Colour(_)
            | Value::Members(_)
            | Value::Opponent(_)
            | Value::Scheme(_) => {}
        }
    }
}

/// It may well be one that the scene refuses.
fn any_edit(scene: &Scene, text: &str, random: &mut Generator) -> Edit {
    let items: [Item; 5] = [
        Lamp::default().into(),
        Wall::default().into(),
        Puck::default().into(),
        Robot::default().into(),
        Swarm::default().into(),
    ];
    let mut item = items[random.random_range(0..5)].clone();
    scramble(item.table(), text, random);
    let (index, swarm, member) =
        (random.random_range(0..=scene.count(item.kind())), random.random_range(0..3), random.random_range(0..4));
    match (random.random_range(0..10), item) {
        (0..=2, Item::Robot(robot)) => Edit::Detach { swarm, member, index, robot },
        (0..=3, item) => Edit::Insert(index, item),
        (4..=6, item) => Edit::Replace(index, item),
        (7, _) => Edit::Remove(ItemKind::ALL[random.random_range(0..ItemKind::ALL.len())].at(index)),
        (8, _) => Edit::File { name: text.into(), text: random.random_bool(0.7).then(|| text.into()) },
        _ => {
            let mut setup = scene.setup();
            scramble(&mut setup, text, random);
            Edit::Setup(Box::new(setup))
        }
    }
}

/// The menagerie, edited as it runs, and the undo stack.
fn edited(seed: u64, texts: &[String]) -> (Playback, Vec<Vec<Edit>>) {
    let (mut playback, mut undo) = (Playback::new(menagerie()).unwrap(), Vec::new());
    let mut random = Generator::seed_from_u64(seed);
    for text in texts {
        let scene = playback.simulation().scene().clone();
        let edits = (0..random.random_range(1..3)).map(|_| any_edit(&scene, text, &mut random)).collect();
        match playback.send(Input::Edits(edits)) {
            Ok(inverse) => undo.push(inverse),
            Err(_) => assert_eq!(playback.simulation().scene(), &scene),
        }
        playback.seek(playback.tick() + random.random_range(0..4));
    }
    (playback, undo)
}

fn awkward_texts() -> impl Strategy<Value = Vec<String>> {
    let awkward = ["\"", "#", "\\", "\r\n", "\r", "\0", "\u{feff}", "r#\"", "//", "/*", ")", "'", "é", "🦋", " "];
    let piece = prop_oneof![3 => prop::sample::select(awkward.to_vec()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat()), 1..25)
}

fn as_read_from_disk(name: &str, text: &str) -> Source {
    Source::decode(name, text.as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Config::default() })]

    #[test]
    fn undoing_any_edits_restores_the_scene(seed: u64, texts in awkward_texts()) {
        let (mut playback, undo) = edited(seed, &texts);
        let mut waiting = Vec::new();
        for inverse in undo.into_iter().rev() {
            waiting.extend(inverse);
            match playback.send(Input::Edits(waiting.clone())) {
                Ok(_) => waiting.clear(),
                // A wall may since have been laid over a swarm's region. It then comes back when that wall goes.
                Err(problem) => prop_assert!(problem.to_string().contains("this swarm cannot fit"), "{problem}"),
            }
        }
        prop_assert_eq!(&**playback.simulation().scene(), &menagerie());
        prop_assert_eq!(playback.simulation().robots().len(), 28);
    }

    #[test]
    fn any_scene_saves_loads_and_runs_the_same_with_finite_numbers(seed: u64, texts in awkward_texts()) {
        let scene = Scene::clone(edited(seed, &texts).0.simulation().scene());
        let loaded = Registry::default().load(&as_read_from_disk("a.ron", &scene.to_ron()), &Folder::None, &[]).unwrap().scene;
        prop_assert_eq!(&loaded, &scene);
        let world = after(loaded, 1.0);
        prop_assert_eq!(world.state_hash(), after(scene, 1.0).state_hash());
        for robot in world.robot_summaries() {
            prop_assert!(world.scene().floor().contains([robot.x, robot.y].into()), "{robot:?}");
            prop_assert!([robot.x, robot.y, robot.heading_deg, robot.lux].iter().all(|it| it.is_finite()), "{robot:?}");
        }
        prop_assert!(world.pucks().all(|(_, pose)| pose.at.is_finite()));
    }

    #[test]
    fn any_edited_run_saves_and_replays(seed: u64, texts in awkward_texts()) {
        let (playback, _) = edited(seed, &texts);
        let mut replay = Playback::replay(Run::parse(&as_read_from_disk("a.run", &playback.to_run().to_ron())).unwrap(), &Registry::default()).unwrap();
        replay.seek(playback.tick());
        prop_assert_eq!((replay.simulation().state_hash(), replay.divergence()), (playback.simulation().state_hash(), None));
    }

    #[test]
    fn a_damaged_file_is_refused_or_runs(damage in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, "[-(),:\"0-9e.é\\[\\]]{0,2}"), 1..3)) {
        let mut text: Vec<char> = crate::support::built_in("welcome", 1, &[]).to_ron().chars().collect();
        for (at, removed, inserted) in damage {
            let at = at.index(text.len() - 3);
            text.splice(at..at + removed, inserted.chars());
        }
        match Scene::from_ron(&String::from_iter(text)) {
            Ok(scene) => prop_assert!(after(scene, 0.2).robots().all(|robot| robot.pose().at.is_finite())),
            Err(error) => prop_assert!(error.to_string().starts_with("scene:")),
        }
    }
}
