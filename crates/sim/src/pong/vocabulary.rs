//! Pong in a learner's terms: the events that it is told of, the values that it may ask for, and its actions.

use vsla::{Config, EventId, StrategyId};

use super::{
    Ball, CourtEvent,
    court::{HEIGHT, PADDLE_HEIGHTS, Side},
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

/// A court event as the learner on `side` is told of it, with the values that its XML asks for.
pub fn translate(config: &Config, side: Side, event: CourtEvent, ball: Ball) -> (EventId, Vec<f64>) {
    let id = match event {
        CourtEvent::Serve => SERVE,
        CourtEvent::Bounce => BOUNCE,
        CourtEvent::Hit(by) if by == side => LEARNER_HITS,
        CourtEvent::Hit(_) => OPPONENT_HITS,
        CourtEvent::Miss(by) if by == side => LEARNER_MISSES,
        CourtEvent::Miss(_) => OPPONENT_MISSES,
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

pub fn check_fit(config: &Config) -> Result<(), String> {
    let misfit = |cause: String| Err(format!("this learner cannot play Pong: {cause}"));
    for (id, meaning) in EVENT_MEANINGS {
        let Some(event) = config.event(id).filter(|event| !event.is_triggered()) else {
            return misfit(format!("it needs an event with Id {id} and no trigger ({meaning})"));
        };
        if let Some(value) = event.values.iter().find(|value| reading(&value.name).is_none()) {
            let known = READINGS.map(|(name, _)| name).join(", ");
            return misfit(format!("event {id} asks for the value `{}`, and Pong has {known}", value.name));
        }
    }
    let (lowest, highest) = PADDLE_HEIGHTS;
    for strategy in config.strategies() {
        if !zone_y(config, strategy.id).is_some_and(|height| (0.0..=HEIGHT).contains(&height)) {
            return misfit(format!(
                "`{}` must be a single action whose Param1 is a height from 0 to {HEIGHT} \
                 (the paddle's centre reaches {lowest} to {highest})",
                config.strategy_label(strategy.id)
            ));
        }
    }
    Ok(())
}
