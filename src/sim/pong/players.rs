//! Who moves the paddles: a scripted opponent, and a learner that knows only what its events tell it.

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vsla::{Client, Config, Context, EventError, EventId, Report, StrategyId};

use super::court::{BALL_HEIGHTS, Ball, Court, Event, HEIGHT, PADDLE_HEIGHTS, REACH, Side};
use crate::sim::{
    StateList,
    learners::remote::{Asker, Remote},
};

pub const SERVE: EventId = EventId(1);
pub const OPPONENT_HITS: EventId = EventId(2);
pub const LEARNER_HITS: EventId = EventId(3);
pub const LEARNER_MISSES: EventId = EventId(4);
pub const OPPONENT_MISSES: EventId = EventId(5);
pub const BOUNCE: EventId = EventId(6);

const EVENT_MEANINGS: [(EventId, &str); 6] = [
    (SERVE, "the serve"),
    (OPPONENT_HITS, "the ball hits the opponent's paddle"),
    (LEARNER_HITS, "the ball hits the learner's paddle"),
    (LEARNER_MISSES, "the ball goes by the learner"),
    (OPPONENT_MISSES, "the ball goes by the opponent"),
    (BOUNCE, "the ball hits the floor or ceiling"),
];

/// The values that an event may ask for. Each is the ball's present state, the same from either side.
const READINGS: [(&str, fn(Ball, Side) -> f64); 4] = [
    ("height", |ball, _| ball.y),
    ("slope", |ball, _| ball.slope),
    ("direction", |ball, side| if ball.toward == side { 1.0 } else { -1.0 }),
    ("distance", Ball::distance_to),
];

/// Works out where the ball will arrive, meets it with a random part of the paddle, and misses one ball in ten.
#[derive(Clone, Debug, PartialEq)]
pub struct Scripted {
    side: Side,
    random: Pcg32,
}

impl Scripted {
    pub fn new(side: Side, seed: u64) -> Self {
        Self { side, random: Pcg32::seed_from_u64(seed) }
    }

    pub fn answer(&mut self, court: &mut Court, event: Event) {
        let ball = court.ball();
        if !matches!(event, Event::Serve | Event::Hit(_)) || ball.toward != self.side {
            return;
        }
        let arrival_y = arrival_y(ball);
        let offset = if self.random.random_ratio(1, 10) {
            // Toward the middle, where the court's edge cannot push the paddle back into the ball's way.
            (1.5 * REACH).copysign(HEIGHT / 2.0 - arrival_y)
        } else {
            self.random.random_range(1.0 - REACH..REACH - 1.0)
        };
        court.aim(self.side, arrival_y + offset);
    }

    pub(super) fn list_state(&self, list: &mut StateList) {
        list.generator(&self.random);
    }
}

/// For the scripted opponent only.
fn arrival_y(ball: Ball) -> f64 {
    let (floor, ceiling) = BALL_HEIGHTS;
    let unfolded = ball.y - floor + ball.slope * ball.distance_to(ball.toward);
    ceiling - (unfolded.rem_euclid(2.0 * (ceiling - floor)) - (ceiling - floor)).abs()
}

/// Passes the court's events to a context that [`check_fit`] accepts, and moves the paddle as told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learner {
    pub side: Side,
    pub robot: Client,
}

impl Learner {
    pub fn new(side: Side, seed: u64) -> Self {
        Self { side, robot: Client::new(seed) }
    }

    pub fn answer(&mut self, context: &mut Context, court: &mut Court, event: Event) -> Result<Report, EventError> {
        let (id, values) = translate(context.config(), self.side, event, court.ball());
        let report = self.robot.handle(context, court.now_ms(), id, &values)?;
        Ok(self.obey(context.config(), court, report))
    }

    /// Call once a tick, for an XML that has timers.
    pub fn advance(&mut self, context: &mut Context, court: &mut Court) -> Report {
        let report = self.robot.advance(context, court.now_ms());
        self.obey(context.config(), court, report)
    }

    pub(super) fn ask_server(&self, remote: &mut Remote, config: &Config, court: &Court, tick: u64, event: Event) {
        let (id, values) = translate(config, self.side, event, court.ball());
        remote.ask(config, self.side as Asker, tick, id, values);
    }

    /// Call once a tick, in place of [`Self::advance`].
    pub(super) fn obey_server(&mut self, remote: &mut Remote, config: &Config, court: &mut Court, tick: u64) {
        self.robot.interrupt();
        let order = remote.take_order(config, self.side as Asker, tick);
        if let Some(height) = order.and_then(|order| zone_y(config, order.strategy)) {
            court.aim(self.side, height);
        }
    }

    fn obey(&self, config: &Config, court: &mut Court, report: Report) -> Report {
        if let Some(height) = report.response().and_then(|choice| zone_y(config, choice.strategy)) {
            court.aim(self.side, height);
        }
        report
    }
}

/// A court event as the learner on `side` is told of it, with the values that its XML asks for.
pub fn translate(config: &Config, side: Side, event: Event, ball: Ball) -> (EventId, Vec<f64>) {
    let id = match event {
        Event::Serve => SERVE,
        Event::Bounce => BOUNCE,
        Event::Hit(by) if by == side => LEARNER_HITS,
        Event::Hit(_) => OPPONENT_HITS,
        Event::Miss(by) if by == side => LEARNER_MISSES,
        Event::Miss(_) => OPPONENT_MISSES,
    };
    let wanted = config.event(id).into_iter().flat_map(|event| &event.values);
    (id, wanted.filter_map(|value| Some(reading(&value.name)?(ball, side))).collect())
}

fn reading(name: &str) -> Option<fn(Ball, Side) -> f64> {
    READINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, read)| read)
}

/// The height to which a strategy sends the paddle's centre: its `Param1`.
pub fn zone_y(config: &Config, strategy: StrategyId) -> Option<f64> {
    let [step] = &config.strategy(strategy)?.steps[..] else { return None };
    step.parameters.first().map(|&height| f64::from(height))
}

/// Why a learner's XML cannot play Pong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit(String);

impl fmt::Display for Misfit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "this learner cannot play Pong: {}", self.0)
    }
}

impl std::error::Error for Misfit {}

pub fn check_fit(config: &Config) -> Result<(), Misfit> {
    for (id, meaning) in EVENT_MEANINGS {
        let Some(event) = config.event(id).filter(|event| !event.is_triggered()) else {
            return Err(Misfit(format!("it needs an event with Id {id} and no trigger ({meaning})")));
        };
        if let Some(value) = event.values.iter().find(|value| reading(&value.name).is_none()) {
            let known = READINGS.map(|(name, _)| name).join(", ");
            return Err(Misfit(format!("event {id} asks for the value `{}`, and Pong has {known}", value.name)));
        }
    }
    let (lowest, highest) = PADDLE_HEIGHTS;
    for strategy in config.strategies() {
        if !zone_y(config, strategy.id).is_some_and(|height| (0.0..=HEIGHT).contains(&height)) {
            return Err(Misfit(format!(
                "`{}` must be a single action whose Param1 is a height from 0 to {HEIGHT} \
                 (the paddle's centre reaches {lowest} to {highest})",
                config.strategy_label(strategy.id)
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use vsla::Learners;

    use super::super::court::{BallSpeed, Stats, WIDTH};
    use super::*;

    const PONG: &str = include_str!("../../../scenes/learners/pong.xml");
    const ARTICLE: &str = include_str!("../../../scenes/learners/pong-article.xml");

    fn context(xml: &str) -> Context {
        Context::new(Learners::parse(xml).unwrap().first().clone())
    }

    /// The court as the learner on `side` reaches each number of balls.
    fn train<const N: usize>(xml: &str, side: Side, seed: u64, checkpoints: [u64; N]) -> [Court; N] {
        let mut context = context(xml);
        // The game is the same at every speed, and this one wastes no ticks.
        let mut court = Court::new(seed, BallSpeed::from_crossing_s(0.005).unwrap());
        let (mut opponent, mut learner) = (Scripted::new(side.other(), seed + 100), Learner::new(side, seed + 200));
        checkpoints.map(|balls| {
            while court.stats(side).balls < balls {
                if let Some(event) = court.step() {
                    opponent.answer(&mut court, event);
                    learner.answer(&mut context, &mut court, event).unwrap();
                }
            }
            court.clone()
        })
    }

    fn returned(from: Stats, to: Stats) -> f64 {
        (to.returns - from.returns) as f64 / (to.balls - from.balls) as f64
    }

    #[test]
    fn the_learner_starts_ignorant_and_ends_unbeaten() {
        let checkpoints = [0, 100, 2000, 3000, 9000, 10_000, 12_000];
        let run = |seed| train(PONG, Side::Right, seed, checkpoints).map(|court| court.stats(Side::Right));
        let runs: Vec<_> = (1..=20).map(run).collect();
        let median = |from: usize| {
            let mut shares: Vec<f64> = runs.iter().map(|run| returned(run[from], run[from + 1])).collect();
            shares.sort_by(f64::total_cmp);
            (shares[9] + shares[10]) / 2.0
        };
        let shares = [median(0), median(2), median(4)];
        assert!(shares[0] < 0.4 && shares[1] >= 0.95 && shares[2] >= 0.99, "{shares:?}");
        for [.., trained, last] in runs {
            assert!(last.games_won > trained.games_won && last.games_lost == trained.games_lost);
        }
    }

    #[test]
    fn one_xml_serves_the_left_side_too() {
        let [early, late] = train(PONG, Side::Left, 1, [3000, 4000]).map(|court| court.stats(Side::Left));
        assert!(returned(early, late) > 0.95);

        let context = context(ARTICLE);
        let ball = Ball { x: 100.0, y: 5.0, slope: 0.6, toward: Side::Right };
        let mirrored = Ball { x: WIDTH - ball.x, toward: Side::Left, ..ball };
        for (event, mirrored_event) in [(Event::Serve, Event::Serve), (Event::Hit(Side::Left), Event::Hit(Side::Right))]
        {
            let from_left = translate(context.config(), Side::Left, mirrored_event, mirrored);
            assert_eq!(translate(context.config(), Side::Right, event, ball), from_left);
        }
    }

    #[test]
    fn the_scripted_opponent_misses_one_ball_in_ten() {
        let [court] = train(PONG, Side::Right, 1, [20_000]);
        let share = returned(Stats::default(), court.stats(Side::Left));
        assert!((share - 0.9).abs() < 0.01, "{share}");
    }

    #[test]
    fn the_shipped_files_fit_and_others_say_why_not() {
        for xml in [PONG, ARTICLE] {
            assert_eq!(Learners::parse(xml).unwrap().warnings(), []);
            assert_eq!(check_fit(context(xml).config()), Ok(()));
        }
        for (from, to, reason) in [
            ("<Event Id=\"6\"", "<Event Id=\"7\"", "an event with Id 6"),
            ("Name=\"slope\"", "Name=\"spin\"", "the value `spin`"),
            ("Value=\"440\"", "Value=\"4400\"", "a height from 0 to 480"),
        ] {
            let message = check_fit(context(&PONG.replace(from, to)).config()).unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
}
