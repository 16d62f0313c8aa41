//! The bumper robot learns to get off a wall.

use std::collections::BTreeSet;

use photovore_sim::{
    Simulation,
    scene::{Hardware, Lamp, Named, Point, Scene, Swarm},
};

use crate::{
    claims::judge,
    support::{after, built_in, bumps, first, mean},
};

/// Coverage counts squares of this size that the robot's centre has been in.
const SQUARE_M: f32 = 0.25;

/// For each switch that has been pressed, the chance that its answer is a turn to the other side.
fn chances_of_turning_away(world: &Simulation) -> Vec<f64> {
    let context = &world.learners()[0].context;
    let config = context.config();
    let chances = context.patterns().map(|(pattern, automaton)| {
        let away = if config.pattern_label(pattern).contains("Left") { "urn right" } else { "urn left" };
        let odds = config.strategies().iter().zip(automaton.probabilities());
        odds.filter(|(strategy, _)| config.strategy_label(strategy.id).contains(away)).map(|(_, chance)| chance).sum()
    });
    chances.collect()
}

pub fn share_turning_away(world: &Simulation) -> f64 {
    mean(chances_of_turning_away(world))
}

fn empty_room(seed: u64, robots: u32, scheme: &str) -> Scene {
    built_in("bumper", seed, &["walls=[]", &format!("swarms.0.count={robots}"), &format!("learners.0.scheme={scheme}")])
}

/// The bumps a minute and the share of the floor covered, in the ten minutes after `warm_up_s`.
fn ten_minutes(scene: Scene, warm_up_s: f64) -> (f64, f64) {
    let squares = scene.arena.size.vec().element_product() / (SQUARE_M * SQUARE_M);
    let mut world = after(scene, warm_up_s);
    let (before, mut visited) = (bumps(&world), BTreeSet::new());
    for _ in 0..3000 {
        world.run_for(0.2);
        visited.insert((first(&world).pose().at / SQUARE_M).as_ivec2().to_array());
    }
    ((bumps(&world) - before) as f64 / 10.0, visited.len() as f64 / f64::from(squares))
}

#[test]
fn after_an_hour_it_bumps_less_than_with_no_learning_and_is_not_trapped() {
    judge("one bumper robot", 1..=20, |seed, claims| {
        let (bumps, coverage) = ten_minutes(empty_room(seed, 1, "None"), 3000.0);
        // Random choice is the same in every ten minutes.
        let (random_bumps, random_coverage) = ten_minutes(empty_room(seed, 1, "Random"), 60.0);
        claims.less("bumps a minute", "no learning", [bumps, random_bumps]);
        // A robot that stood in a corner would have few bumps too.
        claims.more("share of the floor covered", "half of what no learning covers", [coverage, random_coverage / 2.0]);
    });
}

#[test]
fn four_that_share_a_learner_need_fewer_bumps_each() {
    judge("four bumper robots", 1..=40, |seed, claims| {
        let bumps_each_until_learned = |robots: u32| {
            let mut world = after(empty_room(seed, robots, "None"), 0.0);
            let sides_learned =
                |world: &Simulation| chances_of_turning_away(world).iter().filter(|&&it| it > 0.5).count();
            while sides_learned(&world) < 2 && world.seconds() < 3600.0 {
                world.run_for(1.0);
            }
            bumps(&world) as f64 / f64::from(robots)
        };
        claims.less("bumps each until both sides are learned", "one alone", [4, 1].map(bumps_each_until_learned));
    });
}

#[test]
fn bumpers_and_light_seekers_share_a_scene() {
    judge("among bumper robots", 1..=8, |seed, claims| {
        let arrived = [Named::new("Merwol"), Named::new("Random")].map(|brain| {
            let mut scene = empty_room(seed, 2, "None");
            scene.lamps.push(Lamp { at: Point(2.0, 1.5), candela: 400.0, ..Lamp::default() });
            scene.swarms.push(Swarm { brain, count: 8, ..Swarm::default() });
            assert_eq!(scene.swarms[0].hardware, Hardware::bumper());
            let world = after(scene, 180.0);
            assert!(bumps(&world) > 0 && world.learners()[0].context.updates() > 0);
            world.robot_summaries().filter(|robot| robot.bumps.is_none() && robot.arrived_s.is_some()).count() as f64
        });
        claims.more("MERWOLs of 8 that arrive", "random turns", arrived);
    });
}
