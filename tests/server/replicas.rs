//! Several servers on one PostgreSQL, and a PostgreSQL that fails.

use std::thread;

use serde_json::json;

use crate::{
    stores::on_each_database,
    support::{
        assert_says,
        cluster::PASSWORD,
        relay::{Fault, Relay},
        server::{Server, Site, XML},
        swarm::{Swarm, choose_and_judge},
        wait_until,
    },
};

on_each_database!(robots_alternate_between_two_replicas_and_outlive_one, replicas_start_while_another_is_under_load);

/// They start together, so both may find the database empty.
fn two_replicas(site: &Site) -> [Server; 2] {
    thread::scope(|scope| [(); 2].map(|()| scope.spawn(|| site.serve(""))).map(|start| start.join().unwrap()))
}

fn robots_alternate_between_two_replicas_and_outlive_one(site: &Site) {
    let swarm = Swarm::new(32, choose_and_judge);
    let [first, second] = two_replicas(site);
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

fn replicas_start_while_another_is_under_load(site: &Site) {
    let (server, swarm) = (site.serve(""), Swarm::new(8, choose_and_judge));
    let address = server.address;
    thread::scope(|scope| {
        scope.spawn(|| swarm.run(&[address], u64::MAX));
        // The load ends with this server, even after a panic.
        let _server = server;
        for _ in 0..8 {
            let acknowledged: u64 = swarm.acknowledged().map(|seq| seq / 2).sum();
            assert!(site.serve("").updates("doors") >= acknowledged);
        }
    });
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
    assert_says(&old.log(), &["cannot serve `doors`", "another XML", "Bins was 5 and is now 4"]);
    old.get("/health").ok();
}

#[test]
fn a_replica_whose_only_context_is_taken_over_is_unhealthy_until_it_is_given_back() {
    let site = Site::postgres();
    let doors = format!("{}</EventManager></EventManagers>", XML.split_once("</EventManager>").unwrap().0);
    site.write("learners.xml", &doors);
    let old = site.serve("");
    site.write("learners.xml", doors.replace(r#"Bins="4""#, r#"Bins="5""#));
    drop(site.serve(""));
    old.wait_for_health(503);
    old.get("/health").refused(503, "another XML has taken over");
    assert_eq!(old.log().matches("cannot serve `doors`: another XML").count(), 1);

    site.write("learners.xml", &doors);
    drop(site.serve(""));
    old.wait_for_health(200);
    old.teach("r");
    assert_says(&old.log(), &["`doors` is served again"]);
}

#[test]
fn each_new_cause_of_failure_is_logged_and_outlived() {
    let site = Site::postgres();
    let cluster = site.cluster();
    let use_password = |password: &str| {
        let script = format!("umask 077; echo '*:*:*:*:{password}' >.pgpass");
        assert!(site.shell(&script).status().unwrap().success());
    };
    use_password(PASSWORD);
    cluster.sql(&format!("CREATE ROLE robots SUPERUSER LOGIN PASSWORD '{PASSWORD}'"));
    let url = site.url().replace(&format!("photovore:{PASSWORD}"), "robots");
    let server = site.serve(&format!("--store '{url}' --store-timeout-s 3600"));
    server.teach("r");

    cluster.sql("ALTER ROLE robots SET default_transaction_read_only = on");
    cluster.crash();
    server.wait_for_health(503);
    cluster.start();
    server.wait_for_log("read-only transaction");

    cluster.sql(
        "CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql \
         AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$; \
         CREATE TRIGGER fill BEFORE INSERT ON photovore_rows EXECUTE FUNCTION fill(); \
         ALTER ROLE robots RESET ALL",
    );
    server.wait_for_log("No space left on device");

    cluster.sql("ALTER ROLE robots PASSWORD 'hunter3'");
    server.wait_for_log("password authentication failed");
    cluster.sql("DROP TRIGGER fill ON photovore_rows");
    assert!(!server.log().contains("is back"), "{}", server.log());

    use_password("hunter3");
    server.wait_for_health(200);
    server.teach("r");
    assert_eq!(server.updates("doors"), 2);
    assert!(!server.log().contains("hunter"));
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
    let relay = Relay::to(&site);
    let (server, witness) = (site.serve_from(&relay.url()), site.serve(""));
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
