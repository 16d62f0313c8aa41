//! The one system that talks to learners, here or on a server.

use bevy::prelude::*;
use vsla::{Config, Outcome};

use super::{
    Answer, Answered, EventQueue, Happening, LearnerEvent, LearnerLink, Reason, SharedLearner, SharedLearners,
    remote::Remote,
};
use crate::tick::Clock;

/// One event in each round, since acting on its answer may raise another that must come before the rest.
pub(super) fn answer(
    clock: Res<Clock>,
    mut queue: ResMut<EventQueue>,
    mut answered: ResMut<Answered>,
    mut learners: ResMut<SharedLearners>,
    mut links: Query<&mut LearnerLink>,
) {
    answered.0 = queue.take_next().and_then(|event| {
        let link = &mut *links.get_mut(event.from).ok()?;
        let learner = &mut learners.all[link.learner];
        let answer = match &mut learner.remote {
            Some(remote) => answer_from_server(&event, link, remote, learner.context.config(), clock.tick),
            None => answer_here(&event, link, learner),
        };
        Some((event, answer))
    });
}

fn answer_here(event: &LearnerEvent, link: &mut LearnerLink, learner: &mut SharedLearner) -> Answer {
    let report = match &event.news {
        Happening::TimePassed => link.client.advance(&mut learner.context, event.now_ms),
        // An event that the XML doesn't declare teaches nothing.
        Happening::Event(id, values) => {
            link.client.handle(&mut learner.context, event.now_ms, *id, values).unwrap_or_default()
        }
    };
    if link.counts_rewards {
        report.credits().for_each(|credit| learner.curve.add(credit.outcome == Outcome::Reward));
    }
    match report.into_response() {
        Some(choice) => Answer::Do(choice.strategy, Reason::Drawn(choice.pattern)),
        None => Answer::CarryOn,
    }
}

fn answer_from_server(
    event: &LearnerEvent,
    link: &mut LearnerLink,
    remote: &mut Remote,
    config: &Config,
    tick: u64,
) -> Answer {
    if let Happening::Event(id, values) = &event.news {
        remote.ask(config, link.asker, tick, *id, values.clone());
        return Answer::CarryOn;
    }
    // The server has the frame now, so the one here must not be credited later.
    link.client.interrupt();
    match remote.take_order(config, link.asker, tick) {
        Some(order) if order.is_answered => Answer::Do(order.strategy, Reason::Server(order.event)),
        Some(order) => Answer::Do(order.strategy, Reason::Habit(order.event)),
        None if remote.keeps_waiting(link.asker) => Answer::Wait,
        None => Answer::CarryOn,
    }
}
