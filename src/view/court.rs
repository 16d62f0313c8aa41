//! Lists what is on the Pong court, which fills the arena.

use bevy::prelude::*;
use photovore_sim::{
    Simulation,
    pong::{
        court::{BALL_SIZE, HEIGHT, PADDLE_LENGTH, PADDLE_THICKNESS, Side, WIDTH},
        vocabulary::zone_y,
    },
    scene::Scene,
};

use super::{
    models::{Model, Tint},
    pieces::List,
};

/// Metres for each of the court's units, along x and y.
pub fn scale(scene: &Scene) -> Vec2 {
    scene.floor().size() / Vec2::new(WIDTH as f32, HEIGHT as f32)
}

pub(super) fn list(simulation: &Simulation, list: &mut List) {
    let Some(game) = simulation.pong() else { return };
    let scale = scale(simulation.scene_now());
    let mut block = |tint, [x, y]: [f64; 2], [width, depth]: [f64; 2], height: f32| {
        let (at, size) = (Vec2::new(x as f32, y as f32) * scale, Vec2::new(width as f32, depth as f32) * scale);
        list.add(
            Model::Block(tint),
            Transform::from_translation(at.extend(0.0)).with_scale(size.extend(height * scale.x)),
        );
    };

    for dash in 0..16 {
        block(Tint::Marking, [WIDTH / 2.0, (f64::from(dash) + 0.5) * HEIGHT / 16.0], [3.0, 16.0], 0.3);
    }
    let ball = game.ball();
    if ball.is_on_court() {
        block(Tint::Ball, [ball.x, ball.y], [BALL_SIZE; 2], 10.0);
    }
    for (side, inward, tint) in [(Side::Left, 1.0, Tint::Opponent), (Side::Right, -1.0, Tint::Learner)] {
        block(tint, [side.paddle_x(), game.paddle(side).y], [PADDLE_THICKNESS, PADDLE_LENGTH], 16.0);

        let score = game.paddle(side).score.to_string();
        for (place, digit) in score.bytes().enumerate() {
            let x = WIDTH / 2.0 - inward * 70.0 + (place as f64 - (score.len() - 1) as f64 / 2.0) * 36.0;
            for [dx, dy, width, depth] in segments(digit - b'0') {
                block(Tint::Marking, [x + dx, HEIGHT - 56.0 + dy], [width, depth], 0.3);
            }
        }

        // The chance of each zone for the ball that is coming, as bars along this learner's edge.
        let Some(link) = game.learner(side).filter(|_| ball.toward == side) else { continue };
        let Some(choice) = link.client.pending() else { continue };
        let context = &simulation.learners()[link.learner].context;
        let (strategies, automaton) = (context.config().strategies(), context.automaton(&choice.pattern));
        let depth = (0.6 * HEIGHT / strategies.len() as f64).clamp(1.0, 36.0);
        for (strategy, chance) in strategies.iter().zip(automaton.probabilities()) {
            let (length, y) = (2.0 + 110.0 * chance, zone_y(context.config(), strategy.id).unwrap_or_default());
            let tint = if strategy.id == choice.strategy { Tint::ChosenOdds } else { Tint::Odds };
            block(tint, [side.paddle_x() + inward * (12.0 + length / 2.0), y], [length, depth], 0.6);
        }
    }
}

/// A digit's lit segments: the centre and size of each.
fn segments(digit: u8) -> impl Iterator<Item = [f64; 4]> {
    const LIT: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
    const CENTRES: [[f64; 2]; 7] =
        [[0.0, 20.0], [10.0, 10.0], [10.0, -10.0], [0.0, -20.0], [-10.0, -10.0], [-10.0, 10.0], [0.0, 0.0]];
    let lit = CENTRES.into_iter().enumerate().filter(move |(segment, _)| LIT[usize::from(digit)] >> segment & 1 == 1);
    lit.map(|(_, [x, y])| if x == 0.0 { [x, y, 26.0, 6.0] } else { [x, y, 6.0, 26.0] })
}
