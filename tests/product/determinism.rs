//! One scene, seed and list of inputs give one state.

use photovore_sim::{
    Input, Playback, Simulation, StateHash, VERSION,
    scene::{ItemKind, Named, Point, Scene},
};

use crate::support::{Sandbox, add_robot, after, built_in, delete, drag_lamp, read, scene};

/// Every brain and every kind of thing, crowded enough that the least difference grows.
pub fn menagerie() -> Scene {
    scene(&read("tests/data/scene-v1.ron"))
}

/// The inputs of an eventful run of the menagerie, each with its tick.
pub fn events() -> Vec<(u64, Input)> {
    vec![
        (0, drag_lamp(&menagerie(), Point(0.4, 0.4))),
        (130, add_robot(Named::new("Merwil"), Point(0.6, 0.6))),
        (250, delete(ItemKind::Robot, 1)),
        (251, Input::Torch(Some(Point(0.9, 0.3)))),
        (420, add_robot(Named::with_text("Script", "merwol.rhai"), Point(1.0, 0.2))),
        (500, delete(ItemKind::Swarm, 0)),
        (500, drag_lamp(&menagerie(), Point(1.2, 0.8))),
        (610, Input::Forget(0)),
        (700, delete(ItemKind::Wall, 0)),
    ]
}

/// The state at each tick, after that tick's inputs.
pub fn play(playback: &mut Playback, inputs: &[(u64, Input)], until_tick: u64) -> Vec<StateHash> {
    let mut hashes = Vec::new();
    loop {
        let now = playback.tick();
        for (_, input) in inputs.iter().filter(|(tick, _)| *tick == now) {
            playback.send(input.clone()).unwrap();
        }
        hashes.push(playback.simulation().state_hash());
        if now == until_tick {
            return hashes;
        }
        playback.step();
    }
}

fn hashes(scene: Scene, inputs: &[(u64, Input)]) -> Vec<StateHash> {
    play(&mut Playback::new(scene).unwrap(), inputs, 900)
}

#[test]
fn the_same_inputs_give_the_same_run_and_each_input_matters() {
    let whole = hashes(menagerie(), &events());
    assert!(whole == hashes(menagerie(), &events()));
    assert_ne!(whole.last(), hashes(Scene { seed: 99, ..menagerie() }, &events()).last());
    for left_out in [0, 3, 4, 7] {
        let mut fewer = events();
        fewer.remove(left_out);
        assert_ne!(whole.last(), hashes(menagerie(), &fewer).last(), "input {left_out} changed nothing");
    }
}

#[test]
fn this_version_of_the_simulation_still_gives_the_run_that_it_always_did() {
    let found = hashes(menagerie(), &events())[900].to_string();
    assert!(
        read("tests/data/pinned-hash.txt").trim() == format!("{VERSION} {found}"),
        "Runs have changed, so saved ones no longer replay. If that is meant, raise `sim::VERSION`, and write it with \
         {found} to tests/data/pinned-hash.txt."
    );
}

#[test]
fn reset_starts_the_same_run_again() {
    let mut playback = Playback::new(menagerie()).unwrap();
    let before = play(&mut playback, &[], 300);
    playback.reset_to(playback.simulation().scene().clone()).unwrap();
    assert!(before == play(&mut playback, &[], 300));
}

#[test]
fn reset_keeps_edits() {
    let mut playback = Playback::new(menagerie()).unwrap();
    play(&mut playback, &events(), 750);
    let edited = Scene::clone(playback.simulation().scene());
    assert_eq!(edited.lamps[0].at, Point(1.2, 0.8));
    playback.reset_to(playback.simulation().scene().clone()).unwrap();
    assert!(play(&mut playback, &[], 900) == hashes(edited, &[]));
}

#[test]
fn a_snapshot_carries_on_in_another_simulation() {
    let (mut playback, inputs) = (Playback::new(menagerie()).unwrap(), events());
    play(&mut playback, &inputs, 200);
    let snapshot = playback.simulation().snapshot();
    let expected = play(&mut playback, &inputs, 900);

    let mut used = after(built_in("pucks", 1, &[]), 3.0);
    used.restore(&snapshot);
    for mut world in [Simulation::from(&snapshot), used] {
        for (tick, expected) in (200..).zip(&expected) {
            for (_, input) in inputs.iter().filter(|(own, _)| *own == tick) {
                world.apply(input).unwrap();
            }
            assert_eq!(world.state_hash(), *expected, "at tick {tick}");
            world.step();
        }
    }
}

#[test]
fn the_binary_and_the_library_agree_whatever_is_written_on_the_way() {
    let sandbox = Sandbox::new().with("scene.ron", menagerie().to_ron());
    let expected = after(menagerie(), 10.0).state_hash().to_string();
    for options in ["", "--csv out.csv --every 0.02", "--save-run out.run"] {
        assert_eq!(sandbox.json(&format!("run scene.ron --seconds 10 {options}"))["state_hash"], expected);
    }
}
