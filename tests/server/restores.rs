//! Backups that are restored under running replicas.

use std::thread;

use serde_json::json;

use crate::{
    stores::on_each_database,
    support::{
        assert_says,
        server::{Server, Site, XML},
        swarm::{Swarm, choose_and_judge},
        wait_until,
    },
};

pub const DUMP: &str = "--format=custom --file=dump postgres";
pub const RESTORE: &str = "--clean --if-exists --single-transaction --dbname=postgres dump";

on_each_database!(replicas_agree_after_a_restore_that_reuses_revisions);

fn replicas_agree_after_a_restore_that_reuses_revisions(site: &Site) {
    let (first, second, cluster) = (site.serve(""), site.serve(""), site.cluster());
    let teach = |server: &Server, colour: u32| {
        server.send("doors", "r", 1, json!({ "values": [colour] })).ok();
        server.send("doors", "r", 2, json!({})).ok();
    };
    teach(&first, 0);
    cluster.run("pg_dump", DUMP);
    let with_new_tables = || cluster.run("pg_restore", RESTORE);
    let into_the_old_tables = || {
        cluster.sql("DELETE FROM photovore_rows; DELETE FROM photovore_contexts; DELETE FROM photovore_format");
        cluster.run("pg_restore", "--data-only --single-transaction --dbname=postgres dump");
    };
    for restore in [&with_new_tables as &dyn Fn(), &into_the_old_tables] {
        teach(&second, 1);
        // Between two transactions, so that it sleeps through the restore and holds no lock.
        let is_any_busy =
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'photovore' AND state <> 'idle'";
        second.signal("STOP");
        wait_until("the second replica sleeps with no lock", || {
            cluster.sql(is_any_busy) == "0" || {
                second.signal("CONT");
                second.updates("doors");
                second.signal("STOP");
                false
            }
        });
        restore();
        assert_eq!(first.wait_for_updates("doors"), 1);
        (0..3).for_each(|_| teach(&first, 2));
        let learned = first.export("doors");
        second.signal("CONT");
        assert_eq!(second.export("doors"), learned);
        teach(&second, 3);
        assert_eq!((first.updates("doors"), first.export("doors")), (5, site.serve("").export("doors")));
    }
}

#[test]
fn a_database_is_dropped_created_and_restored_step_by_step() {
    let site = Site::postgres();
    let (replicas, cluster) = ([site.serve(""), site.serve("")], site.cluster());
    replicas[0].teach("r");
    let learned = replicas[1].export("doors");
    cluster.run("pg_dump", DUMP);
    replicas[1].teach("r");
    let all_refuse = || {
        for replica in &replicas {
            replica.send("doors", "r", 1, json!({ "values": [0] })).refused(503, "unavailable");
            replica.wait_for_health(503);
        }
    };

    cluster.run("dropdb", "--force postgres");
    all_refuse();
    cluster.run("createdb", "postgres");
    all_refuse();
    replicas[0].wait_for_log("its tables are missing");
    for section in ["pre-data", "data"] {
        cluster.run("pg_restore", &format!("--exit-on-error --section={section} --dbname=postgres dump"));
        all_refuse();
        assert_says(&site.fails(""), &["half restored"]);
    }
    cluster.run("pg_restore", "--exit-on-error --section=post-data --dbname=postgres dump");
    for replica in &replicas {
        replica.wait_for_health(200);
        assert_eq!(replica.export("doors"), learned);
    }
}

#[test]
fn a_restore_under_load_never_deadlocks() {
    let (site, swarm) = (Site::postgres(), Swarm::new(8, choose_and_judge));
    let (replicas, witness) = ([site.serve(""), site.serve("")], site.serve(""));
    site.cluster().run("pg_dump", DUMP);
    let addresses = replicas.each_ref().map(|replica| replica.address);
    thread::scope(|scope| {
        scope.spawn(|| swarm.run(&addresses, u64::MAX));
        let replicas = replicas;
        for _ in 0..10 {
            let before: u64 = swarm.acknowledged().sum();
            wait_until("the load is on", || swarm.acknowledged().sum::<u64>() > before + 50);
            site.cluster().run("pg_restore", RESTORE);
        }
        assert!(replicas.iter().all(|replica| !replica.log().contains("deadlock")));
    });
    assert_eq!(witness.export("doors"), site.serve("").export("doors"));
}

#[test]
fn a_context_that_the_database_has_lost_is_not_begun_anew_until_a_start() {
    let site = Site::postgres();
    drop(site.serve(""));
    site.cluster().run("pg_dump", DUMP);
    site.write("learners.xml", XML.replace(r#"Id="timed""#, r#"Id="later""#));
    let server = site.serve("");
    site.cluster().run("pg_restore", RESTORE);
    server.send("later", "r", 3, json!({})).refused(503, "lost the context");
    server.teach("r");
    server.get("/health").ok();

    site.cluster().sql("TRUNCATE photovore_rows");
    server.send("doors", "r", 2, json!({})).refused(503, "lost the context");
    server.wait_for_health(503);
    assert_says(&server.log(), &["cannot serve `later`: the store has lost it", "cannot serve `doors`"]);
    assert_eq!(site.cluster().sql("SELECT count(*) FROM photovore_rows"), "0");

    drop(site.serve(""));
    assert_eq!((server.updates("doors"), server.updates("later")), (0, 0));
}

/// A restore locks the rows' table and then the contexts'. Here one stops between the two for each of a starting
/// replica's first statements in turn.
#[test]
fn a_replica_that_waits_for_a_restore_holds_no_table_that_the_restore_needs() {
    const RESTORE_IN_SLOW_MOTION: &str = "DO $$ BEGIN FOR turn IN 1..3 LOOP
        LOCK TABLE photovore_rows;
        FOR moment IN 1..2000 LOOP
            EXIT WHEN EXISTS (SELECT FROM pg_locks WHERE relation = 'photovore_rows'::regclass AND NOT granted);
            PERFORM pg_sleep(0.005);
        END LOOP;
        LOCK TABLE photovore_contexts NOWAIT;
        COMMIT;
    END LOOP; END $$";
    const LOCKS_HELD: &str =
        "SELECT count(*) FROM pg_locks WHERE relation = 'photovore_rows'::regclass AND mode = 'AccessExclusiveLock'";
    let site = Site::postgres();
    site.serve("").teach("r");
    let cluster = site.cluster();
    thread::scope(|scope| {
        scope.spawn(|| cluster.sql(RESTORE_IN_SLOW_MOTION));
        wait_until("the restore has begun", || cluster.sql(LOCKS_HELD) == "1");
        assert_eq!(site.serve("").wait_for_updates("doors"), 1);
    });
}
