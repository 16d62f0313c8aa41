//! Each built-in scene does what its text says. A scene's function measures that, and its controls, for one seed.

mod classics;
mod crowds;
mod learners;
mod lessons;

use std::{collections::BTreeSet, fs};

use bevy::math::Vec2;
use photovore_sim::{
    Simulation,
    scene::{Scene, built_in},
};

use crate::{
    claims::{Claims, judge, with_random_turns},
    support::{self, after, places, repository},
};

const RANDOM: &str = "random turns";

macro_rules! gallery {
    ($($module:ident::$scene:ident with $seeds:literal seeds),* $(,)?) => {
        const TESTED: &[&str] = &[$(stringify!($scene)),*];
        $(#[test]
        fn $scene() {
            judge_scene(stringify!($scene), $seeds, $module::$scene);
        })*
    };
}

gallery! {
    crowds::welcome with 20 seeds,
    lessons::merwol with 20 seeds,
    lessons::merwil with 20 seeds,
    lessons::race with 20 seeds,
    lessons::bad_habit with 20 seeds,
    crowds::lovers_and_haters with 20 seeds,
    crowds::maze with 20 seeds,
    crowds::torch with 20 seeds,
    crowds::washed_out with 20 seeds,
    crowds::blinkers with 20 seeds,
    crowds::trains with 20 seeds,
    crowds::clusters with 20 seeds,
    crowds::pucks with 20 seeds,
    crowds::crowd with 6 seeds,
    lessons::workshop with 20 seeds,
    classics::miswired with 20 seeds,
    lessons::own_brain with 20 seeds,
    classics::vehicles with 20 seeds,
    classics::tortoises with 8 seeds,
    classics::aggregation with 6 seeds,
    classics::dispersal with 6 seeds,
    classics::ring with 6 seeds,
    classics::puck_clustering with 6 seeds,
    learners::pong with 8 seeds,
    learners::pong_article with 8 seeds,
    learners::bumper with 20 seeds,
}

#[test]
fn every_scene_in_the_folder_is_built_in_described_and_tested() {
    let paths = fs::read_dir(repository("scenes")).unwrap().map(|entry| entry.unwrap().path());
    let in_folder: BTreeSet<String> =
        paths.filter(|path| path.is_file()).map(|path| path.file_stem().unwrap().to_str().unwrap().into()).collect();
    assert_eq!(in_folder, built_in::SCENES.iter().map(|scene| scene.name.into()).collect());
    assert_eq!(in_folder, TESTED.iter().map(|name| name.replace('_', "-")).collect());
    assert_eq!(built_in::SCENES[0].name, built_in::OPENING);
    for name in in_folder {
        let scene = support::built_in(&name, 1, &[]);
        let sentences = scene.about.matches(". ").count() + 1;
        assert!(!scene.name.is_empty() && (2..=4).contains(&sentences), "{name} has {sentences} sentences");
    }
}

fn count_near(world: &Simulation, point: Vec2, reach_m: f32) -> f64 {
    places(world).iter().filter(|at| at.distance(point) < reach_m).count() as f64
}

fn lamp(world: &Simulation, index: usize) -> Vec2 {
    world.lighting().lamp(index, world.tick()).at.truncate()
}

/// A scene with each of two lists of changes, run for some seconds.
fn twins(name: &str, seed: u64, changes: [&[&str]; 2], seconds: f64) -> [Simulation; 2] {
    changes.map(|changes| after(support::built_in(name, seed, changes), seconds))
}

/// A scene, and the same with random turns, run for some seconds.
fn beside_random_turns(name: &str, seed: u64, seconds: f64) -> [Simulation; 2] {
    let scene = support::built_in(name, seed, &[]);
    [scene.clone(), with_random_turns(scene)].map(|scene| after(scene, seconds))
}

fn run_both(worlds: &mut [Simulation; 2], seconds: f64) {
    worlds.iter_mut().for_each(|world| world.run_for(seconds));
}

/// The seed that a scene ships with must show each claim too.
fn judge_scene(name: &str, seeds: u64, measure: fn(u64, &mut Claims)) {
    let name = name.replace('_', "-");
    let own_seed = Scene::open(&name, &[]).unwrap().scene.seed;
    let own = judge(&format!("`{name}`"), own_seed..=own_seed + seeds - 1, measure);
    assert!(own.unmet().is_empty(), "its own seed doesn't show {:?}", own.unmet());
}
