//! A database's address, written wrongly or in the wrong place. Every one names this test's own database.

use std::fs;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;

use crate::support::{
    cluster::PASSWORD,
    relay::Relay,
    server::{Server, Site},
};

/// The message, once it is known to hold no part of a password and to have left no file.
#[track_caller]
fn refusal(site: &Site, arguments: &str) -> String {
    let mut command = site.shell(&format!(r#"exec "$PHOTOVORE" {arguments}"#));
    let message = Server::fails(command.env("PGHOST", site.cluster().folder()));
    assert!(!message.contains("hunter"), "{arguments}: {message}");
    let files: Vec<_> = fs::read_dir(site.path("")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(files, ["learners.xml"], "{arguments}");
    message
}

fn host(relay: &Relay) -> String {
    relay.url().split(['@', '/']).nth(3).unwrap().into()
}

#[test]
fn a_store_that_is_written_wrongly_is_refused_with_its_cause() {
    let site = Site::postgres();
    let relay = Relay::to(&site);
    let (host, folder) = (host(&relay), site.cluster().folder().display().to_string());
    let url = format!("postgres://photovore:{PASSWORD}@{host}/postgres");
    for (store, saying) in [
        (url.replace(PASSWORD, "not-hunter2"), "password authentication failed"),
        (format!("host={folder} user=photovore password=hunter2"), "postgres://USER@HOST"),
        ("password = hunter2".into(), "postgres://USER@HOST"),
        (format!("Server={folder};Pwd=hunter2"), "postgres://USER@HOST"),
        (url.replace("://", ":/"), "postgres://USER@HOST"),
        (url.replace("://", "//"), "postgres://USER@HOST"),
        (url.replace("postgres://", ""), "postgres://USER@HOST"),
        (url.replace("postgres://", "mysql://"), "postgres://USER@HOST"),
        (format!("DATABASE_URL={url}"), "postgres://USER@HOST"),
        (String::new(), "postgres://USER@HOST"),
        (url.replace(&host, "127.0.0.1:port"), "invalid port"),
        (url.replace(PASSWORD, "hunter/hunter"), "write / as %2F"),
        // Its first half makes a good host and port.
        (format!("postgres://{host}/hunter2@{host}/postgres"), "write / as %2F"),
        (url.replace(PASSWORD, "hunter#hunter"), "# as %23"),
        (format!("{url}?password=hunter&hunter=2"), "& as %26"),
        (format!("{url}&password=hunter2"), "must follow a ?"),
        (format!("{url}?user=photovore;password=hunter2"), "must follow a ?"),
        (format!("{url}?sslmod=verify-full"), "`sslmod` is unknown: did you mean `sslmode`?"),
        (format!("{url}?channel_binding=require"), "`channel_binding` is unknown"),
        (format!("{url}?sslmode=require;password=hunter2"), "`sslmode` must be disable"),
        (format!("{url}?sslmode=verify-full"), "TLS"),
    ] {
        let message = refusal(&site, &format!("serve learners.xml --listen 127.0.0.1:0 --store '{store}'"));
        assert!(message.contains(saying), "{store}: {message}");
    }
    for (variable, value) in [("PGSSLMODE", "verify_full"), ("PGPORT", "port"), ("PGREQUIRESSL", "1")] {
        let message = Server::fails(site.command(&format!("learners.xml --store {url}")).env(variable, value));
        assert!(message.contains(variable), "{message}");
    }
}

#[test]
fn an_address_in_the_wrong_place_is_never_repeated() {
    let site = Site::postgres();
    let keywords = format!("host={} password=hunter2", site.cluster().folder().display());
    for address in [site.url(), site.url().replace("://", ":/"), keywords.clone()] {
        for arguments in [
            "serve --listen 127.0.0.1:0 ADDRESS",
            "serve --listen 127.0.0.1:0 learners.xml ADDRESS",
            "serve --listen 127.0.0.1:0 learners.xml --max-robots=ADDRESS",
            "serve --listen 127.0.0.1:0 learners.xml --discard-changed ADDRESS",
            "serve learners.xml --listen ADDRESS",
            "serv ADDRESS",
            "check ADDRESS",
        ] {
            let message = refusal(&site, &arguments.replace("ADDRESS", &format!("'{address}'")));
            assert!(message.contains("looks like a database's address"), "{arguments}: {message}");
        }
    }
    refusal(&site, &format!("serve --listen 127.0.0.1:0 learners.xml --store {keywords}"));
    assert!(refusal(&site, "serve --listen 127.0.0.1:0 learners.xml --store a hunter2").contains("quote"));
}

#[test]
fn any_password_works_when_escaped_and_is_never_shown_when_not() {
    let site = Site::postgres();
    let (relay, mut random) = (Relay::to(&site), Pcg32::seed_from_u64(1));
    site.cluster().sql("CREATE ROLE robots SUPERUSER LOGIN");
    let marks: Vec<char> = "/?#&=:;% \\[+".chars().collect();
    for _ in 0..12 {
        let password: String = (0..3).map(|_| format!("hunter{}", marks.choose(&mut random).unwrap())).collect();
        let urls = |password: &str| {
            let host = host(&relay);
            [
                format!("postgres://robots:{password}@{host}/postgres"),
                format!("postgres://robots@{host}/postgres?password={password}"),
            ]
        };
        for url in urls(&format!("wrong{password}")) {
            refusal(&site, &format!("serve learners.xml --listen 127.0.0.1:0 --store '{url}'"));
        }
        site.cluster().sql(&format!("ALTER ROLE robots PASSWORD '{password}'"));
        let escaped: String = password.bytes().map(|byte| format!("%{byte:02X}")).collect();
        site.serve(&format!("--store '{}' --store-timeout-s 3600", urls(&escaped).choose(&mut random).unwrap()));
    }
}

#[test]
fn a_path_that_only_has_odd_characters_is_a_file() {
    let site = Site::embedded();
    for name in ["rate=0.1.redb", "me@home 12:30.redb", "postgres.redb"] {
        site.serve(&format!("--store '{name}'")).teach("r");
        assert!(site.path(name).exists());
    }
}
