//! Counts the balls that the shipped Pong learner misses, against Thompson sampling with the same patterns, actions,
//! rewards and opponent.

use std::{collections::BTreeMap, f64::consts::TAU};

use photovore_sim::pong::{
    CourtEvent, Game, Scripted,
    court::{BallSpeed, Side},
    vocabulary::{translate, zone_y},
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vsla::{Client, Context, Learners, Outcome, Pattern, Report, Scheme, Tally};

use crate::{bench::Bench, table::Table};

const PONG: &str = include_str!("../../scenes/learners/pong.xml");
const BALLS: u64 = 10_000;
const SEEDS: u64 = 20;
const SIDE: Side = Side::Right;

pub fn group(_: &Bench) {
    let thompson = median_misses(|seed| Thompson::new(seed).into_player());
    let unshared = PONG.replace("SharesEvidence=\"true\"", "");
    let about =
        format!("Misses in the first {BALLS} balls, median of {SEEDS} seeds. The goal is a ratio of at most 0.5.");
    let table = Table::new(&about, ["player", "misses", "ratio"]);
    for (name, misses) in [
        ("Thompson sampling", thompson),
        ("pong.xml", median_misses(|seed| learner(PONG, seed))),
        ("pong.xml without SharesEvidence", median_misses(|seed| learner(&unshared, seed))),
    ] {
        table.row([name.into(), format!("{misses:.1}"), format!("{:.3}", misses / thompson)]);
    }
}

fn median_misses<Player: FnMut(&mut Game, CourtEvent)>(new_player: impl Fn(u64) -> Player) -> f64 {
    let mut misses: Vec<u64> = (1..=SEEDS).map(|seed| misses(seed, new_player(seed + 2 * SEEDS))).collect();
    misses.sort_unstable();
    (misses[(misses.len() - 1) / 2] + misses[misses.len() / 2]) as f64 / 2.0
}

fn misses(seed: u64, mut player: impl FnMut(&mut Game, CourtEvent)) -> u64 {
    let mut game = Game::new(seed, BallSpeed::default());
    let mut opponent = Scripted::new(seed + SEEDS);
    while game.paddle(SIDE).stats.balls < BALLS {
        if let Some(event) = game.step() {
            opponent.answer(event, game.ball, game.paddle_mut(SIDE.other()));
            player(&mut game, event);
        }
    }
    BALLS - game.paddle(SIDE).stats.returns
}

fn context(xml: &str) -> Context {
    Context::new(Learners::parse(xml).expect("the shipped XML is valid").first().clone())
}

fn learner(xml: &str, seed: u64) -> impl FnMut(&mut Game, CourtEvent) + use<> {
    let (mut context, mut learner) = (context(xml), Client::new(seed));
    move |game, event| {
        if let Some(choice) = tell(&mut learner, &mut context, game, event).response() {
            game.paddle_mut(SIDE).aim(zone_y(context.config(), choice.strategy).expect("it is a zone"));
        }
    }
}

fn tell(learner: &mut Client, context: &mut Context, game: &Game, event: CourtEvent) -> Report {
    let (id, values) = translate(context.config(), SIDE, event, game.ball);
    learner.handle(context, game.referee.now_ms(), id, &values).expect("the shipped XML fits Pong")
}

/// One Bernoulli bandit for each pattern, with a uniform prior on every action.
struct Thompson {
    tallies: BTreeMap<Pattern, Vec<Tally>>,
    chosen: usize,
    random: Pcg32,
}

impl Thompson {
    fn new(seed: u64) -> Self {
        Self { tallies: BTreeMap::new(), chosen: 0, random: Pcg32::seed_from_u64(seed) }
    }

    /// A learner that learns nothing supplies the patterns and the credit, and its choices are overridden.
    fn into_player(mut self) -> impl FnMut(&mut Game, CourtEvent) {
        let (mut context, mut learner) = (context(PONG), Client::new(0));
        context.set_scheme(Scheme::Random).expect("it has no rates");
        move |game, event| {
            let report = tell(&mut learner, &mut context, game, event);
            for credit in report.credits() {
                let tally = &mut self.tallies.get_mut(&credit.choice.pattern).expect("it was answered")[self.chosen];
                tally.tries += 1;
                tally.wins += u64::from(credit.outcome == Outcome::Reward);
            }
            if let Some(choice) = report.response() {
                let strategies = context.config().strategies();
                self.choose(&choice.pattern, strategies.len());
                game.paddle_mut(SIDE).aim(zone_y(context.config(), strategies[self.chosen].id).expect("it is a zone"));
            }
        }
    }

    fn choose(&mut self, pattern: &Pattern, actions: usize) {
        let tallies = self.tallies.entry(pattern.clone()).or_insert_with(|| vec![Tally::default(); actions]);
        let draws = tallies.iter().map(|tally| beta(&mut self.random, tally.wins + 1, tally.tries - tally.wins + 1));
        self.chosen = draws.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    }
}

fn beta(random: &mut Pcg32, a: u64, b: u64) -> f64 {
    let (x, y) = (gamma(random, a as f64), gamma(random, b as f64));
    x / (x + y)
}

/// Marsaglia and Tsang's method, for a shape of at least 1.
fn gamma(random: &mut Pcg32, shape: f64) -> f64 {
    let d = shape - 1.0 / 3.0;
    loop {
        let [radius, angle, accept] = [(); 3].map(|()| 1.0 - random.random::<f64>());
        let normal = (-2.0 * radius.ln()).sqrt() * (TAU * angle).cos();
        let v = (1.0 + normal / (9.0 * d).sqrt()).powi(3);
        if v > 0.0 && accept.ln() < normal * normal / 2.0 + d * (1.0 - v + v.ln()) {
            return d * v;
        }
    }
}
