//! One pattern's probabilities, and the arithmetic that updates them.

use serde::{Deserialize, Serialize};

use crate::Scheme;

/// Smaller probabilities become zero before they decay into subnormal numbers, which are slow.
const NEGLIGIBLE: f64 = 1e-100;
/// How far from 1 the probabilities in a saved state may sum.
const SUM_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Reward,
    Penalty,
}

/// One strategy's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub wins: u64,
    pub tries: u64,
}

impl Tally {
    pub(crate) fn add(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.tries = self.tries.saturating_add(other.tries);
    }

    /// The share of wins, counting one imagined try that won `prior` of a reward.
    fn estimate(self, prior: f64) -> f64 {
        (self.wins as f64 + prior) / (self.tries as f64 + 1.0)
    }
}

/// A probability and a record for each strategy, in the order of [`crate::Config::strategies`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Automaton {
    probabilities: Vec<f64>,
    tallies: Vec<Tally>,
}

impl Automaton {
    pub fn uniform(strategies: usize) -> Self {
        Self { probabilities: vec![1.0 / strategies as f64; strategies], tallies: vec![Tally::default(); strategies] }
    }

    pub fn probabilities(&self) -> &[f64] {
        &self.probabilities
    }

    /// Each strategy's probability, wins and tries.
    pub(crate) fn state(&self) -> impl Iterator<Item = u64> {
        let strategies = self.probabilities.iter().zip(&self.tallies);
        strategies.flat_map(|(probability, tally)| [probability.to_bits(), tally.wins, tally.tries])
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Learns from the outcome of the strategy at index `chosen`.
    ///
    /// `nearby` is each strategy's record in neighbouring patterns, or empty. Only pursuit uses it, but every scheme
    /// that learns keeps the tallies, so that one can switch to pursuit later.
    pub fn update(&mut self, scheme: Scheme, chosen: usize, outcome: Outcome, nearby: &[Tally]) {
        if scheme == Scheme::Random {
            return;
        }
        self.tallies[chosen].add(Tally { wins: u64::from(outcome == Outcome::Reward), tries: 1 });
        match (scheme, outcome) {
            (Scheme::RewardInaction { rate } | Scheme::RewardPenalty { reward: rate, .. }, Outcome::Reward) => {
                shift(&mut self.probabilities, rate, |index| index == chosen);
            }
            (Scheme::RewardPenalty { penalty, .. }, Outcome::Penalty) => {
                shift(&mut self.probabilities, penalty, |index| index != chosen);
            }
            (Scheme::Pursuit { rate }, _) => self.pursue(rate, nearby),
            (Scheme::RewardInaction { .. }, Outcome::Penalty) | (Scheme::Random, _) => {}
        }
    }

    /// Moves toward the best optimistic estimate. Neighbours only break ties, so they set the order in which untried
    /// strategies are tried and never overrule a pattern's own record.
    pub(crate) fn pursue(&mut self, rate: f64, nearby: &[Tally]) {
        let tallies = &self.tallies;
        let merit = |index: usize| {
            let (own, nearby) = (tallies[index], nearby.get(index).copied().unwrap_or_default());
            (own.estimate(1.0), own.wins, nearby.estimate(0.5))
        };
        let best = (0..tallies.len()).map(merit).reduce(|best, next| if next > best { next } else { best });
        shift(&mut self.probabilities, rate, |index| Some(merit(index)) == best);
    }

    /// The strategy that a uniform `draw` in [0, 1) falls on.
    pub(crate) fn choose(&self, mut draw: f64) -> usize {
        let mut chosen = 0;
        // If rounding leaves some of the draw over, it goes to the last strategy that is possible at all.
        for (index, &probability) in self.probabilities.iter().enumerate().filter(|(_, p)| **p > 0.0) {
            chosen = index;
            draw -= probability;
            if draw < 0.0 {
                break;
            }
        }
        chosen
    }

    pub(crate) fn check(&self, strategies: usize) -> Result<(), String> {
        let lengths = (self.probabilities.len(), self.tallies.len());
        if lengths != (strategies, strategies) {
            return Err(format!("{} probabilities and {} tallies for {strategies} strategies", lengths.0, lengths.1));
        }
        if let Some(probability) = self.probabilities.iter().find(|p| !(0.0..=1.0).contains(*p)) {
            return Err(format!("the probability {probability} is not from 0 to 1"));
        }
        let sum: f64 = self.probabilities.iter().sum();
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            return Err(format!("the probabilities sum to {sum}, not 1"));
        }
        match self.tallies.iter().find(|tally| tally.wins > tally.tries) {
            Some(Tally { wins, tries }) => Err(format!("{wins} wins in {tries} tries")),
            None => Ok(()),
        }
    }
}

/// Takes `rate` of every probability and shares it equally among the favoured. All three schemes have this form.
fn shift(probabilities: &mut [f64], rate: f64, is_favoured: impl Fn(usize) -> bool) {
    let favoured = (0..probabilities.len()).filter(|&index| is_favoured(index)).count();
    if favoured == 0 {
        return;
    }
    let share = rate / favoured as f64;
    for (index, probability) in probabilities.iter_mut().enumerate() {
        let moved = *probability * (1.0 - rate) + if is_favoured(index) { share } else { 0.0 };
        *probability = if moved < NEGLIGIBLE { 0.0 } else { moved };
    }
    let sum: f64 = probabilities.iter().sum();
    probabilities.iter_mut().for_each(|probability| *probability /= sum);
}
