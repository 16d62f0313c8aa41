//! The ball and the paddles.

use bevy::prelude::*;

use super::court::{CONTACT_INSET, HEIGHT, PADDLE_HEIGHTS, Side, WIDTH};

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub x: f64,
    pub y: f64,
    /// Height gained for each unit travelled along the court.
    pub slope: f64,
    pub toward: Side,
}

impl Ball {
    /// How far along the court the ball is from touching that side's paddle.
    pub fn distance_to(self, side: Side) -> f64 {
        (side.inset_x(CONTACT_INSET) - self.x).abs()
    }

    /// False once a missed ball has flown out.
    pub fn is_on_court(self) -> bool {
        (0.0..=WIDTH).contains(&self.x) && (0.0..=HEIGHT).contains(&self.y)
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Paddle {
    pub side: Side,
    /// The height of its centre.
    pub y: f64,
    pub(super) target_y: f64,
    /// Points in this game. A final score stands until the next serve.
    pub score: u32,
    /// Games won against this opponent.
    pub games: u64,
    pub stats: Stats,
}

impl Paddle {
    pub(super) fn new(side: Side) -> Self {
        Self { side, y: HEIGHT / 2.0, target_y: HEIGHT / 2.0, score: 0, games: 0, stats: Stats::default() }
    }

    /// Sends its centre toward a height, as far as the court allows.
    pub fn aim(&mut self, height: f64) {
        if !height.is_nan() {
            self.target_y = height.clamp(PADDLE_HEIGHTS.0, PADDLE_HEIGHTS.1);
        }
    }
}

/// One side's record since the court was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Balls that reached this side's end.
    pub balls: u64,
    pub returns: u64,
    pub games_won: u64,
    pub games_lost: u64,
}
