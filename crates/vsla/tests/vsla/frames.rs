//! Frames, patterns and credit.

use vsla::Outcome::{Penalty, Reward};
use vsla::{Client, EventError, EventId, Pattern};

use crate::support::*;

const START: u32 = 1;
const USER_PADDLE: u32 = 2;
const AI_PADDLE: u32 = 3;
const PAST_USER: u32 = 5;
const CEILING: u32 = 6;
const FLOOR: u32 = 7;

fn pong(depth: usize) -> Rig {
    let events = [
        event(START, &[RESPONDS, BOUNDARY], ""),
        event(USER_PADDLE, &[RESPONDS, BOUNDARY, PUNISHES], ""),
        event(AI_PADDLE, &[RESPONDS, BOUNDARY, REWARDS], ""),
        event(PAST_USER, &[RESPONDS, BOUNDARY, REWARDS], ""),
        event(CEILING, &[RESPONDS], ""),
        event(FLOOR, &[RESPONDS], ""),
    ];
    Rig::new(&manager(depth, &events.concat()))
}

fn ids(pattern: &Pattern) -> Vec<u32> {
    pattern.observations().iter().map(|seen| seen.event.0).collect()
}

#[test]
fn the_articles_rally_splits_into_four_frames_with_the_stated_credit() {
    let mut rig = pong(2);
    let mut frames = Vec::new();
    for id in [START, AI_PADDLE, USER_PADDLE, CEILING, AI_PADDLE, FLOOR, PAST_USER] {
        let mut frame: Vec<u32> = rig.robot.frame().iter().map(|record| record.observation.event.0).collect();
        let latest = rig.robot.pending().cloned();
        let report = rig.send(0, id);
        assert!(report.response().is_some());
        if let Some(credit) = &report.records[0].credit {
            assert!(report.records[0].opens_frame);
            assert_eq!(Some(&credit.choice), latest.as_ref());
            frame.push(id);
            frames.push((frame, ids(&credit.choice.pattern), credit.outcome));
        }
    }
    let expected = [
        (vec![START, AI_PADDLE], vec![START], Reward),
        (vec![AI_PADDLE, USER_PADDLE], vec![AI_PADDLE], Penalty),
        (vec![USER_PADDLE, CEILING, AI_PADDLE], vec![USER_PADDLE, CEILING], Reward),
        (vec![AI_PADDLE, FLOOR, PAST_USER], vec![AI_PADDLE, FLOOR], Reward),
    ];
    assert_eq!(frames, expected);
    assert_eq!((rig.context.updates(), rig.context.patterns().len()), (4, 4));
}

#[test]
fn a_pattern_is_the_end_of_its_frame() {
    for (depth, expected) in [(1, &[FLOOR][..]), (2, &[CEILING, FLOOR]), (16, &[START, CEILING, FLOOR])] {
        let mut rig = pong(depth);
        let [.., last] = [FLOOR, START, CEILING, FLOOR].map(|id| rig.send(0, id));
        assert_eq!(ids(&last.response().unwrap().pattern), expected);
    }
}

#[test]
fn an_endless_frame_stays_small() {
    let mut rig = pong(2);
    (0..100).for_each(|now_ms| drop(rig.send(now_ms, FLOOR)));
    assert_eq!(rig.robot.frame().len(), vsla::limits::EVENT_DEPTH);
}

#[test]
fn a_choice_is_credited_once_and_a_plain_boundary_drops_it() {
    let events = [event(1, &[RESPONDS], ""), event(2, &[REWARDS], ""), event(3, &[BOUNDARY], "")];
    let mut rig = Rig::new(&manager(1, &events.concat()));
    assert_eq!([2, 1, 2, 2, 1, 3, 2].map(|id| rig.send(0, id).credits().count()), [0, 0, 1, 0, 0, 0, 0]);
}

#[test]
fn robots_share_what_is_learned_and_not_their_frames() {
    let mut rig = Rig::new(DOORS);
    let mut other = Client::new(2);
    let choice = rig.send_with(0, 1, &[0.1]).response().unwrap().clone();
    assert_eq!(other.handle(&mut rig.context, 1, EventId(2), &[]).unwrap().credits().count(), 0);
    assert_eq!(outcomes(&rig.send(2, 2)), [Penalty]);

    other.handle(&mut rig.context, 3, EventId(1), &[0.2]).unwrap();
    assert_eq!(outcomes(&other.advance(&mut rig.context, 1000)), [Reward]);
    assert_eq!(rig.context.automaton(&choice.pattern).tallies().iter().map(|tally| tally.tries).sum::<u64>(), 2);
}

#[test]
fn values_fall_into_bins_with_readable_labels() {
    let mut rig = Rig::new(DOORS);
    for (value, range) in [(-1e300, "0 to 0.3"), (0.31, "0.3 to 0.6"), (0.9, "0.6 to 0.9"), (1e308, "0.6 to 0.9")] {
        let report = rig.send_with(0, 1, &[value]);
        let label = rig.context.config().pattern_label(&report.response().unwrap().pattern);
        assert_eq!(label, format!("Scent (strength {range})"));
    }
}

#[test]
fn a_refused_event_changes_nothing() {
    let mut rig = Rig::new(DOORS);
    rig.send_with(0, 1, &[0.5]);
    let before = rig.clone();
    let mut refuse = |id, values: &[f64]| rig.robot.handle(&mut rig.context, 9999, EventId(id), values).unwrap_err();
    assert_eq!(refuse(9, &[]), EventError::Unknown(EventId(9)));
    assert_eq!(refuse(3, &[]), EventError::Triggered(EventId(3)));
    assert_eq!(refuse(1, &[]), EventError::ValueCount { event: EventId(1), expected: 1, given: 0 });
    assert!(matches!(refuse(1, &[f64::NAN]), EventError::NotFinite { .. }));
    assert_eq!(rig, before);
}

#[test]
fn a_full_context_answers_new_patterns_without_learning_them() {
    let mut rig = Rig::new(&DOORS.replace("EventDepth=", "MaxPatterns=\"2\" EventDepth="));
    let learned = [0.1, 0.4, 0.7, 0.1].map(|strength| {
        assert!(rig.send_with(0, 1, &[strength]).response().is_some());
        rig.send(0, 2).credits().all(|credit| credit.learned)
    });
    assert_eq!(learned, [true, true, false, true]);
    assert_eq!((rig.context.patterns().len(), rig.context.updates()), (2, 3));
}
