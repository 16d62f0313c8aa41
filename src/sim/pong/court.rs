//! The rules of Pong. The origin is the court's lower left corner, and lengths are in court units.
//!
//! The ball is swept from one collision to the next, so no speed lets it pass through a paddle. Paddles and the pause
//! before a serve keep pace with the ball, so the game is the same at every speed.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::sim::{StateList, TICK_MS};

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
const CONTACT_INSET: f64 = PADDLE_INSET + (PADDLE_THICKNESS + BALL_SIZE) / 2.0;
const CROSSING: f64 = WIDTH - 2.0 * CONTACT_INSET;
/// A paddle covers the court's height twice while the ball crosses once.
const PADDLE_PACE: f64 = 2.0 * HEIGHT / CROSSING;
/// How far a missed ball flies on before the next serve.
const SERVE_PAUSE: f64 = CROSSING / 2.0;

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

    fn inset_x(self, inset: f64) -> f64 {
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

    fn travel_per_tick(self) -> f64 {
        CROSSING * (TICK_MS as f64 / 1000.0) / self.crossing_s
    }
}

impl Default for BallSpeed {
    /// Slow enough for a person.
    fn default() -> Self {
        Self { crossing_s: 1.2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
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

/// Something that just happened. [`Court::ball`] is where it happened, and already on its new course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Serve,
    /// Off the floor or the ceiling.
    Bounce,
    Hit(Side),
    /// The ball went by this side, and the other side scored.
    Miss(Side),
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

/// Everything on one side of the net.
#[derive(Clone, Debug, PartialEq)]
struct End {
    paddle_y: f64,
    target_y: f64,
    score: u32,
    stats: Stats,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Court {
    speed: BallSpeed,
    ball: Ball,
    ends: [End; 2],
    ticks: u64,
    /// The ball's travel that remains in a tick which an event interrupted.
    travel_left: Option<f64>,
    /// The ball's travel until the next serve. `None` in a rally.
    pause_left: Option<f64>,
    random: Pcg32,
}

impl Court {
    /// The first step serves.
    pub fn new(seed: u64, speed: BallSpeed) -> Self {
        let end = End { paddle_y: HEIGHT / 2.0, target_y: HEIGHT / 2.0, score: 0, stats: Stats::default() };
        Self {
            speed,
            ball: Ball { x: WIDTH / 2.0, y: HEIGHT / 2.0, slope: SLOPES[0], toward: Side::Right },
            ends: [end.clone(), end],
            ticks: 0,
            travel_left: None,
            pause_left: Some(0.0),
            random: Pcg32::seed_from_u64(seed),
        }
    }

    pub fn ball(&self) -> Ball {
        self.ball
    }

    /// The height of a paddle's centre.
    pub fn paddle_y(&self, side: Side) -> f64 {
        self.ends[side as usize].paddle_y
    }

    /// Points in this game. A final score stands until the next serve.
    pub fn score(&self, side: Side) -> u32 {
        self.ends[side as usize].score
    }

    pub fn stats(&self, side: Side) -> Stats {
        self.ends[side as usize].stats
    }

    /// The time at which the current tick began.
    pub fn now_ms(&self) -> u64 {
        self.ticks * TICK_MS
    }

    /// Wipes the score and serves afresh. The sides' records stay.
    pub fn start_new_game(&mut self) {
        self.ends.iter_mut().for_each(|end| end.score = 0);
        self.pause_left = Some(SERVE_PAUSE);
    }

    pub fn speed(&self) -> BallSpeed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: BallSpeed) {
        self.speed = speed;
    }

    /// Sends a paddle's centre toward a height, as far as the court allows.
    pub fn aim(&mut self, side: Side, height: f64) {
        if !height.is_nan() {
            self.ends[side as usize].target_y = height.clamp(PADDLE_HEIGHTS.0, PADDLE_HEIGHTS.1);
        }
    }

    /// Plays on to the next event, or to the end of the tick and returns `None`.
    ///
    /// One tick is therefore `while let Some(event) = court.step() { .. }`, and players answer inside that loop.
    pub fn step(&mut self) -> Option<Event> {
        let travel_left = self.travel_left.take().unwrap_or_else(|| self.speed.travel_per_tick());
        let wall_y = if self.ball.slope < 0.0 { BALL_HEIGHTS.0 } else { BALL_HEIGHTS.1 };
        let to_wall = ((wall_y - self.ball.y) / self.ball.slope).max(0.0);
        let to_paddle = self.ball.distance_to(self.ball.toward);
        let to_event = self.pause_left.unwrap_or(to_wall.min(to_paddle));
        self.travel(to_event.min(travel_left));
        if to_event > travel_left {
            self.ticks += 1;
            return None;
        }
        self.travel_left = Some(travel_left - to_event);
        Some(if self.pause_left.is_some() {
            self.serve()
        } else if to_wall < to_paddle {
            self.ball = Ball { y: wall_y, slope: -self.ball.slope, ..self.ball };
            Event::Bounce
        } else {
            self.arrive()
        })
    }

    fn travel(&mut self, distance: f64) {
        self.ball.x += if self.ball.toward == Side::Right { distance } else { -distance };
        self.ball.y += self.ball.slope * distance;
        self.pause_left = self.pause_left.map(|left| left - distance);
        let stride = PADDLE_PACE * distance;
        for end in &mut self.ends {
            end.paddle_y = end.target_y.clamp(end.paddle_y - stride, end.paddle_y + stride);
        }
    }

    fn serve(&mut self) -> Event {
        if self.ends.iter().any(|end| end.score == WINNING_SCORE) {
            self.ends.iter_mut().for_each(|end| end.score = 0);
        }
        self.pause_left = None;
        self.ball = Ball {
            x: WIDTH / 2.0,
            y: self.random.random_range(BALL_HEIGHTS.0..BALL_HEIGHTS.1),
            slope: SLOPES[self.random.random_range(0..SLOPES.len() as u32) as usize],
            toward: if self.random.random() { Side::Left } else { Side::Right },
        };
        Event::Serve
    }

    /// The one place where a ball becomes either a hit or a miss.
    fn arrive(&mut self) -> Event {
        let side = self.ball.toward;
        self.ball.x = side.inset_x(CONTACT_INSET);
        let end = &mut self.ends[side as usize];
        end.stats.balls += 1;
        let offset = self.ball.y - end.paddle_y;
        if offset.abs() <= REACH {
            end.stats.returns += 1;
            let sixth = ((offset + REACH) / (2.0 * REACH) * SLOPES.len() as f64) as usize;
            self.ball = Ball { slope: SLOPES[sixth.min(SLOPES.len() - 1)], toward: side.other(), ..self.ball };
            return Event::Hit(side);
        }
        let scorer = &mut self.ends[side.other() as usize];
        scorer.score += 1;
        if scorer.score == WINNING_SCORE {
            scorer.stats.games_won += 1;
            self.ends[side as usize].stats.games_lost += 1;
        }
        self.pause_left = Some(SERVE_PAUSE);
        Event::Miss(side)
    }

    /// Between two ticks, when no travel is left over.
    pub(super) fn list_state(&self, list: &mut StateList) {
        let Ball { x, y, slope, toward } = self.ball;
        list.whole(self.ticks).generator(&self.random).real(x).real(y).real(slope).whole(toward == Side::Right);
        list.whole(self.pause_left.is_some()).real(self.pause_left.unwrap_or(0.0));
        for End { paddle_y, target_y, score, stats } in &self.ends {
            list.real(*paddle_y).real(*target_y).whole(*score);
            list.wholes([stats.balls, stats.returns, stats.games_won, stats.games_lost]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CROSSINGS_S: [f64; 8] = [5.0, 1.2, 0.1, 0.02, 0.0199, 0.007, 0.001, 0.0001];

    fn court(seed: u64, crossing_s: f64) -> Court {
        Court::new(seed, BallSpeed::from_crossing_s(crossing_s).unwrap())
    }

    /// Plays with paddles that are aimed at random after every event, showing each event to `watch`.
    fn play(court: &mut Court, events: usize, mut watch: impl FnMut(&Court, Event)) {
        let mut random = Pcg32::seed_from_u64(7);
        for _ in 0..events {
            let event = std::iter::repeat_with(|| court.step()).flatten().next().unwrap();
            watch(court, event);
            for side in [Side::Left, Side::Right] {
                court.aim(side, random.random_range(-50.0..HEIGHT + 50.0));
            }
        }
    }

    #[test]
    fn at_any_speed_each_arrival_is_one_hit_or_one_goal() {
        for crossing_s in CROSSINGS_S {
            let mut court = court(1, crossing_s);
            let (mut expected_at, mut points, mut hits) = (None, 0, 0);
            play(&mut court, 5000, |court, event| {
                let points_now = court.score(Side::Left) + court.score(Side::Right);
                match event {
                    Event::Serve => assert_eq!(expected_at.replace(court.ball.toward), None),
                    Event::Bounce => assert_eq!((expected_at, points_now), (Some(court.ball.toward), points)),
                    Event::Hit(side) => {
                        assert_eq!(expected_at.replace(side.other()), Some(side));
                        assert_eq!(points_now, points, "a hit scored");
                        assert!((court.ball.y - court.paddle_y(side)).abs() <= REACH);
                        hits += 1;
                    }
                    Event::Miss(side) => {
                        assert_eq!((expected_at.take(), points_now), (Some(side), points + 1));
                        assert!((court.ball.y - court.paddle_y(side)).abs() > REACH);
                    }
                }
                assert!(court.ball.is_on_court());
                points = points_now;
            });
            assert!(hits > 200, "{hits} hits at {crossing_s} s");
            assert_eq!(court.stats(Side::Left).returns + court.stats(Side::Right).returns, hits);
        }
    }

    #[test]
    fn the_same_game_is_played_at_every_speed() {
        let game = |crossing_s| {
            let mut events = Vec::new();
            play(&mut court(2, crossing_s), 1000, |_, event| events.push(event));
            events
        };
        for crossing_s in CROSSINGS_S {
            assert_eq!(game(crossing_s), game(1.2), "at {crossing_s} s");
        }
    }

    #[test]
    fn a_ball_into_the_corner_is_hit_once() {
        for crossing_s in CROSSINGS_S {
            let mut court = court(3, crossing_s);
            court.pause_left = None;
            court.ball = Ball { x: WIDTH - CONTACT_INSET - 200.0, y: 205.0, slope: -1.0, toward: Side::Right };
            court.aim(Side::Right, 0.0);
            let events = std::iter::repeat_with(|| court.step()).flatten().filter(|&event| event != Event::Bounce);
            let arrivals: Vec<Event> = events.take(2).collect();
            assert!(matches!(
                arrivals[..],
                [Event::Hit(Side::Right), Event::Hit(Side::Left) | Event::Miss(Side::Left)]
            ));
        }
    }

    #[test]
    fn a_game_ends_at_eleven_and_the_next_starts_from_nothing() {
        let mut court = court(4, 0.1);
        let (mut games, mut is_over) = (0, false);
        play(&mut court, 2000, |court, event| {
            let leader = court.score(Side::Left).max(court.score(Side::Right));
            assert!(!is_over || (event, leader) == (Event::Serve, 0));
            is_over = leader == WINNING_SCORE;
            games += u64::from(is_over);
        });
        let (left, right) = (court.stats(Side::Left), court.stats(Side::Right));
        assert!(games > 10);
        assert_eq!((left.games_won + right.games_won, left.games_won), (games, right.games_lost));
    }

    #[test]
    fn a_serve_takes_half_a_crossing_to_arrive() {
        let mut court = court(5, 1.0);
        while !matches!(court.step(), Some(Event::Hit(_) | Event::Miss(_))) {}
        assert!((480..=500).contains(&court.now_ms()), "{}", court.now_ms());
        assert_eq!([0.0, -1.0, f64::NAN, f64::INFINITY].map(BallSpeed::from_crossing_s), [None; 4]);
    }
}
