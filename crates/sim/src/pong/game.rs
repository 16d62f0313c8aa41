use super::{
    Ball, CourtEvent, Paddle, Referee,
    court::{BallSpeed, HEIGHT, SLOPES, Side, WIDTH},
};
use crate::state_list::StateList;

/// The referee and the pieces as one value, outside any world.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub referee: Referee,
    pub ball: Ball,
    /// The left, then the right.
    pub paddles: [Paddle; 2],
}

impl Game {
    pub fn new(seed: u64, speed: BallSpeed) -> Self {
        Self {
            referee: Referee::new(seed, speed),
            ball: Ball { x: WIDTH / 2.0, y: HEIGHT / 2.0, slope: SLOPES[0], toward: Side::Right },
            paddles: [Side::Left, Side::Right].map(Paddle::new),
        }
    }

    pub fn paddle(&self, side: Side) -> &Paddle {
        &self.paddles[side as usize]
    }

    pub fn paddle_mut(&mut self, side: Side) -> &mut Paddle {
        &mut self.paddles[side as usize]
    }

    /// Plays on to the next event, or else to the end of a tick.
    pub fn step(&mut self) -> Option<CourtEvent> {
        self.referee.begin_tick();
        self.referee.play_on(&mut self.ball, self.paddles.each_mut())
    }

    /// Between two ticks, when no travel is left over.
    pub(super) fn list_state(&self, list: &mut StateList) {
        let Ball { x, y, slope, toward } = self.ball;
        let Referee { ticks, random, pause_left, .. } = &self.referee;
        list.whole(*ticks).generator(random).real(x).real(y).real(slope).whole(toward == Side::Right);
        list.whole(pause_left.is_some()).real(pause_left.unwrap_or(0.0));
        for Paddle { y, target_y, score, stats, .. } in self.paddles {
            list.real(y).real(target_y).whole(score);
            list.wholes([stats.balls, stats.returns, stats.games_won, stats.games_lost]);
        }
    }
}
