//! The opponent that needs no learning.

use bevy::prelude::Component;
use rand::{RngExt, SeedableRng};

use super::{
    Ball, CourtEvent, Paddle,
    court::{BALL_HEIGHTS, HEIGHT, REACH},
};
use crate::{scene::Generator, state_list::StateList};

/// Works out where the ball will arrive, meets it with a random part of the paddle, and misses one ball in ten.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Scripted {
    random: Generator,
}

impl Scripted {
    pub fn new(seed: u64) -> Self {
        Self { random: Generator::seed_from_u64(seed) }
    }

    pub fn answer(&mut self, event: CourtEvent, ball: Ball, paddle: &mut Paddle) {
        if !matches!(event, CourtEvent::Serve | CourtEvent::Hit(_)) || ball.toward != paddle.side {
            return;
        }
        let arrival_y = arrival_y(ball);
        let offset = if self.random.random_ratio(1, 10) {
            // Toward the middle, where the court's edge cannot push the paddle back into the ball's way.
            (1.5 * REACH).copysign(HEIGHT / 2.0 - arrival_y)
        } else {
            self.random.random_range(1.0 - REACH..REACH - 1.0)
        };
        paddle.aim(arrival_y + offset);
    }

    pub(super) fn list_state(&self, list: &mut StateList) {
        list.generator(&self.random);
    }
}

fn arrival_y(ball: Ball) -> f64 {
    let (floor, ceiling) = BALL_HEIGHTS;
    let unfolded = ball.y - floor + ball.slope * ball.distance_to(ball.toward);
    ceiling - (unfolded.rem_euclid(2.0 * (ceiling - floor)) - (ceiling - floor)).abs()
}
