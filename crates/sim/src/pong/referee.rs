//! The rules of Pong.
//!
//! The ball is swept from one collision to the next, so no speed lets it pass through a paddle. Paddles and the pause
//! before a serve keep pace with the ball, so the game is the same at every speed.

use bevy::prelude::Resource;
use rand::{RngExt, SeedableRng};

use super::{
    Ball, Paddle,
    court::{
        BALL_HEIGHTS, BallSpeed, CONTACT_INSET, PADDLE_PACE, REACH, SERVE_PAUSE, SLOPES, Side, WIDTH, WINNING_SCORE,
    },
};
use crate::{scene::Generator, tick::TICK_MS};

/// The mean length of a mixed rally in which no one misses. Against the script it is the same.
const MIXED_RALLY_RETURNS: u32 = 20;

/// Something that just happened. The ball is where it happened, and already on its new course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourtEvent {
    Serve,
    /// Off the floor or the ceiling.
    Bounce,
    Hit(Side),
    /// The ball went by this side, and the other side scored.
    Miss(Side),
}

/// The left, then the right.
pub(super) type Paddles<'a> = [&'a mut Paddle; 2];

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Referee {
    pub speed: BallSpeed,
    /// Two players that each do what worked before would settle into one rally, and learn nothing of the rest of the
    /// court. With this, a return leaves at a random slope, and now and then the ball is served afresh.
    pub mixes_rallies: bool,
    pub(super) ticks: u64,
    /// The ball's travel that remains in this tick. `None` between ticks.
    travel_left: Option<f64>,
    /// The ball's travel until the next serve. `None` in a rally.
    pub(super) pause_left: Option<f64>,
    pub(super) random: Generator,
}

impl Referee {
    /// The first tick serves.
    pub(super) fn new(seed: u64, speed: BallSpeed) -> Self {
        let random = Generator::seed_from_u64(seed);
        Self { speed, mixes_rallies: false, ticks: 0, travel_left: None, pause_left: Some(0.0), random }
    }

    /// The time at which the current tick began.
    pub fn now_ms(&self) -> u64 {
        self.ticks * TICK_MS
    }

    /// Does nothing in the middle of one.
    pub(super) fn begin_tick(&mut self) {
        self.travel_left.get_or_insert_with(|| self.speed.travel_per_tick());
    }

    /// Wipes the points and the games, and serves afresh. The sides' records stay.
    pub(super) fn start_new_match(&mut self, paddles: Paddles) {
        paddles.into_iter().for_each(|paddle| (paddle.score, paddle.games) = (0, 0));
        self.pause_left = Some(SERVE_PAUSE);
    }

    /// Plays on to the next event, or else to the end of the tick.
    pub(super) fn play_on(&mut self, ball: &mut Ball, mut paddles: Paddles) -> Option<CourtEvent> {
        let travel_left = self.travel_left.take()?;
        let wall_y = if ball.slope < 0.0 { BALL_HEIGHTS.0 } else { BALL_HEIGHTS.1 };
        let to_wall = ((wall_y - ball.y) / ball.slope).max(0.0);
        let to_paddle = ball.distance_to(ball.toward);
        let to_event = self.pause_left.unwrap_or(to_wall.min(to_paddle));
        self.travel(to_event.min(travel_left), ball, &mut paddles);
        if to_event > travel_left {
            self.ticks += 1;
            return None;
        }
        self.travel_left = Some(travel_left - to_event);
        Some(if self.pause_left.is_some() {
            self.serve(ball, paddles)
        } else if to_wall < to_paddle {
            (ball.y, ball.slope) = (wall_y, -ball.slope);
            CourtEvent::Bounce
        } else {
            self.arrive(ball, paddles)
        })
    }

    fn travel(&mut self, distance: f64, ball: &mut Ball, paddles: &mut Paddles) {
        ball.x += if ball.toward == Side::Right { distance } else { -distance };
        ball.y += ball.slope * distance;
        self.pause_left = self.pause_left.map(|left| left - distance);
        let stride = PADDLE_PACE * distance;
        for paddle in paddles {
            paddle.y = paddle.target_y.clamp(paddle.y - stride, paddle.y + stride);
        }
    }

    fn serve(&mut self, ball: &mut Ball, paddles: Paddles) -> CourtEvent {
        if paddles.iter().any(|paddle| paddle.score == WINNING_SCORE) {
            paddles.into_iter().for_each(|paddle| paddle.score = 0);
        }
        self.pause_left = None;
        *ball = Ball {
            x: WIDTH / 2.0,
            y: self.random.random_range(BALL_HEIGHTS.0..BALL_HEIGHTS.1),
            slope: self.random_slope(),
            toward: if self.random.random() { Side::Left } else { Side::Right },
        };
        CourtEvent::Serve
    }

    fn random_slope(&mut self) -> f64 {
        SLOPES[self.random.random_range(0..SLOPES.len() as u32) as usize]
    }

    /// The one place where a ball becomes either a hit or a miss.
    fn arrive(&mut self, ball: &mut Ball, [left, right]: Paddles) -> CourtEvent {
        let side = ball.toward;
        let (defender, attacker) = if side == Side::Left { (left, right) } else { (right, left) };
        ball.x = side.inset_x(CONTACT_INSET);
        defender.stats.balls += 1;
        let offset = ball.y - defender.y;
        if offset.abs() <= REACH {
            defender.stats.returns += 1;
            let sixth = ((offset + REACH) / (2.0 * REACH) * SLOPES.len() as f64) as usize;
            (ball.slope, ball.toward) = (SLOPES[sixth.min(SLOPES.len() - 1)], side.other());
            if self.mixes_rallies {
                ball.slope = self.random_slope();
                self.pause_left = self.random.random_ratio(1, MIXED_RALLY_RETURNS).then_some(SERVE_PAUSE);
            }
            return CourtEvent::Hit(side);
        }
        attacker.score += 1;
        if attacker.score == WINNING_SCORE {
            attacker.games += 1;
            attacker.stats.games_won += 1;
            defender.stats.games_lost += 1;
        }
        self.pause_left = Some(SERVE_PAUSE);
        CourtEvent::Miss(side)
    }
}
