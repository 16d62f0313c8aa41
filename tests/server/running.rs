//! Starting, stopping, and the clients that the service is for.

use std::{
    fs,
    io::{Read, Write},
    net::{Shutdown, TcpStream},
    os::unix::fs::PermissionsExt,
};

use serde_json::json;

use crate::support::{
    assert_says,
    server::{Server, Site},
    wait_until,
    wire::{Reply, TOKEN, connect, exchange, request},
};

#[test]
fn the_first_start_makes_a_private_token_and_later_ones_keep_it() {
    let site = Site::embedded();
    let mut command = site.command("learners.xml");
    let server = Server::start(command.env_remove("PHOTOVORE_TOKEN"));
    let log = server.log();
    let path = log.lines().find_map(|line| line.strip_prefix("the token is in ")).unwrap();
    assert!(path.starts_with(site.path("").to_str().unwrap()));
    let token = fs::read_to_string(path).unwrap().trim().to_owned();
    assert!(token.len() == 32 && !log.contains(&token));
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    drop(server);

    let server = Server::start(&mut command);
    server.get("/v1/contexts").refused(401, "wrong");
    exchange(server.address, request("GET", "/v1/contexts", "").replace(TOKEN, &token)).ok();
    drop(server);

    fs::write(path, "\n").unwrap();
    assert_says(&Server::fails(&mut command), &[path, "cannot be empty"]);
    fs::set_permissions(path, fs::Permissions::from_mode(0o644)).unwrap();
    assert_says(&Server::fails(&mut command), &["chmod 600"]);
    assert_says(&Server::fails(command.env("PHOTOVORE_TOKEN", "")), &["PHOTOVORE_TOKEN", "cannot be empty"]);
}

#[test]
fn it_listens_on_loopback_unless_told_otherwise() {
    let help = Site::embedded().shell(r#""$PHOTOVORE" serve --help"#).output().unwrap().stdout;
    assert_says(&String::from_utf8(help).unwrap(), &["[default: 127.0.0.1:7878]"]);
}

#[test]
fn a_start_that_cannot_work_says_why() {
    let site = Site::embedded();
    let server = site.serve("");
    assert_says(&site.fails(""), &["learners.redb", "another server has it open"]);
    assert_says(&site.fails("--store missing/learned.redb"), &["missing/learned.redb", "No such file"]);
    let taken = format!(r#"exec "$PHOTOVORE" serve learners.xml --store other.redb --listen {}"#, server.address);
    assert_says(&Server::fails(&mut site.shell(&taken)), &["cannot listen on", "in use"]);
    assert!(!site.path("other.redb").exists());
}

#[test]
fn a_signal_lets_the_call_under_way_finish() {
    let site = Site::embedded();
    for (updates, signal) in (1..).zip(["TERM", "INT"]) {
        let server = site.serve("--client-timeout-s 3600");
        server.send("doors", "r", 1, json!({ "values": [0] })).ok();
        let (_idle, mut busy) = (connect(server.address), connect(server.address));
        let call = request("POST", "/v1/events", r#"{"context":"doors","robot":"r","event":2}"#);
        let (head, body) = call.split_once("\r\n\r\n").unwrap();
        write!(busy, "{head}\r\nExpect: 100-continue\r\n\r\n").unwrap();
        assert_eq!(Reply::read(&mut busy).status, 100);

        server.signal(signal);
        wait_until("it takes no more connections", || TcpStream::connect(server.address).is_err());
        busy.write_all(body.as_bytes()).unwrap();
        Reply::read(&mut busy).ok();
        server.ends_cleanly();
        assert_eq!(site.serve("").updates("doors"), updates);
    }
}

#[test]
fn the_simplest_client_gets_a_small_answer() {
    let site = Site::embedded();
    let server = Server::start(&mut site.command("bumper.xml"));
    let body = r#"{"context":"robot","robot":"esp","event":1}"#;
    let mut stream = connect(server.address);
    let length = body.len();
    write!(stream, "POST /v1/events HTTP/1.0\nauthorization: bearer {TOKEN}\ncontent-length: {length}\n\n{body}")
        .unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let answer = Reply::parse(&bytes).unwrap().ok();
    assert_eq!(answer["steps"], json!([[answer["action"], 900]]));
    assert!(bytes.len() < 160, "{} bytes", bytes.len());
}

#[test]
fn a_client_gets_the_strategies_if_it_can_hold_them() {
    let site = Site::embedded();
    let server = site.serve("");
    assert_eq!(server.get("/v1/contexts").ok(), json!({ "contexts": ["doors", "timed", "wide", "wide:small"] }));
    let strategies = |query: &str| server.get(&format!("/v1/contexts/wide/strategies{query}"));
    let all = strategies("").ok();
    assert_eq!(strategies("?composed=12&steps=3").ok(), all);
    strategies("?composed=11").refused(409, "use another session, such as `wide:small`");
    strategies("?steps=2").refused(409, "12 composed strategies of up to 3 steps");
    assert_eq!(
        server.get("/v1/contexts/wide%3Asmall/strategies?composed=0&steps=1").ok()["strategies"],
        json!([{ "id": 1, "name": "Go", "steps": [[1, 20]] }, { "id": 2, "name": "Stay", "steps": [[2]] }])
    );

    let all = all["strategies"].as_array().unwrap();
    assert_eq!(all.len(), 13);
    for _ in 0..30 {
        let answer = server.send("wide", "r", 1, json!({ "values": [0, 0] })).ok();
        assert!(all.iter().any(|it| it["id"] == answer["action"] && it["steps"] == answer["steps"]), "{answer}");
    }
}
