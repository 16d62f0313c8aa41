//! What a learner knows, carried from one run to another.

use photovore_files::Source;
use photovore_sim::{Input, Simulation};

use crate::support::{Sandbox, after, assert_says, built_in};

fn load(world: &mut Simulation, state: &str) {
    let edits = world.scene().learned_state_edits(0, &Source::new("state.json", state)).unwrap();
    world.apply(&Input::Edits(edits)).unwrap();
}

#[test]
fn save_forget_load_and_continue_equals_an_unbroken_run() {
    for name in ["pong", "bumper"] {
        let mut world = after(built_in(name, 1, &[]), 0.0);
        for _ in 0..3 {
            world.run_for(100.0);
            let state = world.learners()[0].context.save();
            world.apply(&Input::Forget(0)).unwrap();
            assert_eq!(world.learners()[0].context.updates(), 0);
            load(&mut world, &state);
        }
        world.run_for(100.0);
        assert_eq!(world.state_hash(), after(built_in(name, 1, &[]), 400.0).state_hash(), "{name}");
    }
}

#[test]
fn loaded_state_is_saved_with_the_scene() {
    let state = after(built_in("pong", 1, &[]), 200.0).learners()[0].context.save();
    let mut world = after(built_in("pong", 2, &[]), 0.0);
    load(&mut world, &state);
    let reopened = crate::support::world(&world.scene().to_ron());
    assert_eq!(reopened.learners()[0].context.save(), state);
}

#[test]
fn the_state_option_carries_training_over() {
    let sandbox = Sandbox::new();
    let returns = |line: &str| sandbox.json(line)["pong"]["returns"].as_u64().unwrap();
    assert!(returns("run pong --balls 100") < 50);
    sandbox.succeeds("run pong --balls 3000 --state pong.json");
    let trained = sandbox.read("pong.json");
    assert!(returns("run pong --balls 100 --seed 2 --state pong.json") > 90);
    assert_ne!(sandbox.read("pong.json"), trained);
}

#[test]
fn state_from_another_configuration_is_refused_and_left_alone() {
    let sandbox = Sandbox::new().with("notes.json", "{}");
    sandbox.succeeds("run bumper --state bumper.json");
    for (file, cause) in [("bumper.json", "another configuration"), ("notes.json", "not a learned state")] {
        let before = sandbox.read(file);
        assert_says(&sandbox.fails(&format!("run pong --state {file}")), &[file, cause]);
        assert_eq!((sandbox.read(file), sandbox.file_count()), (before, 2));
    }
}

#[test]
fn state_that_is_larger_than_a_scene_loads_again() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run pong --balls 10 --state a.json");
    let padded = sandbox.read("a.json") + " ".repeat(40 << 20).as_str();
    sandbox.with("a.json", padded).succeeds("run pong --balls 10 --state a.json");
}
