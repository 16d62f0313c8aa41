//! Saving, loading and resetting learned state.

use std::ops::Range;

use serde_json::{Value, json};
use vsla::{LoadError, Report, Scheme};

use crate::support::*;

const VERSION_1: &str = include_str!("../data/doors-state-v1.json");

/// Leaves a timer running and a strategy pending whenever the last round raises no alarm.
fn play(rig: &mut Rig, rounds: Range<u64>) -> Vec<Report> {
    let mut reports = Vec::new();
    for round in rounds {
        reports.push(rig.send_with(round * 1000, 1, &[(round % 3) as f64 * 0.4]));
        if (u64::from(rig.robot.pending().unwrap().strategy.0) + round % 7) % 3 == 0 {
            reports.push(rig.send(round * 1000 + 50, 2));
        }
    }
    reports
}

#[test]
fn save_load_and_continue_equals_an_unbroken_run() {
    for scheme in Scheme::ALL {
        let fresh = || {
            let mut rig = Rig::new(DOORS);
            rig.context.set_scheme(scheme).unwrap();
            rig
        };
        let (mut unbroken, mut resumed) = (fresh(), fresh());
        for start in (0..400).step_by(10) {
            let (state, robot) = (resumed.context.save(), serde_json::to_string(&resumed.robot).unwrap());
            resumed = fresh();
            resumed.context.load(&state).unwrap();
            resumed.robot = serde_json::from_str(&robot).unwrap();
            assert_eq!(play(&mut resumed, start..start + 10), play(&mut unbroken, start..start + 10));
        }
        assert_eq!(resumed, unbroken);
    }
}

#[test]
fn version_1_loads_and_is_what_this_seed_still_learns() {
    let mut rig = Rig::new(DOORS);
    play(&mut rig, 0..30);
    let mut loaded = context(DOORS);
    loaded.load(&format!("\u{feff}{}", VERSION_1.replace(":0.0", ":0"))).unwrap();
    assert_eq!(loaded, rig.context);
    assert_eq!(loaded.save().trim_end(), VERSION_1.trim_end());
}

#[test]
fn a_clone_is_a_snapshot_and_the_listed_state_follows_it() {
    let state = |rig: &Rig| (rig.context.state().collect::<Vec<_>>(), rig.robot.state());
    let mut rig = Rig::new(DOORS);
    play(&mut rig, 0..10);
    let mut snapshot = rig.clone();
    play(&mut rig, 10..20);
    assert_ne!(state(&snapshot).0, state(&rig).0);
    assert_ne!(state(&snapshot).1, state(&rig).1);
    play(&mut snapshot, 10..20);
    assert_eq!(state(&snapshot), state(&rig));
    assert_ne!(vsla::Client::new(1).state(), vsla::Client::new(2).state());
    rig.context.reset();
    assert_eq!(rig.context, context(DOORS));
}

#[test]
fn another_configuration_is_refused_with_what_differs() {
    for (from, to, reason) in [
        ("Bins=\"3\"", "Bins=\"4\"", "Event 1 Value 1 Bins was 3 and is now 4"),
        ("Length=\"100\"", "Length=\"50\"", "Event 3 TriggerEvents 2 Time Length was 100 and is now 50"),
        ("Motivator=\"false\"", "Motivator=\"true\"", "Event 2 Motivator was \"penalty\" and is now \"reward\""),
        ("EventDepth=\"2\"", "EventDepth=\"1\"", "EventDepth was 2 and is now 1"),
        ("Composed=\"2\"", "Composed=\"3\"", "Composed was 2 and is now 3"),
        ("Action Id=\"1\"", "Action Id=\"0\"", "Action 0 is new; Action 1 is gone"),
    ] {
        let mut rig = Rig::new(&DOORS.replace(from, to));
        play(&mut rig, 0..5);
        let before = rig.context.clone();
        let message = rig.context.load(VERSION_1).unwrap_err().to_string();
        assert_eq!(message, format!("this state was learned under another configuration: {reason}"));
        assert_eq!(rig.context, before);
    }
}

#[test]
fn schemes_names_and_formatting_are_not_another_configuration() {
    let xml = DOORS
        .replace("Scheme=\"Pursuit\" Rate=\"0.3\"", "Scheme=\"RewardInaction\"")
        .replace("\"Scent\"", "\"Smell\"")
        .replace("\"true\"", "'True'")
        .replace("<Actions ", "<!-- edited -->\r\n<Actions\t");
    let mut context = context(&xml);
    context.load(VERSION_1).unwrap();
    assert_eq!((context.scheme(), context.patterns().len()), (Scheme::DEFAULT_REWARD_INACTION, 3));
}

#[test]
fn damaged_state_is_refused() {
    for (pointer, value, reason) in [
        ("/format", json!("other"), "not a learned state"),
        ("/version", json!(2), "has version 2"),
        ("/learned/updates", json!(-1), "not a valid learned state"),
        ("/learned/patterns/0/0", json!([]), "not in the configuration"),
        ("/learned/patterns/0/0/0/bins/0", json!(3), "not in the configuration"),
        ("/learned/patterns/0/0/0/bins/0", json!(1), "listed twice"),
        ("/learned/patterns/0/1/probabilities", json!([1.0]), "for 4 strategies"),
        ("/learned/patterns/0/1/probabilities", json!([1.5, -0.5, 0, 0]), "not from 0 to 1"),
        ("/learned/patterns/0/1/probabilities", json!([0, 0, 0, 0]), "sum to 0"),
        ("/learned/patterns/0/1/tallies/0", json!({"wins": 2, "tries": 1}), "2 wins in 1 tries"),
    ] {
        let mut state: Value = serde_json::from_str(VERSION_1).unwrap();
        *state.pointer_mut(pointer).unwrap() = value;
        let message = context(DOORS).load(&state.to_string()).unwrap_err().to_string();
        assert!(message.contains(reason), "{pointer}: {message}");
    }
    assert!(matches!(context(DOORS).load(&VERSION_1[..200]), Err(LoadError::Malformed(_))));
    let mut small = context(&DOORS.replace("EventDepth=", "MaxPatterns=\"2\" EventDepth="));
    assert!(matches!(small.load(VERSION_1), Err(LoadError::TooManyPatterns { count: 3, limit: 2 })));
}

#[test]
fn amending_with_the_patterns_that_changed_equals_loading_them_all() {
    let mut rig = Rig::new(DOORS);
    play(&mut rig, 0..2);
    let (mut behind, old) = (rig.context.clone(), rig.context.learned());
    play(&mut rig, 2..4);
    let mut changed = rig.context.learned();
    changed.patterns.retain(|entry| !old.patterns.contains(entry));
    assert!((1..rig.context.patterns().len()).contains(&changed.patterns.len()));

    let mut twice = changed.clone();
    twice.patterns.push(changed.patterns[0].clone());
    assert!(matches!(behind.amend(twice), Err(LoadError::InvalidPattern { .. })));
    assert_eq!(behind.learned(), old);
    behind.amend(changed).unwrap();
    assert_eq!(behind, rig.context);
}
