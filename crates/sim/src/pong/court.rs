//! The measures of Pong. The origin is the court's lower left corner, and lengths are in court units.

use crate::tick::TICK_MS;

pub const WIDTH: f64 = 640.0;
pub const HEIGHT: f64 = 480.0;
pub const BALL_SIZE: f64 = 10.0;
pub const PADDLE_LENGTH: f64 = 80.0;
pub const PADDLE_THICKNESS: f64 = 10.0;
pub const WINNING_SCORE: u32 = 11;
/// The greatest difference in height between the centres of ball and paddle that is still a hit.
pub const REACH: f64 = (PADDLE_LENGTH + BALL_SIZE) / 2.0;
/// The ball's slope after a hit, from the paddle's lowest sixth to its highest.
pub const SLOPES: [f64; 6] = [-1.0, -0.6, -0.3, 0.3, 0.6, 1.0];
/// The lowest and highest that the ball's centre goes.
pub const BALL_HEIGHTS: (f64, f64) = (BALL_SIZE / 2.0, HEIGHT - BALL_SIZE / 2.0);
/// The lowest and highest that a paddle's centre goes.
pub const PADDLE_HEIGHTS: (f64, f64) = (PADDLE_LENGTH / 2.0, HEIGHT - PADDLE_LENGTH / 2.0);

/// From a back wall to its paddle's centre.
const PADDLE_INSET: f64 = 15.0;
/// From a back wall to the centre of a ball that touches the paddle.
pub(super) const CONTACT_INSET: f64 = PADDLE_INSET + (PADDLE_THICKNESS + BALL_SIZE) / 2.0;
pub(super) const CROSSING: f64 = WIDTH - 2.0 * CONTACT_INSET;
/// A paddle covers the court's height twice while the ball crosses once.
pub(super) const PADDLE_PACE: f64 = 2.0 * HEIGHT / CROSSING;
/// How far a missed ball flies on before the next serve.
pub(super) const SERVE_PAUSE: f64 = CROSSING / 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The centre of this side's paddle.
    pub fn paddle_x(self) -> f64 {
        self.inset_x(PADDLE_INSET)
    }

    pub(super) fn inset_x(self, inset: f64) -> f64 {
        match self {
            Self::Left => inset,
            Self::Right => WIDTH - inset,
        }
    }
}

/// The ball's speed, as the time that it takes from one paddle to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallSpeed {
    crossing_s: f64,
}

impl BallSpeed {
    /// The lower end bounds the work in one tick, at 200 crossings.
    pub const CROSSING_RANGE_S: std::ops::RangeInclusive<f64> = 0.0001..=60.0;

    /// `None` outside [`Self::CROSSING_RANGE_S`].
    pub fn from_crossing_s(crossing_s: f64) -> Option<Self> {
        Self::CROSSING_RANGE_S.contains(&crossing_s).then_some(Self { crossing_s })
    }

    pub fn crossing_s(self) -> f64 {
        self.crossing_s
    }

    pub(super) fn travel_per_tick(self) -> f64 {
        CROSSING * (TICK_MS as f64 / 1000.0) / self.crossing_s
    }
}

impl Default for BallSpeed {
    /// Slow enough for a person.
    fn default() -> Self {
        Self { crossing_s: 1.2 }
    }
}
