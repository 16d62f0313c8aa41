//! Pong between two learners, and a change of opponent.

use photovore_sim::{
    Input, Simulation,
    files::Source,
    learners::SharedLearner,
    pong::court::Side,
    scene::{Edit, Learner, Opponent, Pong},
};

use crate::support::built_in;

/// What the Train button plays.
const TRAINING_BALLS: u64 = 3000;
const TEST_BALLS: u64 = 300;

fn court(seed: u64) -> Simulation {
    Simulation::new(built_in("pong", &[&format!("seed={seed}"), "pong.crossing_s=0.002"])).unwrap()
}

fn change(world: &mut Simulation, change: impl FnOnce(&mut Pong)) {
    let mut pong = world.scene().pong.clone().unwrap();
    change(&mut pong);
    world.apply(&Input::Edits(vec![Edit::Pong(Some(pong))])).unwrap();
}

/// The share returned of this many more balls, or the few more that their last tick holds.
fn play(world: &mut Simulation, balls: u64) -> f64 {
    let before = world.pong_summary().unwrap();
    while world.pong_summary().unwrap().balls < before.balls + balls {
        world.step();
    }
    let after = world.pong_summary().unwrap();
    (after.returns - before.returns) as f64 / (after.balls - before.balls) as f64
}

/// Each learner's share of balls returned against the script, on another court.
fn tested(world: &Simulation) -> Vec<f64> {
    let test = |learner: &SharedLearner| {
        let mut exam = court(world.scene().seed + 1000);
        let edits = exam.scene().learned_state_edits(0, &Source::new("state.json", learner.context.save())).unwrap();
        exam.apply(&Input::Edits(edits)).unwrap();
        play(&mut exam, TEST_BALLS)
    };
    world.learners().iter().map(test).collect()
}

fn after_self_play(seed: u64, mixed_rallies: bool) -> Vec<f64> {
    let mut world = court(seed);
    let rival = Learner { name: "rival".into(), ..world.scene().learners[0].clone() };
    world.apply(&Input::Edits(vec![Edit::Insert(1, rival.into())])).unwrap();
    change(&mut world, |pong| pong.opponent = Opponent::Learner("rival".into()));
    if !mixed_rallies {
        change(&mut world, |pong| pong.mixed_rallies = false);
    }
    play(&mut world, TRAINING_BALLS);
    tested(&world)
}

#[test]
fn two_learners_train_each_other_as_well_as_the_script_trains_one() {
    const SEEDS: u64 = 8;
    let mut means = [0.0; 5];
    for seed in 1..=SEEDS {
        let mut world = court(seed);
        play(&mut world, TRAINING_BALLS);
        let shares = [tested(&world), after_self_play(seed, true), after_self_play(seed, false)].concat();
        means.iter_mut().zip(shares).for_each(|(mean, share)| *mean += share / SEEDS as f64);
    }
    let [by_script, right, left, plain_right, plain_left] = means;
    println!(
        "By the script {by_script:.3}; mixed {right:.3} and {left:.3}; plain {plain_right:.3} and {plain_left:.3}"
    );
    // 99.9% of differences between two such shares are within this, if both have the script's chance.
    let chance = 3.29 * (2.0 * by_script * (1.0 - by_script) / (SEEDS * TEST_BALLS) as f64).sqrt();
    assert!(right.min(left) > by_script - chance);
    assert!(plain_right.max(plain_left) < by_script - chance);
}

#[test]
fn a_new_opponent_starts_at_nothing_and_the_runs_totals_go_on() {
    let score = |world: &Simulation| {
        [Side::Left, Side::Right].map(|side| world.pong().unwrap().paddle(side)).map(|it| (it.games, it.score))
    };
    let mut world = court(1);
    play(&mut world, 1500);
    let (totals, before) = (world.pong_summary().unwrap(), score(&world));
    assert!(totals.games_lost > 0 && totals.games_won > 0);
    assert_eq!(before.map(|(games, _)| games), [totals.games_lost, totals.games_won]);

    change(&mut world, |pong| pong.crossing_s = 0.01);
    assert_eq!(score(&world), before);
    change(&mut world, |pong| pong.opponent = Opponent::Person);
    assert_eq!(score(&world), [(0, 0); 2]);
    play(&mut world, 100);
    let (later, [(lost, _), (won, _)]) = (world.pong_summary().unwrap(), score(&world));
    assert!(won > 0 && later.balls >= totals.balls + 100);
    assert_eq!((later.games_lost, later.games_won), (totals.games_lost + lost, totals.games_won + won));
}
