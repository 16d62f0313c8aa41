//! Scenes with a few robots, each of which matters.

use photovore_brain::LightChange;
use photovore_sim::{
    Input, Simulation,
    brains::enactive::LastEnactment,
    scene::{Edit, Point},
};

use super::{Claims, RANDOM, beside_random_turns, run_both, twins};
use crate::support::{after, built_in, drag_lamp, first, mean, named};

/// One that hasn't arrived counts as arriving now.
fn arrival_s(world: &Simulation, name: &str) -> f64 {
    named(world, name).arrived_s().unwrap_or(world.seconds())
}

fn distance_m(world: &Simulation, name: &str) -> f64 {
    named(world, name).lamp_distance_m().unwrap().into()
}

fn mean_distance_m(world: &Simulation) -> f64 {
    mean(world.robots().filter_map(|robot| robot.lamp_distance_m()))
}

fn follows_one_lamp(name: &str, seed: u64, claims: &mut Claims) {
    let mut worlds = beside_random_turns(name, seed, 5.0);
    assert!(worlds[0].scene().paused && worlds[0].robots().len() == 1 && worlds[0].scene().lamps.len() == 1);
    let share_by_the_rule = |world: &mut Simulation| {
        mean((0..50).map(|_| {
            world.run_for(0.2);
            let last = first(world).figure::<LastEnactment>().unwrap().0.unwrap();
            (last.next.turn() != last.enacted.turn()) == (last.enacted.outcome() == LightChange::Darker)
        }))
    };
    claims.more("share of turns by MERWOL's rule, 5 to 15 s", RANDOM, worlds.each_mut().map(share_by_the_rule));
    run_both(&mut worlds, 165.0);
    claims.less("distance to the lamp at 180 s, m", RANDOM, worlds.each_ref().map(mean_distance_m));
    for world in &mut worlds {
        world.apply(&drag_lamp(world.scene(), Point(0.3, 0.3))).unwrap();
        world.run_for(30.0);
    }
    claims.less("the same 30 s after it is moved, m", RANDOM, worlds.each_ref().map(mean_distance_m));
}

pub fn merwol(seed: u64, claims: &mut Claims) {
    follows_one_lamp("merwol", seed, claims);
}

pub fn merwil(seed: u64, claims: &mut Claims) {
    follows_one_lamp("merwil", seed, claims);
}

pub fn race(seed: u64, claims: &mut Claims) {
    let world = after(built_in("race", seed, &[]), 120.0);
    let [classical_s, random_s] = ["Classical", "Random"].map(|name| arrival_s(&world, name));
    claims.less("the classical robot's time, s, of at most 120", RANDOM, [classical_s, random_s]);
    for name in ["MERWOL", "MERWIL"] {
        let own_s = arrival_s(&world, name);
        claims.less(
            &format!("{name}'s lag behind it, s"),
            "its lead over random turns",
            [own_s - classical_s, random_s - own_s],
        );
    }
}

pub fn bad_habit(seed: u64, claims: &mut Claims) {
    let unlucky_m =
        |change| twins("bad-habit", seed, [&[], &[change]], 40.0).map(|world| distance_m(&world, "Unlucky"));
    let figure = "Unlucky's distance to the lamp at 40 s, m";
    claims.more(figure, "no first scheme", unlucky_m("robots.0.program.skip_first_scheme=true"));
    claims.more("the same", "facing the lamp", unlucky_m("robots.0.heading_deg=80"));
    let twin_m = beside_random_turns("bad-habit", seed, 40.0).map(|world| distance_m(&world, "Twin"));
    claims.less("its twin's distance, m", RANDOM, twin_m);
}

pub fn workshop(seed: u64, claims: &mut Claims) {
    let [world, repaired] = twins("workshop", seed, [&[], &["robots.*.hardware=()"]], 60.0);
    let times_s = |name| [&world, &repaired].map(|world| arrival_s(world, name));
    claims.less(
        "Mis-trimmed's time, s, of at most 60",
        "Healthy",
        ["Mis-trimmed", "Healthy"].map(|name| arrival_s(&world, name)),
    );
    for name in ["Tired", "Flat", "Backwards"] {
        claims.more(&format!("{name}'s time, s"), "repaired", times_s(name));
    }
}

pub fn own_brain(seed: u64, claims: &mut Claims) {
    let [mut world, random] = beside_random_turns("own-brain", seed, 45.0);
    claims.less("distance to the lamp at 45 s, m", RANDOM, [&world, &random].map(mean_distance_m));
    let name = "scripts/merwol.rhai".to_owned();
    let text = world.scene().files[&name].replace("reading < memory.last - 2", "reading > memory.last + 2");
    let unedited = Simulation::from(&world.snapshot());
    world.apply(&Input::Edits(vec![Edit::File { name, text: Some(text.into()) }])).unwrap();
    let mut worlds = [world, unedited];
    run_both(&mut worlds, 30.0);
    claims.more("the same 30 s after the edit, m", "no edit", worlds.each_ref().map(mean_distance_m));
}
