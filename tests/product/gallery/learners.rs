//! Scenes with a VSLA learner.

use photovore_sim::Simulation;

use super::{Claims, twins};
use crate::{
    bumper::share_turning_away,
    support::{built_in, bumps},
};

const NO_LEARNING: &str = "learners.0.scheme=Random";

/// The share returned of the first 50 balls, and of the last 500 of training.
fn shares_returned(name: &str, seed: u64, changes: &[&str]) -> [f64; 2] {
    let mut world = Simulation::new(built_in(name, seed, changes)).unwrap();
    let [early, before, trained] = [50, 2500, 3000].map(|balls| {
        while world.pong_summary().unwrap().balls < balls {
            world.step();
        }
        world.pong_summary().unwrap().returns as f64
    });
    [early / 50.0, (trained - before) / 500.0]
}

pub fn pong(seed: u64, claims: &mut Claims) {
    let ([early, trained], [_, unlearned]) =
        (shares_returned("pong", seed, &[]), shares_returned("pong", seed, &[NO_LEARNING]));
    claims.more("share returned of balls 2,500 to 3,000", "no learning", [trained, unlearned]);
    claims.more("the same", "its first 50 balls", [trained, early]);
}

pub fn pong_article(seed: u64, claims: &mut Claims) {
    let trained = |name, changes| shares_returned(name, seed, changes)[1];
    let found = trained("pong-article", &[]);
    claims.more(
        "share returned of balls 2,500 to 3,000",
        "no learning",
        [found, trained("pong-article", &[NO_LEARNING])],
    );
    claims.less("the same", "`pong`", [found, trained("pong", &[])]);
}

pub fn bumper(seed: u64, claims: &mut Claims) {
    let worlds = twins("bumper", seed, [&[], &[NO_LEARNING]], 1200.0);
    assert!(worlds[0].learners().len() == 1 && worlds[0].robots().len() == 2);
    // Three of the nine actions turn away.
    let chances = [share_turning_away(&worlds[0]), 3.0 / 9.0];
    claims.more("chance of turning away from a bump, at 20 min", "even odds", chances);
    claims.less("bumps by then", "no learning", worlds.map(|world| bumps(&world) as f64));
}
