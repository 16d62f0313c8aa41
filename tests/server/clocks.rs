//! Timers when the store's clock is stepped.

use std::{fs, path::PathBuf};

use serde_json::json;

use crate::support::{
    server::{Server, Site, XML},
    wait_until,
};

const HOUR_S: i32 = 3600;

/// The long timer in `timed` takes half an hour, so that only a step can end it.
fn with_a_long_timer(site: Site) -> Site {
    site.write("learners.xml", XML.replace(r#"Length="3000""#, r#"Length="1800000""#));
    site
}

/// `serve` starts servers whose store's clock `set_clock` puts so many seconds ahead.
fn timers_go_on(serve: impl Fn() -> Vec<Server>, set_clock: impl Fn(i32)) {
    set_clock(0);
    let mut servers = serve();
    let mut rewards = 0;
    let mut step = |servers: &mut Vec<Server>, ahead_s: i32, restarts: bool| {
        servers[0].send("timed", "slow", 2, json!({})).ok();
        assert!(servers.iter().all(|server| server.updates("timed") == rewards));
        servers[0].send("timed", "quick", 1, json!({})).ok();
        if restarts {
            servers.clear();
        }
        set_clock(ahead_s);
        if restarts {
            *servers = serve();
        }
        // One timer runs across the step, and one begins after it.
        wait_until("the timer rewards", || servers.iter().all(|server| server.updates("timed") > rewards));
        servers.last().unwrap().send("timed", "quick", 1, json!({})).ok();
        rewards += 2;
        wait_until("the next timer rewards", || servers.iter().all(|server| server.updates("timed") >= rewards));
        assert!(servers[0].send("timed", "slow", 3, json!({})).ok()["action"].is_null(), "the long timer still runs");
        assert_eq!(servers[0].updates("timed"), rewards);
    };
    step(&mut servers, -HOUR_S, false);
    step(&mut servers, HOUR_S, false);
    step(&mut servers, -HOUR_S, true);
}

#[test]
fn timers_go_on_when_the_servers_clock_steps() {
    let site = with_a_long_timer(Site::embedded());
    let folders = fs::read_dir("/usr/lib").unwrap().map(|entry| entry.unwrap().path()).chain(["/usr/lib".into()]);
    let mut libraries = folders.map(|folder: PathBuf| folder.join("faketime/libfaketimeMT.so.1"));
    let library = libraries.find(|path| path.exists()).expect("is libfaketime installed?");
    let serve = || {
        let mut command = site.command("learners.xml");
        command.env("LD_PRELOAD", &library).env("FAKETIME_TIMESTAMP_FILE", site.path("clock"));
        vec![Server::start(command.env("FAKETIME_NO_CACHE", "1").env("FAKETIME_DONT_FAKE_MONOTONIC", "1"))]
    };
    timers_go_on(serve, |ahead_s| {
        site.write("next-clock", format!("{ahead_s:+}\n"));
        fs::rename(site.path("next-clock"), site.path("clock")).unwrap();
    });
}

#[test]
fn timers_go_on_when_the_databases_clock_steps() {
    let site = with_a_long_timer(Site::postgres());
    site.cluster().sql(
        "CREATE TABLE ahead AS SELECT 0 AS seconds; \
         CREATE FUNCTION public.clock_timestamp() RETURNS timestamptz LANGUAGE sql \
         AS $$ SELECT pg_catalog.clock_timestamp() + seconds * interval '1 s' FROM ahead $$; \
         ALTER ROLE photovore SET search_path = public, pg_catalog",
    );
    let set_clock = |ahead_s| drop(site.cluster().sql(&format!("UPDATE ahead SET seconds = {ahead_s}")));
    timers_go_on(|| vec![site.serve(""), site.serve("")], set_clock);
}
