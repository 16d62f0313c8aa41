//! From sensor to wheel.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{CarriedLampLevel, Charge, Intentions, Mind, NextDecision, Senses, SharedBuild, Steering};
use crate::{
    body::{Body, Identity, Pose, Wheels},
    brains::{Advice, BrainIo, Cadence, Requests, Scratch},
    learners::{Answer, Answered, EventQueue, Happening, LearnerEvent, LearnerLink, SharedLearners},
    light::Lighting,
    physics::PhysicsView,
    scene::CurrentScene,
    sensors::Probe,
    tick::{Clock, TICK_MS},
};

/// The robots that are to decide next. Empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct Due(Vec<Entity>);

/// A robot whose learner may have news hears that first, and decides in the same round.
pub(super) fn find_due(
    clock: Res<Clock>,
    learners: Res<SharedLearners>,
    mut due: ResMut<Due>,
    mut events: ResMut<EventQueue>,
    mut robots: Query<(Entity, &mut NextDecision, &Mind, &SharedBuild, &Charge, &Steering, Option<&LearnerLink>)>,
) {
    let now_ms = clock.tick * TICK_MS;
    for (entity, mut next, mind, build, charge, steering, link) in &mut robots {
        if next.tick > clock.tick || charge.is_flat {
            continue;
        }
        next.tick = clock.tick + mind.kind.cadence.ticks(&build.config);
        match link.filter(|link| steering.0.is_none() && link.expects_news(&learners, now_ms)) {
            Some(link) => {
                events.raise(LearnerEvent { from: entity, asker: link.asker, now_ms, news: Happening::TimePassed });
            }
            None => due.push(entity),
        }
    }
}

/// Their order doesn't matter: each changes only itself, and the queue sorts their events.
pub(super) fn decide(
    clock: Res<Clock>,
    scene: Res<CurrentScene>,
    lighting: Res<Lighting>,
    physics: PhysicsView,
    mut due: ResMut<Due>,
    mut events: ResMut<EventQueue>,
    mut scratch: ResMut<Scratch>,
    mut robots: Query<(
        (&mut Mind, &mut Senses, &mut Wheels, &mut NextDecision, &mut Intentions),
        (&SharedBuild, &Pose, &Body, &Charge, &Steering, Option<&LearnerLink>),
    )>,
    mut lamps: Query<(&Identity, &Pose, &SharedBuild, &mut CarriedLampLevel)>,
) {
    let light = LazyCell::new(|| {
        let carried = lamps.iter().filter_map(|(identity, &pose, build, level)| level.glow(identity.id, pose, build));
        lighting.field(clock.tick, carried)
    });
    let (surroundings, mut lamp_changes) = (&physics.surroundings(), Vec::new());
    for entity in due.drain(..) {
        let Ok((changing, fixed)) = robots.get_mut(entity) else { continue };
        let (mut mind, mut senses, mut wheels, mut next, mut intentions) = changing;
        let (build, &pose, &body, charge, steering, link) = fixed;
        let (Mind { brain, kind, logs }, Senses { noise, readings, read, .. }) = (&mut *mind, &mut *senses);
        let hardware = &build.design.hardware;
        let charge_percent = build.design.battery.as_ref().map(|_| charge.percent as f32);
        let mut io = BrainIo {
            config: &build.config,
            tick: clock.tick,
            sensors: &build.sensors,
            scratch: &mut scratch,
            probe: Probe { pose, hardware, scene: &scene.0, charge_percent, noise, body, surroundings, light: &light },
            readings,
            read,
            logs,
            requests: Requests::default(),
        };
        let pulses = match steering.0 {
            Some([left_percent, right_percent]) => {
                io.read_all();
                Some(io.driving(left_percent, right_percent))
            }
            None => brain.decide(&mut io),
        };
        wheels.obey(pulses, hardware);

        let Requests { next_tick, lamp_percent, event, went_as_intended } = io.requests;
        if kind.cadence == Cadence::EachInteraction {
            senses.remember_reading();
        }
        if let Some(tick) = next_tick {
            next.tick = tick;
        }
        if let Some(percent) = lamp_percent {
            lamp_changes.push((entity, percent));
        }
        if let Some(((id, values), link)) = event.zip(link) {
            let (now_ms, news) = (clock.tick * TICK_MS, Happening::Event(id, values));
            events.raise(LearnerEvent { from: entity, asker: link.asker, now_ms, news });
        }
        if let Some(was_enacted) = went_as_intended {
            intentions.tried = intentions.tried.saturating_add(1);
            intentions.enacted = intentions.enacted.saturating_add(was_enacted.into());
        }
    }

    // Only now, so that all who decide together see the same light.
    drop(light);
    for (entity, percent) in lamp_changes {
        if let Ok((.., mut level)) = lamps.get_mut(entity) {
            level.percent = percent;
        }
    }
}

/// Acts on this round's answer, if that is for a robot.
pub(super) fn obey(
    answered: Res<Answered>,
    learners: Res<SharedLearners>,
    mut due: ResMut<Due>,
    mut robots: Query<(&mut Mind, &mut Wheels, &SharedBuild, &LearnerLink)>,
) {
    let Some((event, answer)) = &answered.0 else { return };
    let Ok((mut mind, mut wheels, build, link)) = robots.get_mut(event.from) else { return };
    let (context, hardware) = (&learners.all[link.learner].context, &build.design.hardware);
    match answer {
        Answer::Wait => return wheels.obey(Some(build.config.program.servos.stopped()), hardware),
        Answer::CarryOn => {}
        Answer::Do(strategy, reason) => {
            let strategy = context.config().strategy(*strategy);
            let advice = strategy.map(|strategy| Advice { strategy, reason, context, now_ms: event.now_ms });
            if let Some(pulses) = advice.and_then(|advice| mind.brain.obey(&advice, &build.config)) {
                wheels.obey(Some(pulses), hardware);
            }
        }
    }
    if matches!(event.news, Happening::TimePassed) {
        due.push(event.from);
    }
}
