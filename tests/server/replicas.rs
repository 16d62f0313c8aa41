//! Several servers on one PostgreSQL, and a PostgreSQL that fails.

use std::thread;

use serde_json::json;

use crate::support::{
    assert_says,
    cluster::PASSWORD,
    relay::{Fault, Relay},
    server::{Server, Site, XML},
    swarm::{Swarm, choose_and_judge},
    wait_until,
};

/// They start together, so both may find the database empty.
fn two_replicas(site: &Site) -> [Server; 2] {
    thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| site.serve(""))).map(|start| start.join().unwrap()))
}

#[test]
fn robots_alternate_between_two_replicas_and_outlive_one() {
    let (site, swarm) = (Site::postgres(), Swarm::new(32, choose_and_judge));
    let [first, second] = two_replicas(&site);
    let addresses = [first.address, second.address];
    swarm.run(&addresses, 100);
    assert_eq!(first.updates("doors"), 32 * 50);
    assert_eq!(first.export("doors"), second.export("doors"));

    thread::scope(|scope| {
        scope.spawn(|| swarm.run(&addresses, 400));
        wait_until("the load is on", || swarm.acknowledged().sum::<u64>() > 32 * 120);
        drop(first);
    });
    assert_eq!(second.updates("doors"), 32 * 200);
    assert_eq!(site.serve("").export("doors"), second.export("doors"));
}

#[test]
fn a_timer_fires_once_whichever_replicas_are_alive() {
    let site = Site::postgres();
    let [first, second] = two_replicas(&site);
    for robot in 0..20 {
        [&first, &second][robot % 2].send("timed", &format!("r{robot}"), 1, json!({})).ok();
    }
    wait_until("the timers reward", || first.updates("timed") >= 20 && second.updates("timed") >= 20);

    first.send("timed", "orphan", 2, json!({})).ok();
    drop(first);
    // A call would itself fire the timer, so watch the row that counts updates.
    let stored = "SELECT get_byte(value, 0) FROM photovore_rows WHERE context = 'timed' AND key = '\\x01'";
    wait_until("the other replica stores the reward", || site.cluster().sql(stored) == "21");
    assert_eq!(second.updates("timed"), 21);
}

#[test]
fn a_replica_sees_what_another_removes() {
    let site = Site::postgres();
    let [first, second] = two_replicas(&site);
    first.teach("r");
    let learned = second.export("doors");
    first.call("DELETE", "/v1/contexts/doors/state", "").ok();
    assert_eq!(second.report("doors")["patterns"], json!([]));
    second.import("doors", &learned).ok();
    assert_eq!(first.export("doors"), learned);

    first.teach("r");
    let _impatient = site.serve("--robot-idle-s 1");
    wait_until("the robot has expired everywhere", || first.report("doors")["robots"] == 0);
    assert_eq!(second.updates("doors"), 2);
}

#[test]
fn a_replica_with_other_xml_is_kept_out() {
    let site = Site::postgres();
    let old = site.serve("");
    old.teach("r");
    site.write("learners.xml", XML.replace(r#"Bins="4""#, r#"Bins="5""#));
    assert_says(&site.fails(""), &["Bins was 4 and is now 5"]);
    assert_eq!(old.updates("doors"), 1);

    let new = site.serve("--discard-changed doors");
    old.send("doors", "r", 1, json!({ "values": [0] })).refused(409, "Bins was 5 and is now 4");
    old.call("DELETE", "/v1/contexts/doors/state", "").refused(409, "does not fit this server's XML");
    old.send("timed", "r", 3, json!({})).ok();
    new.teach("r");
    assert_eq!(new.updates("doors"), 1);
}

#[test]
fn a_database_that_crashes_under_load_gives_503_and_loses_nothing() {
    let (site, swarm) = (Site::postgres(), Swarm::new(32, choose_and_judge));
    // A refused connection must not wait for the timeout, which here would outlast the test's patience.
    let server = site.serve("");
    thread::scope(|scope| {
        scope.spawn(|| swarm.run(&[server.address], u64::MAX));
        wait_until("the load is on", || swarm.acknowledged().sum::<u64>() > 500);
        site.cluster().crash();
    });
    server.send("doors", "r", 2, json!({})).refused(503, "unavailable");
    server.get("/v1/contexts/doors").refused(503, "unavailable");
    server.wait_for_health(503);
    let refusal = site.fails("");
    assert_says(&refusal, &["cannot use the PostgreSQL database"]);

    site.cluster().start();
    server.wait_for_health(200);
    let last_seq = swarm.acknowledged().max().unwrap() + 10;
    swarm.run(&[server.address], last_seq);
    assert_eq!(server.updates("doors"), 32 * (last_seq / 2));
    assert!(!(refusal + &server.log()).contains(PASSWORD));
}

#[test]
fn a_failing_network_gives_503_and_a_retry_learns_once() {
    let site = Site::postgres();
    let relay = Relay::to(site.cluster());
    let (server, witness) = (site.serve(&format!("--store '{}'", relay.url())), site.serve(""));
    for (round, (fault, stored)) in
        (0..).zip([(Fault::Silence, 0), (Fault::LoseCommit, 0), (Fault::LoseConfirmation, 1)])
    {
        server.send("doors", "r", 1, json!({ "seq": 2 * round, "values": [0] })).ok();
        let judge = || server.send("doors", "r", 2, json!({ "seq": 2 * round + 1 }));
        relay.set(fault);
        judge().refused(503, "unavailable");
        relay.set(Fault::None);
        // This also waits for the database to free the lock of the connection that was cut off.
        assert_eq!(witness.updates("doors"), round + stored);

        server.wait_for_health(200);
        assert_eq!(server.updates("doors"), round + stored);
        judge().ok();
        assert_eq!((server.updates("doors"), witness.updates("doors")), (round + 1, round + 1));
    }
}

#[test]
fn no_message_shows_the_password() {
    let site = Site::postgres();
    let wrong = site.cluster().url().replace(PASSWORD, "not-hunter2");
    for (url, saying) in [
        (wrong.as_str(), "password authentication failed"),
        ("postgres://me:hunter2@127.0.0.1:port/robots", "invalid port"),
        ("mysql://me:hunter2@127.0.0.1/robots", "postgres://"),
    ] {
        let message = site.fails(&format!("--store '{url}'"));
        assert!(message.contains(saying) && !message.contains("hunter2"), "{message}");
    }
}
