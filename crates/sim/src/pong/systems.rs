//! The ball flies until something happens, and raises that for each learner. It flies on once all have their answers.

use bevy::prelude::*;

use super::{Ball, CourtEvent, Paddle, Referee, Scripted, entities::Pieces, vocabulary};
use crate::learners::{Answer, Answered, EventQueue, Happening, LearnerEvent, LearnerLink, SharedLearners};

/// What has just happened, until the scripted opponent has seen it.
#[derive(Resource, Default)]
pub(super) struct Unseen(Option<CourtEvent>);

pub(super) fn begin_tick(
    mut referee: ResMut<Referee>,
    mut events: ResMut<EventQueue>,
    learners: Res<SharedLearners>,
    paddles: Query<(Entity, &LearnerLink), With<Paddle>>,
) {
    referee.begin_tick();
    let now_ms = referee.now_ms();
    for (from, link) in paddles.iter().filter(|(_, link)| link.expects_news(&learners, now_ms)) {
        events.raise(LearnerEvent { from, asker: link.asker, now_ms, news: Happening::TimePassed });
    }
}

pub(super) fn fly_ball(
    pieces: Res<Pieces>,
    mut referee: ResMut<Referee>,
    mut unseen: ResMut<Unseen>,
    mut events: ResMut<EventQueue>,
    mut learners: ResMut<SharedLearners>,
    mut ball: Single<&mut Ball>,
    mut paddles: Query<&mut Paddle>,
    links: Query<(Entity, &LearnerLink)>,
) {
    if !events.is_empty() {
        return;
    }
    let both = paddles.get_many_mut(pieces.paddles).expect("a game has both paddles").map(Mut::into_inner);
    let Some(event) = referee.play_on(&mut ball, both) else { return };
    unseen.0 = Some(event);
    for (from, link) in links.iter_many(pieces.paddles) {
        let (side, learner) = (paddles.get(from).expect("it is a paddle").side, &mut learners.all[link.learner]);
        let (id, values) = vocabulary::translate(learner.context.config(), side, event, **ball);
        let news = Happening::Event(id, values);
        events.raise(LearnerEvent { from, asker: link.asker, now_ms: referee.now_ms(), news });
        if event == CourtEvent::Hit(side) || event == CourtEvent::Miss(side) {
            learner.curve.add(event == CourtEvent::Hit(side));
        }
    }
}

/// A learner always plays on the right, so a round follows every event.
pub(super) fn aim_scripted(
    mut unseen: ResMut<Unseen>,
    ball: Single<&Ball>,
    mut paddles: Query<(&mut Scripted, &mut Paddle)>,
) {
    let Some(event) = unseen.0.take() else { return };
    for (mut scripted, mut paddle) in &mut paddles {
        scripted.answer(event, **ball, &mut paddle);
    }
}

/// Acts on this round's answer, if that is for a paddle.
pub(super) fn obey(
    answered: Res<Answered>,
    learners: Res<SharedLearners>,
    mut paddles: Query<(&mut Paddle, &LearnerLink)>,
) {
    if let Some((event, Answer::Do(strategy, _))) = &answered.0
        && let Ok((mut paddle, link)) = paddles.get_mut(event.from)
        && let Some(height) = vocabulary::zone_y(learners.all[link.learner].context.config(), *strategy)
    {
        paddle.aim(height);
    }
}
