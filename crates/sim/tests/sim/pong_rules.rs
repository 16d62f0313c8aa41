use photovore_sim::{
    pong::{
        Ball, CourtEvent, Game,
        court::{BallSpeed, HEIGHT, REACH, Side, WINNING_SCORE},
    },
    scene::Generator,
};
use rand::{RngExt, SeedableRng};

const CROSSINGS_S: [f64; 8] = [5.0, 1.2, 0.1, 0.02, 0.0199, 0.007, 0.001, 0.0001];

fn new_game(seed: u64, crossing_s: f64) -> Game {
    Game::new(seed, BallSpeed::from_crossing_s(crossing_s).unwrap())
}

/// Plays with paddles that are aimed at random after every event, showing each event to `watch`.
fn play(game: &mut Game, events: usize, mut watch: impl FnMut(&Game, CourtEvent)) {
    let mut random = Generator::seed_from_u64(7);
    for _ in 0..events {
        let event = std::iter::repeat_with(|| game.step()).flatten().next().unwrap();
        watch(game, event);
        for side in [Side::Left, Side::Right] {
            game.paddle_mut(side).aim(random.random_range(-50.0..HEIGHT + 50.0));
        }
    }
}

#[test]
fn at_any_speed_each_arrival_is_one_hit_or_one_goal() {
    for crossing_s in CROSSINGS_S {
        let mut game = new_game(1, crossing_s);
        let (mut expected_at, mut points, mut hits) = (None, 0, 0);
        play(&mut game, 5000, |game, event| {
            let points_now = game.paddle(Side::Left).score + game.paddle(Side::Right).score;
            match event {
                CourtEvent::Serve => assert_eq!(expected_at.replace(game.ball.toward), None),
                CourtEvent::Bounce => assert_eq!((expected_at, points_now), (Some(game.ball.toward), points)),
                CourtEvent::Hit(side) => {
                    assert_eq!(expected_at.replace(side.other()), Some(side));
                    assert_eq!(points_now, points, "a hit scored");
                    assert!((game.ball.y - game.paddle(side).y).abs() <= REACH);
                    hits += 1;
                }
                CourtEvent::Miss(side) => {
                    assert_eq!((expected_at.take(), points_now), (Some(side), points + 1));
                    assert!((game.ball.y - game.paddle(side).y).abs() > REACH);
                }
            }
            assert!(game.ball.is_on_court());
            points = points_now;
        });
        assert!(hits > 200, "{hits} hits at {crossing_s} s");
        assert_eq!(game.paddle(Side::Left).stats.returns + game.paddle(Side::Right).stats.returns, hits);
    }
}

#[test]
fn the_same_game_is_played_at_every_speed() {
    let events_at = |crossing_s| {
        let mut events = Vec::new();
        play(&mut new_game(2, crossing_s), 1000, |_, event| events.push(event));
        events
    };
    for crossing_s in CROSSINGS_S {
        assert_eq!(events_at(crossing_s), events_at(1.2), "at {crossing_s} s");
    }
}

#[test]
fn a_ball_into_the_corner_is_hit_once() {
    for crossing_s in CROSSINGS_S {
        let mut game = new_game(3, crossing_s);
        assert_eq!(game.step(), Some(CourtEvent::Serve));
        let contact_x = game.ball.x + game.ball.distance_to(Side::Right);
        game.ball = Ball { x: contact_x - 200.0, y: 205.0, slope: -1.0, toward: Side::Right };
        game.paddle_mut(Side::Right).aim(0.0);
        let events = std::iter::repeat_with(|| game.step()).flatten().filter(|&event| event != CourtEvent::Bounce);
        let arrivals: Vec<CourtEvent> = events.take(2).collect();
        assert!(matches!(
            arrivals[..],
            [CourtEvent::Hit(Side::Right), CourtEvent::Hit(Side::Left) | CourtEvent::Miss(Side::Left)]
        ));
    }
}

#[test]
fn a_game_ends_at_eleven_and_the_next_starts_from_nothing() {
    let mut game = new_game(4, 0.1);
    let (mut games, mut is_over) = (0, false);
    play(&mut game, 2000, |game, event| {
        let leader = game.paddle(Side::Left).score.max(game.paddle(Side::Right).score);
        assert!(!is_over || (event, leader) == (CourtEvent::Serve, 0));
        is_over = leader == WINNING_SCORE;
        games += u64::from(is_over);
    });
    let (left, right) = (game.paddle(Side::Left).stats, game.paddle(Side::Right).stats);
    assert!(games > 10);
    assert_eq!((left.games_won + right.games_won, left.games_won), (games, right.games_lost));
}

#[test]
fn a_serve_takes_half_a_crossing_to_arrive() {
    let mut game = new_game(5, 1.0);
    while !matches!(game.step(), Some(CourtEvent::Hit(_) | CourtEvent::Miss(_))) {}
    assert!((480..=500).contains(&game.referee.now_ms()), "{}", game.referee.now_ms());
    assert_eq!([0.0, -1.0, f64::NAN, f64::INFINITY].map(BallSpeed::from_crossing_s), [None; 4]);
}
