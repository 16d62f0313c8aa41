//! A scene's events change the running world, and never the scene as it is written.

use std::fs;

use photovore_sim::{
    Input, Playback,
    scene::{Edit, Generator, ItemKind, Lamp, Point, Scene, link},
    ticks,
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use crate::support::{assert_it_repeats, assert_says, first, play, read, refusal};

fn room(events: &[(f32, &str)]) -> String {
    let events = String::from_iter(events.iter().map(|(at_s, set)| format!("(at_s: {at_s}, set: {set:?}),\n")));
    format!(
        r#"(events: [
{events}],
        lamps: [(at: (0.5, 0.5)), (at: (1.5, 1.5))], walls: [(from: (1, 0), to: (1, 0.8))], pucks: [(at: (0.3, 1.7))],
        robots: [(brain: Merwil, at: (1.5, 0.5))], zones: [(name: "nest", from: (0, 0), to: (1, 1))],
        swarms: [(brain: Script("a.rhai"), count: 6, params: {{"turn": 10, "speed": 80}})],
        files: {{"a.rhai": "left = params.speed; right = params.turn + reading / 10;", "b.rhai": "left = 100;"}})"#
    )
}

const CHANGES: [&str; 14] = [
    "lamps.1.at=(0.2, 1.8)",
    "lamps.*.candela=0",
    "walls.0.to=(1, 0.1)",
    "walls=[]",
    "arena.ambient_lux=3000",
    "pucks.0.at=(1.5, 1)",
    "robots.0.hardware.left_servo.rpm=0",
    "robots[0].hardware.swapped_leads=true",
    "robots.0.hardware.sensor.covered=true",
    "robots.0.battery.capacity_j=1",
    "swarms.0.params.turn=-60",
    "swarms.0.count=9",
    r#"swarms.0.brain=Script("b.rhai")"#,
    r#"robots=[(brain: Merwol, at: (1.5, 0.5)), (brain: Random, at: (1.8, 1.8))]"#,
];

#[test]
fn an_event_does_what_the_same_edit_would_and_leaves_the_written_scene_alone() {
    let mut untouched = play(&room(&[]));
    untouched.seek(ticks(30.0));
    for change in CHANGES {
        let (mut timed, mut by_hand) = (play(&room(&[(2.5, change)])), play(&room(&[])));
        let written = timed.simulation().scene().clone();
        by_hand.seek(125);
        timed.seek(125);
        assert_eq!(timed.simulation().state_hash(), by_hand.simulation().state_hash(), "before {change}");

        let (path, value) = change.split_once('=').unwrap();
        by_hand.set(path, value).unwrap();
        by_hand.seek(ticks(30.0));
        assert_it_repeats(&mut timed, ticks(27.5));
        assert_eq!(timed.simulation().state_hash(), by_hand.simulation().state_hash(), "{change}");
        assert_ne!(timed.simulation().state_hash(), untouched.simulation().state_hash(), "{change}");
        assert_eq!((timed.simulation().scene(), timed.inputs()), (&written, &[][..]));
        assert_eq!(
            Scene { events: Vec::new(), ..(**timed.simulation().scene_now()).clone() },
            **by_hand.simulation().scene()
        );

        timed.seek(100);
        assert_eq!(timed.simulation().scene_now(), &written, "rewound to before {change}");
    }
}

#[test]
fn events_happen_in_order_of_time_and_then_of_the_list() {
    let set = ["arena.ambient_lux=1", "arena.ambient_lux=2", "arena.ambient_lux=3", "arena.ambient_lux=4"];
    let mut playback = play(&room(&[(2.0, set[0]), (1.0, set[1]), (1.0, set[2]), (0.0, set[3])]));
    for (tick, lux) in [(0, 10.0), (1, 4.0), (50, 4.0), (51, 3.0), (101, 1.0)] {
        playback.seek(tick);
        assert_eq!(playback.simulation().scene_now().arena.ambient_lux, lux, "at tick {tick}");
    }
}

#[test]
fn an_edit_after_an_event_changes_only_its_own_value_in_both_scenes() {
    let events = [
        "lamps.0.at=(0.2, 0.2)",
        "robots.0.hardware.left_servo.rpm=0",
        "swarms.0.params.turn=-60",
        "arena.ambient_lux=5",
    ];
    let edits = [
        ("lamps.0.candela", "7"),
        ("robots.0.hardware.left_servo.reversed", "true"),
        ("robots.0.hardware.mass_kg", "0.2"),
        ("swarms.0.params.speed", "5"),
        ("name", "Mine"),
    ];
    let text = room(&events.map(|set| (1.0, set)));
    let mut playback = play(&text);
    playback.seek(60);
    let (written, running) = (playback.simulation().scene().clone(), playback.simulation().scene_now().clone());
    let mut undo = Vec::new();
    for (path, value) in edits {
        let edits = playback.simulation().scene().edits_to_set(&format!("{path}={value}").parse().unwrap()).unwrap();
        undo.push(playback.send(Input::Edits(edits)).unwrap());
    }
    let changes = edits.map(|(path, value)| format!("{path}={value}").parse().unwrap());
    assert_eq!(**playback.simulation().scene(), written.with_all(&changes).unwrap());
    assert_eq!(**playback.simulation().scene_now(), running.with_all(&changes).unwrap());
    assert_it_repeats(&mut playback, 50);

    undo.into_iter().rev().for_each(|edits| drop(playback.send(Input::Edits(edits)).unwrap()));
    assert_eq!((playback.simulation().scene(), playback.simulation().scene_now()), (&written, &running));

    playback.set("lamps.0.at", "(1.9, 0.1)").unwrap();
    assert_eq!(playback.simulation().scene_now().lamps[0].at, Point(1.9, 0.1), "a hand overrules an event");
    playback.set("robots.0.hardware.left_servo.rpm", "75").unwrap();
    assert_eq!(playback.simulation().scene_now().robots, written.robots, "even with the value that is written");
    assert_it_repeats(&mut playback, 50);
}

#[test]
fn an_event_follows_its_entry_through_the_list_and_goes_with_it() {
    let mut playback =
        play(&room(&[(9.0, "lamps.0.candela=1"), (9.0, "lamps[1].candela=2"), (9.0, "lamps.*.height=1")]));
    let written = playback.simulation().scene().clone();
    let sets =
        |playback: &Playback| Vec::from_iter(playback.simulation().scene().events.iter().map(|it| it.set.clone()));
    let undo = playback.send(Input::Edits(vec![Edit::Remove(ItemKind::Lamp.at(0))])).unwrap();
    assert_eq!(sets(&playback), ["lamps.0.candela=2", "lamps.*.height=1"]);
    playback.send(Input::Edits(undo)).unwrap();
    assert_eq!(playback.simulation().scene(), &written);

    playback.send(Input::Edits(vec![Edit::Insert(1, Lamp::default().into())])).unwrap();
    assert_eq!(sets(&playback), ["lamps.0.candela=1", "lamps.2.candela=2", "lamps.*.height=1"]);
}

#[test]
fn an_edit_that_would_spoil_an_event_is_refused() {
    let mut playback = play(&room(&[(9.0, "swarms.0.params.turn=1")]));
    assert_says(playback.set("swarms.0.params", r#"{"speed": 1}"#).unwrap_err(), &["events[0].set", "`turn`"]);
}

#[test]
fn random_edits_among_events_never_leak_them_and_always_undo() {
    let edits = [
        "lamps.0.candela=7",
        "lamps.1.at=(1, 1)",
        "walls.0.height=0.1",
        "robots.0.heading_deg=40",
        "robots.0.brain=Random",
        "swarms.0.count=4",
        "swarms.0.params.speed=20",
        "zones.0.name=home",
        "arena.size=(2.5, 2.5)",
        "pucks.0.radius=0.04",
        "walls=[(from: (0, 1), to: (0.2, 1)), (from: (2, 1), to: (1.8, 1))]",
        "swarms.0.colour=red",
    ];
    let mut taken = 0;
    for seed in 0..40 {
        let mut dice = Generator::seed_from_u64(seed);
        // In this order, none takes away what a later one needs.
        let mut chosen = Vec::from_iter((0..4).map(|_| dice.random_range(0..CHANGES.len())));
        chosen.sort_unstable();
        let events =
            Vec::from_iter(chosen.iter().zip(0_u8..).map(|(&it, place)| (0.3 * f32::from(place), CHANGES[it])));
        let mut playback = play(&room(&events));
        let original = playback.simulation().scene().clone();
        let (mut expected, mut undo) = ((*original).clone(), Vec::new());
        for _ in 0..8 {
            playback.seek(playback.tick() + dice.random_range(0..15));
            let change = edits.choose(&mut dice).unwrap().parse().unwrap();
            let edits = expected.edits_to_set(&change).unwrap();
            undo.push(
                playback.send(Input::Edits(edits)).unwrap_or_else(|problem| panic!("seed {seed}, {change}: {problem}")),
            );
            expected = expected.with_all(&[change]).unwrap();
            assert_eq!(**playback.simulation().scene(), expected, "seed {seed}");
            taken += 1;
        }
        assert_it_repeats(&mut playback, 60);
        undo.into_iter().rev().for_each(|edits| drop(playback.send(Input::Edits(edits)).unwrap()));
        assert_eq!(playback.simulation().scene(), &original, "seed {seed}");
    }
    assert_eq!(taken, 320);
}

#[test]
fn a_bad_event_is_refused_at_load_by_name_and_line() {
    for (set, expected) in [
        ("lamps.0.candella=5", "`candela`"),
        ("lamps.2.candela=5", "no entry 2"),
        ("lamps.0.candela=-5", "lamps[0].candela: must be from 0"),
        ("lamps.0.at=(5, 5)", "outside the arena"),
        ("lamps.0.candela", "expected PATH=VALUE"),
        ("swarms.0.params.trun=5", "`turn`"),
        ("swarms.0.count=90000", "cannot fit"),
        ("robots.0.brain=Merwal", "`Merwal`"),
        (r#"robots.0.sensors=[(name: "a", kind: Sonar)]"#, "`Sonar`"),
        ("events=[]", "cannot change `events`"),
        ("files={}", "cannot change `files`"),
        // The event before it has taken the wall away.
        ("walls.0.height=1", "no entry 0"),
    ] {
        assert_says(refusal(&room(&[(1.0, "walls=[]"), (2.0, set)])), &["trial.ron:3:", "events[1].set", expected]);
    }
    let lost = refusal(&room(&[(1.0, r#"swarms.0.params={"speed": 1}"#)]));
    assert_says(lost, &["a.rhai:1:", "events[0]", "no parameter `turn`"]);
    assert_says(refusal(&read("tests/data/creatures.ron").replace('\n', "\r")), &["CR alone"]);
    let many = vec![(1.0, "seed=2"); 1001];
    assert_says(refusal(&room(&many)), &["limit of 1000 events"]);
}

#[test]
fn an_event_that_cannot_happen_when_its_time_comes_is_told() {
    let mut playback = play(&room(&[(1.0, "swarms.0.lamp_clearance=50")]));
    playback.seek(51);
    assert_says(&playback.simulation().refused_events()[0], &["events[0]", "did not happen at 1 s", "cannot fit"]);
    playback.seek(50);
    assert_eq!(playback.simulation().refused_events(), [""; 0]);
}

#[test]
fn a_script_that_only_an_event_names_is_read_from_beside_the_scene() {
    let folder = tempfile::tempdir().unwrap();
    let text = r#"(robots: [(brain: External, at: (1, 1))], events: [(at_s: 1, set: "robots.0.brain=Script(\"later.rhai\")")])"#;
    fs::write(folder.path().join("a.ron"), text).unwrap();
    assert_says(Scene::open(folder.path().join("a.ron"), &[]).unwrap_err(), &["events[0].set", "later.rhai"]);
    fs::write(folder.path().join("later.rhai"), "left = 100;").unwrap();
    let mut playback = Playback::new(Scene::open(folder.path().join("a.ron"), &[]).unwrap().scene).unwrap();
    playback.seek(70);
    assert!(first(&playback).wheel_speeds_m_s()[0] > 0.09);
}

#[test]
fn a_scene_with_all_that_a_creature_can_have_rewinds_and_travels_in_a_file_and_a_link() {
    let mut playback = play(&read("tests/data/creatures.ron"));
    let mut was_flat = false;
    for _ in 0..4 {
        assert_it_repeats(&mut playback, ticks(7.3));
        was_flat |= playback.simulation().robots().any(|robot| robot.is_flat());
    }
    assert!(was_flat && playback.simulation().robots().all(|robot| robot.brain().fault().is_none()));

    let scene = playback.simulation().scene();
    let link = link::write("https://example.org/", scene).unwrap();
    for copy in [Scene::from_ron(&scene.to_ron()).unwrap(), Scene::open(link, &[]).unwrap().scene] {
        let mut copy = Playback::new(copy).unwrap();
        copy.seek(playback.tick());
        assert_eq!(copy.simulation().state_hash(), playback.simulation().state_hash());
    }
}
