//! The embedded store when the process dies, the disk fills, or its file is taken away.

use std::{fs, thread};

use serde_json::json;

use crate::{
    stores::large_state,
    support::{
        assert_says,
        server::{Server, Site},
        swarm::{Swarm, choose_and_judge},
        wait_until,
        wire::exchange,
    },
};

#[test]
fn fifty_kills_under_load_lose_nothing_and_retries_learn_nothing_twice() {
    let (site, swarm) = (Site::embedded(), Swarm::new(32, choose_and_judge));
    let mut server = site.serve("");
    for round in 0..50 {
        let (address, before) = (server.address, swarm.acknowledged().sum::<u64>());
        thread::scope(|scope| {
            scope.spawn(|| swarm.run(&[address], u64::MAX));
            wait_until("the load is on", || swarm.acknowledged().sum::<u64>() > before + 100 + 13 * round);
            drop(server);
        });

        server = site.serve("");
        let acknowledged: u64 = swarm.acknowledged().map(|seq| seq / 2).sum();
        let sent: u64 = swarm.acknowledged().map(|seq| seq.div_ceil(2)).sum();
        let stored = server.updates("doors");
        assert!((acknowledged..=sent).contains(&stored), "round {round}: {stored} of {acknowledged} to {sent}");
        // Whether or not the unanswered events were stored, sending them again leaves each learned exactly once.
        for (robot, seq) in swarm.acknowledged().enumerate() {
            exchange(server.address, choose_and_judge(robot, seq + 1)).ok();
        }
        assert_eq!(server.updates("doors"), sent, "round {round}");
    }
}

#[test]
fn a_full_disk_gives_503_and_leaves_memory_as_the_file_is() {
    let site = Site::embedded();
    let limited = r#"trap '' XFSZ; ulimit -f 400; exec "$PHOTOVORE" serve learners.xml --listen 127.0.0.1:0"#;
    let server = Server::start(&mut site.shell(limited));
    server.teach("r");
    let empty = server.export("wide");
    server.import("wide", &large_state(&empty)).refused(503, "unavailable");
    wait_until("the store is back", || server.log().contains("learners.redb is back"));
    assert_says(&server.log(), &["cannot use learners.redb"]);
    assert_eq!(server.export("wide"), empty);
    server.teach("r");
    assert_eq!(server.updates("doors"), 2);
}

#[test]
fn a_file_that_is_deleted_or_emptied_gives_503_until_a_copy_is_back() {
    let site = Site::embedded();
    let path = site.path("learners.redb");
    let server = site.serve("");
    server.teach("r");
    let copy = fs::read(&path).unwrap();

    for (left, saying) in [(None, "was deleted or moved"), (Some(0), "was emptied")] {
        server.teach("r");
        left.map_or_else(|| fs::remove_file(&path), |_| fs::write(&path, "")).unwrap();
        server.send("doors", "r", 1, json!({ "values": [0] })).refused(503, "unavailable");
        server.wait_for_log(saying);
        server.get("/v1/contexts/doors").refused(503, "unavailable");
        server.get("/health").refused(503, "unavailable");
        assert_eq!(path.metadata().ok().map(|file| file.len()), left);

        site.write("copy", &copy);
        fs::rename(site.path("copy"), &path).unwrap();
        assert_eq!(server.wait_for_updates("doors"), 1);
    }
}

#[test]
fn a_copy_that_is_written_over_the_open_file_is_served_whole() {
    let site = Site::embedded();
    let server = site.serve("");
    server.teach("r");
    let (copy, learned) = (fs::read(site.path("learners.redb")).unwrap(), server.export("doors"));
    (0..5).for_each(|_| server.teach("r"));

    server.signal("STOP");
    site.write("learners.redb", &copy);
    server.signal("CONT");
    assert_eq!(server.wait_for_updates("doors"), 1);
    drop(server);
    assert_eq!(site.serve("").export("doors"), learned);
}

#[test]
fn a_start_on_an_emptied_file_says_that_nothing_is_learned() {
    let (site, saying) = (Site::embedded(), "learners.redb was missing or empty");
    site.serve("").teach("r");
    assert!(!site.serve("").log().contains(saying));
    site.write("learners.redb", "");
    assert_says(&site.serve("").log(), &[saying]);
}
