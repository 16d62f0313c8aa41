//! What must hold on either store.

use std::fs;

use serde_json::{Value, json};

use crate::support::{
    assert_says, repository,
    server::{Site, XML},
    wait_until,
};

/// Makes a test of each function for each kind of database.
macro_rules! on_each_database {
    ($($test:ident),* $(,)?) => {
        mod postgres { $(#[test] fn $test() { super::$test(&super::Site::postgres()) })* }
        mod pooled { $(#[test] fn $test() { super::$test(&super::Site::pooled()) })* }
        mod serializable { $(#[test] fn $test() { super::$test(&super::Site::serializable()) })* }
    };
}
pub(crate) use on_each_database;

macro_rules! on_each_store {
    ($($test:ident),* $(,)?) => {
        mod embedded { $(#[test] fn $test() { super::$test(&super::Site::embedded()) })* }
        on_each_database!($($test),*);
    };
}

on_each_store!(
    a_client_teaches_its_own_configuration,
    an_event_is_learned_once_whatever_is_repeated,
    timers_fire_with_no_further_call_and_across_a_restart,
    a_robot_with_its_own_clock_fires_its_own_timers,
    state_is_exported_imported_and_reset,
    robots_and_patterns_are_bounded_and_idle_robots_expire,
    any_name_is_just_text,
    a_changed_configuration_never_loses_state_in_silence,
);

/// A state for `wide` with more patterns than a small disk takes.
pub fn large_state(empty: &str) -> String {
    let config = vsla::Learners::parse(XML).unwrap().find("wide").unwrap().clone();
    let (mut context, mut robot) = (vsla::Context::new(config), vsla::Client::new(1));
    context.load(empty).unwrap();
    for place in 0..2500 {
        robot.handle(&mut context, 0, vsla::EventId(1), &[f64::from(place / 50), f64::from(place % 50)]).unwrap();
        robot.handle(&mut context, 0, vsla::EventId(2), &[]).unwrap();
    }
    context.save()
}

fn a_client_teaches_its_own_configuration(site: &Site) {
    let server = site.serve("");
    let right_door = |colour: usize| [12, 10, 13, 11][colour];
    let is_right: Vec<bool> = (0..600)
        .map(|round| {
            let (robot, colour) = (format!("r{}", round % 3), round % 4);
            let answer = server.send("doors", &robot, 1, json!({ "values": [colour] })).ok();
            let is_right = answer["action"] == right_door(colour);
            assert_eq!(server.send("doors", &robot, 3 - u32::from(is_right), json!({})).body, r#"{"action":null}"#);
            is_right
        })
        .collect();
    assert!(is_right[500..].iter().filter(|&&is_right| is_right).count() >= 95);

    let report = server.report("doors");
    assert_eq!((&report["updates"], &report["robots"]), (&json!(600), &json!(3)));
    assert_eq!(report["strategies"], json!([10, 11, 12, 13]));
    for colour in 0..4 {
        let pattern = &report["patterns"][colour];
        assert_eq!(pattern["events"], json!([[1, colour]]));
        assert!(pattern["probabilities"][right_door(colour) - 10].as_f64().unwrap() > 0.95, "{pattern}");
    }
    drop(server);
    assert_eq!(site.serve("").report("doors"), report);
}

fn an_event_is_learned_once_whatever_is_repeated(site: &Site) {
    let mut server = site.serve("");
    let choose = |seq: u64| json!({ "seq": seq, "values": [1] });
    let first = server.send("doors", "r", 1, choose(5)).ok();
    for _ in 0..20 {
        assert_eq!(server.send("doors", "r", 1, choose(5)).ok(), first);
    }
    drop(server);
    server = site.serve("");
    assert_eq!(server.send("doors", "r", 1, choose(5)).ok(), first);

    server.send("doors", "r", 2, json!({ "seq": 6 })).ok();
    // With a choice pending again, a verdict that was not recognised would be learned.
    server.send("doors", "r", 1, json!({ "values": [1] })).ok();
    server.send("doors", "r", 2, json!({ "seq": 6 })).ok();
    server.send("doors", "r", 1, choose(9)).ok();
    let refusal = server.send("doors", "r", 2, json!({ "seq": 6 })).refused(409, "seq 6 is below this robot's last, 9");
    assert_eq!(server.updates("doors"), 1);

    server.send("doors", "r", 2, json!({ "seq": refusal["next_seq"] })).ok();
    assert_eq!(server.updates("doors"), 2);
}

fn timers_fire_with_no_further_call_and_across_a_restart(site: &Site) {
    let server = site.serve("");
    server.send("timed", "quick", 1, json!({})).ok();
    wait_until("the short timer rewards", || server.updates("timed") == 1);

    server.send("timed", "slow", 2, json!({})).ok();
    drop(server);
    let server = site.serve("");
    wait_until("the long timer rewards", || server.updates("timed") == 2);
    drop(server);

    let server = site.serve("");
    assert!(server.send("timed", "slow", 3, json!({})).ok()["action"].is_u64(), "the timer's response waits");
    assert!(server.send("timed", "slow", 3, json!({})).ok()["action"].is_null());
    assert_eq!(server.updates("timed"), 2);
}

fn a_robot_with_its_own_clock_fires_its_own_timers(site: &Site) {
    let server = site.serve("");
    let updates_after = |event: u32, at_ms: Value| {
        server.send("timed", "simulated", event, json!({ "at_ms": at_ms })).ok();
        server.updates("timed")
    };
    assert_eq!(updates_after(1, json!(1000)), 0);
    server.send("timed", "real", 1, json!({})).ok();
    wait_until("the server's clock has passed the timer", || server.updates("timed") == 1);
    assert_eq!(updates_after(3, json!(1299)), 1);
    assert_eq!(updates_after(3, json!(1300)), 2);

    // A clock that starts again drops the timer that was running, and runs new ones.
    assert_eq!(updates_after(1, json!(5000)), 2);
    assert_eq!(updates_after(1, json!(0)), 2);
    assert_eq!(updates_after(1, json!(300)), 3);
    assert_eq!(updates_after(3, Value::Null), 3);
    assert_eq!(updates_after(1, json!(u64::MAX)), 3);

    // So does a robot that says it was interrupted.
    assert_eq!(updates_after(1, json!(0)), 3);
    server.send("timed", "simulated", 1, json!({ "at_ms": 5000, "interrupted": true })).ok();
    assert_eq!(updates_after(3, json!(5299)), 3);
    assert_eq!(updates_after(3, json!(5300)), 4);
}

fn state_is_exported_imported_and_reset(site: &Site) {
    let server = site.serve("");
    let empty = server.export("wide");
    let large = large_state(&empty);
    server.teach("bystander");
    server.send("wide", "r", 1, json!({ "values": [99, 99] })).ok();
    assert_eq!(server.import("wide", &format!("\u{feff}{large}")).ok(), json!({ "updates": 2500, "patterns": 2500 }));
    // The choice from before the import is not credited.
    server.send("wide", "r", 2, json!({})).ok();
    server.import("doors", &large).refused(422, "another configuration");
    drop(server);

    let server = site.serve("");
    assert!(server.export("wide") == large);
    assert_eq!(server.call("DELETE", "/v1/contexts/wide/state", "").ok(), json!({ "updates": 0, "patterns": 0 }));
    drop(server);
    let server = site.serve("");
    assert_eq!((server.export("wide"), server.updates("doors")), (empty, 1));
    drop(server);

    let saved = fs::read_to_string(repository("crates/vsla/tests/data/doors-state-v1.json")).unwrap();
    fs::copy(repository("crates/vsla/tests/data/doors.xml"), site.path("learners.xml")).unwrap();
    let server = site.serve("--discard-changed doors");
    server.import("doors", &saved).ok();
    assert_eq!(server.export("doors"), saved);
}

fn robots_and_patterns_are_bounded_and_idle_robots_expire(site: &Site) {
    let server = site.serve("--max-robots 2");
    server.teach("a");
    server.teach("b");
    server.send("doors", "c", 2, json!({})).refused(429, "already has 2 robots");
    server.teach("a");
    for x in 0..5 {
        assert!(server.send("wide:small", "c", 1, json!({ "values": [x] })).ok()["action"].is_u64());
        server.send("wide:small", "c", 2, json!({})).ok();
    }
    assert_eq!(server.report("wide:small")["patterns"].as_array().unwrap().len(), 2);
    drop(server);

    let server = site.serve("--max-robots 2 --robot-idle-s 1");
    server.send("timed", "waiting", 2, json!({})).ok();
    wait_until("the robots expire", || ["doors", "timed"].iter().all(|name| server.report(name)["robots"] == 0));
    assert_eq!(server.updates("timed"), 1, "a running timer keeps its robot");
    drop(server);

    let server = site.serve("--max-robots 2");
    server.teach("c");
    let report = server.report("doors");
    assert_eq!((&report["updates"], &report["robots"]), (&json!(4), &json!(1)));
}

fn any_name_is_just_text(site: &Site) {
    let names = ["'); DROP TABLE photovore_rows; --", "nul\0byte", "nul", "../../x", "R", "r", &"🤖".repeat(64)];
    let server = site.serve("");
    for name in names {
        server.send("doors", name, 1, json!({ "values": [0] })).ok();
        server.send(name, "r", 1, json!({})).refused(404, "there is no context");
    }
    drop(server);
    let server = site.serve("");
    for name in names {
        server.send("doors", name, 2, json!({})).ok();
    }
    assert_eq!(server.updates("doors"), names.len() as u64);
}

fn a_changed_configuration_never_loses_state_in_silence(site: &Site) {
    let edit = |from: &str, to: &str| site.write("learners.xml", XML.replace(from, to));
    let server = site.serve("");
    server.teach("r");
    let learned = server.export("doors");
    drop(server);

    edit(r#"Bins="4""#, r#"Bins="5""#);
    assert_says(&site.fails(""), &["`doors`", "Bins was 4 and is now 5", "Session", "--discard-changed doors"]);
    assert_says(&site.fails("--discard-changed dors"), &["no context `dors`"]);
    assert_says(&site.fails("--discard-changed timed"), &["`doors`"]);

    edit(r#"Id="doors""#, r#"Id="doors" Session="new""#);
    let server = site.serve("");
    assert_says(&server.log(), &["no context `doors`", "kept"]);
    assert_eq!(server.updates("doors:new"), 0);
    drop(server);

    // Rates may change, and so may a context that has learned nothing.
    site.write("learners.xml", XML.replace(r#"Reward="0.2""#, r#"Reward="0.3""#).replace("300", "400"));
    assert_eq!(site.serve("--discard-changed doors").export("doors"), learned);

    edit(r#"Bins="4""#, r#"Bins="5""#);
    assert_says(&site.serve("--discard-changed doors").log(), &["discarded what `doors` had learned"]);
    assert_eq!(site.serve("").updates("doors"), 0);
}
