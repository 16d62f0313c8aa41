//! The update rules.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vsla::Outcome::{Penalty, Reward};
use vsla::{Automaton, Outcome, Scheme, StrategyId};

use crate::support::*;

/// Applies each update in turn to four equal probabilities, and compares the result after each.
fn assert_worked_example(scheme: Scheme, steps: &[(usize, Outcome, [f64; 4])]) {
    let mut automaton = Automaton::uniform(4);
    for &(chosen, outcome, expected) in steps {
        automaton.update(scheme, chosen, outcome, &[]);
        let found = automaton.probabilities();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?} is not {expected:?}");
    }
}

#[test]
fn reward_inaction_matches_the_textbook() {
    let steps =
        [(0, Reward, [0.4, 0.2, 0.2, 0.2]), (0, Penalty, [0.4, 0.2, 0.2, 0.2]), (1, Reward, [0.32, 0.36, 0.16, 0.16])];
    assert_worked_example(Scheme::RewardInaction { rate: 0.2 }, &steps);
}

#[test]
fn reward_penalty_matches_the_textbook() {
    let steps = [
        (0, Reward, [0.4, 0.2, 0.2, 0.2]),
        (0, Penalty, [0.28, 0.24, 0.24, 0.24]),
        (3, Penalty, [0.296, 0.268, 0.268, 0.168]),
    ];
    assert_worked_example(Scheme::RewardPenalty { reward: 0.2, penalty: 0.3 }, &steps);
}

#[test]
fn pursuit_moves_toward_the_best_record_on_every_outcome() {
    let steps = [
        (0, Penalty, [0.1, 0.3, 0.3, 0.3]),
        (1, Reward, [0.04, 0.72, 0.12, 0.12]),
        (1, Penalty, [0.016, 0.288, 0.348, 0.348]),
    ];
    assert_worked_example(Scheme::Pursuit { rate: 0.6 }, &steps);
}

fn assert_stays_a_distribution(scheme_with: impl Fn(f64, f64) -> Scheme) {
    const RATES: [f64; 6] = [1e-12, 0.001, 0.1, 0.5, 0.999_999, 1.0];
    let mut random = Pcg32::seed_from_u64(1);
    for strategies in [1, 2, 3, 5, 9] {
        let mut automaton = Automaton::uniform(strategies);
        for _ in 0..200 {
            let [first, second] = [(); 2].map(|()| RATES[random.random_range(0..RATES.len())]);
            // Long runs of one strategy or one outcome drive probabilities to their extremes.
            let (choices, reward_chance) = (random.random_range(1..=strategies), random.random_range(0..=4));
            for _ in 0..10_000 {
                let outcome = if random.random_range(0..4) < reward_chance { Reward } else { Penalty };
                automaton.update(scheme_with(first, second), random.random_range(0..choices), outcome, &[]);
                let probabilities = automaton.probabilities();
                assert!(probabilities.iter().all(|p| (0.0..=1.0).contains(p)), "{probabilities:?}");
                assert!((probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-14, "{probabilities:?}");
            }
        }
    }
}

#[test]
fn ten_million_reward_inaction_updates_leave_a_distribution() {
    assert_stays_a_distribution(|rate, _| Scheme::RewardInaction { rate });
}

#[test]
fn ten_million_reward_penalty_updates_leave_a_distribution() {
    assert_stays_a_distribution(|reward, penalty| Scheme::RewardPenalty { reward, penalty });
}

#[test]
fn ten_million_pursuit_updates_leave_a_distribution() {
    assert_stays_a_distribution(|rate, _| Scheme::Pursuit { rate });
}

/// How many of 1,000 scents are answered with the one strategy that raises no alarm.
fn successes(rig: &mut Rig) -> usize {
    let mut succeeds = || {
        let is_right = rig.send_with(0, 1, &[0.1]).response().unwrap().strategy == StrategyId(2);
        drop(if is_right { rig.advance(u64::MAX / 2) } else { rig.send(0, 2) });
        rig.robot = vsla::Client::new(rig.context.updates());
        is_right
    };
    (0..1000).filter(|_| succeeds()).count()
}

#[test]
fn every_learning_scheme_finds_the_rewarded_strategy() {
    for scheme in [Scheme::DEFAULT_REWARD_INACTION, Scheme::DEFAULT_REWARD_PENALTY, Scheme::DEFAULT_PURSUIT] {
        let mut rig = Rig::new(DOORS);
        rig.context.set_scheme(scheme).unwrap();
        assert!(successes(&mut rig) > 900, "{scheme:?}");
    }
}

#[test]
fn random_neither_uses_nor_changes_what_was_learned() {
    let mut rig = Rig::new(DOORS);
    successes(&mut rig);
    let learned = rig.context.learned();
    rig.context.set_scheme(Scheme::Random).unwrap();
    let mut right = 0;
    for _ in 0..1000 {
        right += u32::from(rig.send_with(0, 1, &[0.1]).response().unwrap().strategy == StrategyId(2));
        assert_eq!(rig.send(0, 2).credits().map(|credit| credit.learned).collect::<Vec<_>>(), [false]);
    }
    assert!((200..300).contains(&right), "{right}");
    assert_eq!(rig.context.learned(), learned);
}

#[test]
fn shared_evidence_reaches_the_next_bin_only() {
    let chances = |xml: &str| {
        let mut rig = Rig::new(xml);
        successes(&mut rig);
        [0.4, 0.7].map(|strength| {
            let report = rig.send_with(0, 1, &[strength]);
            rig.context.automaton(&report.response().unwrap().pattern).probabilities()[1]
        })
    };
    let [next, far] = chances(DOORS);
    assert!(next > 0.45 && far == 0.25, "{next} {far}");
    assert_eq!(chances(&DOORS.replace("SharesEvidence=\"true\"", "")), [0.25; 2]);
}

#[test]
fn a_rate_out_of_range_is_refused() {
    let mut context = context(DOORS);
    for rate in [0.0, -0.1, 1.01, f64::NAN] {
        assert!(context.set_scheme(Scheme::Pursuit { rate }).is_err());
    }
    assert!(context.set_scheme(Scheme::RewardPenalty { reward: 0.5, penalty: 2.0 }).is_err());
    assert_eq!(context.scheme(), Scheme::Pursuit { rate: 0.3 });
    assert_eq!(context.set_scheme(Scheme::RewardPenalty { reward: 1.0, penalty: 0.0 }), Ok(()));
}
