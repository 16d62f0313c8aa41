//! Replicas and other sessions that keep a lock, and contexts that take long to read.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    thread,
};

use serde_json::json;

use crate::{
    restores::{DUMP, RESTORE},
    stores::on_each_database,
    support::{
        assert_says,
        relay::{Fault, MARK, Relay},
        server::{Site, XML, retry},
    },
};

on_each_database!(a_write_that_never_ends_loses_its_lock);

/// Adds the context `large` to the site, and fills it with `side` × `side` patterns.
fn add_large_context(site: &Site, side: u32, actions: u32) {
    let value = |name| format!(r#"<Value Name="{name}" Minimum="0" Maximum="{side}" Bins="{side}" />"#);
    let actions: String = (1..=actions).map(|id| format!(r#"<Action Id="{id}" />"#)).collect();
    let large = format!(
        r#"<EventManager Id="large"><Learning Scheme="RewardPenalty" /><Events MaxPatterns="{}">
             <Event Id="1" DoesSystemRespond="true">{}{}</Event><Event Id="2" IsMotivator="true" Motivator="true" />
           </Events><Actions>{actions}</Actions></EventManager></EventManagers>"#,
        side * side,
        value("x"),
        value("y"),
    );
    let xml = XML.replace("</EventManagers>", &large);
    let config = vsla::Learners::parse(&xml).unwrap().find("large").unwrap().clone();
    let (mut context, mut robot) = (vsla::Context::new(config), vsla::Client::new(1));
    for place in 0..side * side {
        robot.handle(&mut context, 0, vsla::EventId(1), &[place / side, place % side].map(f64::from)).unwrap();
        robot.handle(&mut context, 0, vsla::EventId(2), &[]).unwrap();
    }
    site.write("learners.xml", xml);
    let (server, state) = (site.serve(""), context.save());
    assert_eq!(server.import("large", &state).ok()["patterns"], side * side);
}

fn a_write_that_never_ends_loses_its_lock(site: &Site) {
    let relay = Relay::to(site);
    let (stalled, other) = (site.serve_from(&relay.url()), site.serve_from(&site.url()));
    retry(|| stalled.send("doors", MARK, 1, json!({ "seq": 1, "values": [0] })));
    let judge = json!({ "seq": 2 });
    relay.set(Fault::WithholdEnd);
    thread::scope(|scope| {
        scope.spawn(|| retry(|| stalled.send("doors", MARK, 2, judge.clone())));
        relay.wait_for_fault();
        stalled.signal("STOP");
        assert_eq!(other.wait_for_updates("doors"), 0);
        stalled.signal("CONT");
    });
    assert_says(&other.log(), &["whose replica had stalled"]);
    assert_eq!(other.wait_for_updates("doors"), 1);
}

#[test]
fn a_replica_that_freezes_while_it_loads_holds_up_neither_replicas_nor_a_restore() {
    let site = Site::postgres();
    add_large_context(&site, 16, 1024);
    site.cluster().run("pg_dump", DUMP);
    let (relay, patient) = (Relay::to(&site), site.serve(""));
    relay.set(Fault::StopReading);
    let mut frozen = site.command(&format!("learners.xml --store '{}' --store-timeout-s 3600", relay.url()));
    let mut frozen = frozen.stderr(Stdio::null()).spawn().unwrap();
    relay.wait_for_fault();
    frozen.kill().and(frozen.wait()).unwrap();

    // This one would wait an hour for any lock.
    patient.teach("r");
    assert_eq!(patient.updates("large"), 16 * 16);
    drop(patient);

    let other = site.serve_from(&site.url());
    site.cluster().run("pg_restore", RESTORE);
    other.wait_for_log("whose replica had stalled");
    assert_eq!((other.wait_for_updates("doors"), other.wait_for_updates("large")), (0, 16 * 16));
}

#[test]
fn a_lock_wait_names_its_cause_and_costs_no_connection_and_no_other_context() {
    let site = Site::postgres();
    let (server, cluster) = (site.serve_from(&site.url()), site.cluster());
    let connection = || cluster.sql("SELECT pid FROM pg_stat_activity WHERE application_name = 'photovore'");
    let first_connection = connection();
    let mut psql = cluster.tool("psql");
    let mut psql = psql.args(["-XAtq", &cluster.url()]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (psql.stdin.take().unwrap(), BufReader::new(psql.stdout.take().unwrap()).lines());
    let mut enter = |sql: &str| {
        writeln!(input, "{sql}; SELECT pg_backend_pid();").unwrap();
        output.next().unwrap().unwrap()
    };

    let process = enter("BEGIN; UPDATE photovore_contexts SET name = name WHERE name = 'timed'");
    server.wait_for_log(&format!("cannot serve `timed`: it is locked by PostgreSQL's process {process} (psql"));
    server.send("timed", "r", 3, json!({})).refused(503, "another session has locked");
    server.teach("r");
    server.get("/health").ok();
    // This takes longer than a replica may stall, and the operator's session outlives it.
    let refusal = site.fails(&format!("--store '{}'", site.url()));
    assert_says(&refusal, &["`timed`", "locked by", &process]);

    assert_eq!(enter("ROLLBACK; BEGIN; LOCK TABLE photovore_rows"), process);
    server.wait_for_log("has held a lock on its tables");
    enter("ROLLBACK");
    assert_eq!((server.wait_for_updates("timed"), server.wait_for_updates("doors")), (0, 1));
    assert_eq!(connection(), first_connection, "{}", server.log());
    drop(input);
    psql.wait().unwrap();
}

#[test]
fn three_distant_replicas_of_the_largest_context_recover_from_a_restart() {
    let site = Site::postgres();
    add_large_context(&site, 256, 2);
    let relay = Relay::to(&site);
    let replicas = [(); 3].map(|()| site.serve_from(&relay.url()));
    relay.set(Fault::Distance);
    site.cluster().crash();
    replicas.iter().for_each(|replica| replica.wait_for_health(503));
    site.cluster().start();

    replicas.iter().for_each(|replica| replica.wait_for_health(200));
    for (seq, replica) in (0..12).zip(replicas.iter().cycle()) {
        let (event, values) = if seq % 2 == 0 { (1, json!([0, 0])) } else { (2, json!([])) };
        retry(|| replica.send("large", "r", event, json!({ "seq": seq, "values": values })));
    }
    assert_eq!(replicas[0].wait_for_updates("large"), 256 * 256 + 6);
}
