//! Every kind of input survives a snapshot and a saved run, and shows in the hash.

use std::collections::BTreeSet;

use photovore_sim::{
    Input, Playback,
    scene::{Edit, ItemKind, Lamp, Named, Opponent, Point, Pong, Puck, Scene},
};

use crate::support::{assert_it_repeats, built_in};

/// Each names the input that it tries. A new kind doesn't compile until it has a name, and then needs a case.
macro_rules! kinds {
    ($($name:literal: $pattern:pat,)*) => {
        const KINDS: &[&str] = &[$($name),*];

        fn kind(input: &Input) -> &'static str {
            let edit = if let Input::Edits(edits) = input { edits.first() } else { None };
            match (input, edit) {
                $($pattern => $name,)*
                (Input::Edits(_), None) => unreachable!("an input with no edits does nothing"),
            }
        }
    };
}

kinds! {
    "insert": (Input::Edits(_), Some(Edit::Insert(..))),
    "replace": (Input::Edits(_), Some(Edit::Replace(..))),
    "remove": (Input::Edits(_), Some(Edit::Remove(_))),
    "detach": (Input::Edits(_), Some(Edit::Detach { .. })),
    "rejoin": (Input::Edits(_), Some(Edit::Rejoin { .. })),
    "setup": (Input::Edits(_), Some(Edit::Setup(_))),
    "pong": (Input::Edits(_), Some(Edit::Pong(_))),
    "file": (Input::Edits(_), Some(Edit::File { .. })),
    "event": (Input::Event(_), _),
    "torch": (Input::Torch(_), _),
    "paddle": (Input::Paddle(_), _),
    "forget": (Input::Forget(_), _),
    "carry on": (Input::CarryOn(_), _),
    "remote": (Input::Remote { .. }, _),
    "answer": (Input::Answer { .. }, _),
    "steer": (Input::Steer { .. }, _),
    "pulses": (Input::Pulses { .. }, _),
}

struct Case {
    scene: Scene,
    /// Brings a run to where the input can be sent.
    prepare: fn(&mut Playback),
    input: Input,
}

fn edit(edit: Edit) -> Input {
    Input::Edits(vec![edit])
}

fn detach_as_random(scene: &Scene) -> Input {
    let mut robot = Box::new(scene.swarms[0].member(0, Point(0.3, 0.3), 0.0));
    robot.brain = Named::new("Random");
    edit(Edit::Detach { swarm: 0, member: 0, index: 0, robot })
}

/// Hands the learner to a server, and steps until `asker` waits for it.
fn await_a_question(playback: &mut Playback, asker: u32) {
    playback.send(Input::Remote { learner: 0, on: true }).unwrap();
    let is_waiting = |playback: &Playback| {
        let remote = playback.simulation().learners()[0].remote.as_ref().unwrap();
        remote.latest_questions().iter().any(|question| remote.awaits(asker, question.number))
    };
    while !is_waiting(playback) {
        assert!(playback.tick() < 10_000, "no question came");
        playback.step();
    }
}

fn cases() -> Vec<Case> {
    let (room, script, bumper) = (built_in("welcome", &[]), built_in("own-brain", &[]), built_in("bumper", &[]));
    let pong = built_in("pong", &["pong.crossing_s=0.2"]);
    let against_a_person = built_in("pong", &["pong.opponent=Person"]);
    let plain = |scene: &Scene, input| Case { scene: scene.clone(), prepare: |_| {}, input };
    let mut sunny = room.setup();
    sunny.arena.ambient_lux = 5000.0;
    let script_name = script.files.keys().next().unwrap().clone();
    let answer = |scene: &Scene, asker| {
        let action = scene.learner_config(&scene.learners[0]).unwrap().strategies().last().unwrap().id;
        Input::Answer { learner: 0, asker, action }
    };
    vec![
        plain(&room, edit(Edit::Insert(0, Puck { at: Point(0.2, 0.2), ..Puck::default() }.into()))),
        plain(&room, edit(Edit::Replace(0, Lamp { at: Point(0.2, 0.2), ..room.lamps[0].clone() }.into()))),
        plain(&room, edit(Edit::Remove(ItemKind::Lamp.at(0)))),
        plain(&room, detach_as_random(&room)),
        Case {
            scene: room.clone(),
            prepare: |playback| drop(playback.send(detach_as_random(playback.simulation().scene())).unwrap()),
            input: edit(Edit::Rejoin { swarm: 0, member: 0, index: 0 }),
        },
        plain(&room, edit(Edit::Setup(Box::new(sunny)))),
        plain(&pong, edit(Edit::Pong(Some(Pong { opponent: Opponent::Person, ..pong.pong.clone().unwrap() })))),
        plain(&script, edit(Edit::File { name: script_name, text: Some("left = 100; right = -100;".into()) })),
        plain(&room, Input::Event("lamps.0.candela=0".into())),
        plain(&room, Input::Torch(Some(Point(0.5, 0.5)))),
        plain(&against_a_person, Input::Paddle(100.0)),
        plain(&pong, Input::Forget(0)),
        plain(&bumper, Input::Forget(0)),
        Case { scene: pong.clone(), prepare: |it| drop(it.send(Input::Forget(0)).unwrap()), input: Input::CarryOn(0) },
        plain(&pong, Input::Remote { learner: 0, on: true }),
        plain(&bumper, Input::Remote { learner: 0, on: true }),
        Case { scene: pong.clone(), prepare: |it| await_a_question(it, 1), input: answer(&pong, 1) },
        Case { scene: bumper.clone(), prepare: |it| await_a_question(it, 0), input: answer(&bumper, 0) },
        plain(&room, Input::Steer { robot: 0, wheels: Some([100, -40]) }),
        plain(&bumper, Input::Steer { robot: 0, wheels: Some([100, 100]) }),
        plain(&room, Input::Pulses { robot: 0, left_us: 1900, right_us: 1900 }),
        plain(&bumper, Input::Pulses { robot: 0, left_us: 1900, right_us: 1900 }),
    ]
}

#[test]
fn each_survives_a_snapshot_and_a_saved_run_and_changes_the_hash() {
    const BEFORE: u64 = 1013;
    const AFTER: u64 = 300;
    let mut tried = BTreeSet::new();
    for Case { scene, prepare, input } in cases() {
        println!("{} in {}", kind(&input), scene.name);
        tried.insert(kind(&input));
        let [mut playback, mut control] = [(); 2].map(|()| {
            let mut playback = Playback::new(scene.clone()).unwrap();
            playback.seek(BEFORE);
            prepare(&mut playback);
            playback
        });
        assert_eq!(playback.simulation().state_hash(), control.simulation().state_hash());
        playback.send(input).unwrap();
        assert_it_repeats(&mut playback, AFTER);
        control.seek(playback.tick());
        assert_ne!(playback.simulation().state_hash(), control.simulation().state_hash());
    }
    assert_eq!(tried, KINDS.iter().copied().collect());
}
