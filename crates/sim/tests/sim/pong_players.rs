use photovore_sim::pong::{
    Ball, CourtEvent, Game, Scripted, Stats,
    court::{BallSpeed, Side, WIDTH},
    vocabulary::{check_fit, translate, zone_y},
};
use vsla::{Client, Context, Learners};

const PONG: &str = include_str!("../../../../scenes/learners/pong.xml");
const ARTICLE: &str = include_str!("../../../../scenes/learners/pong-article.xml");

fn context(xml: &str) -> Context {
    Context::new(Learners::parse(xml).unwrap().first().clone())
}

/// The game as the learner on `side` reaches each number of balls.
fn train<const N: usize>(xml: &str, side: Side, seed: u64, checkpoints: [u64; N]) -> [Game; N] {
    let mut context = context(xml);
    // The game is the same at every speed, and this one wastes no ticks.
    let mut game = Game::new(seed, BallSpeed::from_crossing_s(0.005).unwrap());
    let (mut opponent, mut learner) = (Scripted::new(seed + 100), Client::new(seed + 200));
    checkpoints.map(|balls| {
        while game.paddle(side).stats.balls < balls {
            if let Some(event) = game.step() {
                opponent.answer(event, game.ball, game.paddle_mut(side.other()));
                let (id, values) = translate(context.config(), side, event, game.ball);
                let report = learner.handle(&mut context, game.referee.now_ms(), id, &values).unwrap();
                if let Some(choice) = report.response() {
                    game.paddle_mut(side).aim(zone_y(context.config(), choice.strategy).unwrap());
                }
            }
        }
        game.clone()
    })
}

fn returned(from: Stats, to: Stats) -> f64 {
    (to.returns - from.returns) as f64 / (to.balls - from.balls) as f64
}

#[test]
fn the_learner_starts_ignorant_and_ends_unbeaten() {
    let checkpoints = [0, 100, 2000, 3000, 9000, 10_000, 12_000];
    let run = |seed| train(PONG, Side::Right, seed, checkpoints).map(|game| game.paddle(Side::Right).stats);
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
    let [early, late] = train(PONG, Side::Left, 1, [3000, 4000]).map(|game| game.paddle(Side::Left).stats);
    assert!(returned(early, late) > 0.95);

    let context = context(ARTICLE);
    let ball = Ball { x: 100.0, y: 5.0, slope: 0.6, toward: Side::Right };
    let mirrored = Ball { x: WIDTH - ball.x, toward: Side::Left, ..ball };
    for (event, mirrored_event) in
        [(CourtEvent::Serve, CourtEvent::Serve), (CourtEvent::Hit(Side::Left), CourtEvent::Hit(Side::Right))]
    {
        let from_left = translate(context.config(), Side::Left, mirrored_event, mirrored);
        assert_eq!(translate(context.config(), Side::Right, event, ball), from_left);
    }
}

#[test]
fn the_scripted_opponent_misses_one_ball_in_ten() {
    let [game] = train(PONG, Side::Right, 1, [20_000]);
    let share = returned(Stats::default(), game.paddle(Side::Left).stats);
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
        let message = check_fit(context(&PONG.replace(from, to)).config()).unwrap_err();
        assert!(message.contains(reason), "{message}");
    }
}
