//! Bad calls get the right status and a clear message, and change nothing.

use std::io::{Read, Write};

use serde_json::json;

use crate::support::{
    server::{Server, Site},
    wait_until,
    wire::{Reply, TOKEN, connect, exchange, request},
};

const VERDICT: &str = r#"{"context":"doors","robot":"r","event":2,"seq":7}"#;

/// Robot `r` has a choice pending, so a verdict that got through would show.
fn changes_nothing(flags: &str, calls: impl FnOnce(&Server)) {
    let site = Site::embedded();
    let server = site.serve(flags);
    server.teach("r");
    server.send("doors", "r", 1, json!({ "values": [0], "seq": 6 })).ok();
    let before = (server.report("doors"), server.export("doors"));
    calls(&server);
    assert_eq!((server.report("doors"), server.export("doors")), before);
    server.call("POST", "/v1/events", VERDICT).ok();
    assert_eq!(server.updates("doors"), 2);
}

#[test]
fn every_described_call_but_health_needs_the_token() {
    changes_nothing("", |server| {
        let description = exchange(server.address, "GET /openapi.json HTTP/1.1\r\n\r\n").ok();
        assert_eq!(exchange(server.address, "GET /health HTTP/1.1\r\n\r\n").ok(), json!({ "ok": true }));
        let mut guarded = 0;
        for (path, methods) in description["paths"].as_object().unwrap().iter().filter(|(path, _)| *path != "/health") {
            for method in methods.as_object().unwrap().keys() {
                let call = request(&method.to_uppercase(), &path.replace("{context}", "doors"), VERDICT);
                let with = |from: &str, to: &str| exchange(server.address, call.replace(from, to));
                with("Authorization", "Other").refused(401, "Authorization: Bearer");
                with("Bearer", "Basic").refused(401, "Authorization: Bearer");
                with(TOKEN, "").refused(401, "Authorization: Bearer");
                for wrong in [&TOKEN[..4], &format!("{TOKEN}x"), &TOKEN.to_uppercase()] {
                    with(TOKEN, wrong).refused(401, "the token is wrong");
                }
                guarded += 1;
            }
        }
        assert_eq!(guarded, 7);
    });
}

#[test]
fn bad_events() {
    changes_nothing("", |server| {
        let long_name = format!("\"{}\"", "x".repeat(65));
        for (from, to, status, saying) in [
            (VERDICT, "", 400, "the body is empty"),
            ("}", "", 400, "not valid JSON: EOF while parsing an object at line 1"),
            ("}", "} x", 400, "trailing characters"),
            (VERDICT, "7", 400, "expected a JSON object"),
            (r#""event":2,"#, "", 400, "missing field `event`"),
            (":2", r#":"2""#, 400, "event: invalid type"),
            (":7", ":-7", 400, "seq: invalid value"),
            ("seq", "sequence", 400, "unknown field `sequence`"),
            (r#""r""#, r#""""#, 400, "from 1 to 64 characters"),
            (r#""r""#, &long_name, 400, "from 1 to 64 characters"),
            (":2", r#":1,"values":[1e999]"#, 400, "out of range"),
            ("doors", "windows", 404, "there is no context `windows`"),
            ("doors", "doors:other", 404, "there is no context `doors:other`"),
            (":2", ":99", 422, "there is no event 99"),
            (":2", r#":99,"at_ms":5"#, 422, "there is no event 99"),
            (r#""r","event":2"#, r#""newcomer","event":99"#, 422, "there is no event 99"),
            (":2", ":1", 422, "event 1 takes 1 values, not 0"),
        ] {
            server.call("POST", "/v1/events", &VERDICT.replace(from, to)).refused(status, saying);
        }
        server.send("timed", "r", 8, json!({})).refused(422, "raised by its trigger");
    });
}

#[test]
fn bad_paths_queries_and_imports() {
    changes_nothing("", |server| {
        server.get("/v2/events").refused(404, "/openapi.json");
        server.get("/v1/events").refused(405, "does not take GET");
        server.call("POST", "/health", "").refused(405, "does not take POST");
        server.get("/v1/contexts/a%00b").refused(404, "there is no context");
        server.get("/v1/contexts/%ff").refused(400, "UTF-8");
        server.get("/v1/contexts/doors/strategies?steps=many").refused(400, "steps");
        let state = server.export("doors");
        server.import("doors", &state[..100]).refused(400, "not a valid learned state");
        server.import("doors", "{}").refused(422, "not a learned state");
        server.import("doors", &state.replace(r#""version":1"#, r#""version":2"#)).refused(422, "version 2");
        server.import("doors", &state.replace(r#""wins":1"#, r#""wins":5"#)).refused(422, "5 wins in 1 tries");
    });
}

#[test]
fn oversized_requests() {
    changes_nothing("--max-import-mb 1", |server| {
        let padded = |text: &str, bytes: usize| format!("{text}{}", " ".repeat(bytes - text.len()));
        server.call("POST", "/v1/events", &padded(VERDICT, 4097)).refused(413, "the limit is 4096 bytes");
        server.call("POST", "/v1/events", &padded(VERDICT, 8_000_000)).refused(413, "the limit is 4096 bytes");
        server.import("doors", &padded("{}", 1_000_001)).refused(413, "the limit is 1000000 bytes");

        let chunked = request("POST", "/v1/events", "").replace("Content-Length: 0", "Transfer-Encoding: chunked");
        let chunks = format!("{chunked}1000\r\n{}\r\n1\r\n \r\n0\r\n\r\n", padded(VERDICT, 4096));
        exchange(server.address, chunks).refused(413, "the limit is 4096 bytes");
        let headers = format!("GET /health HTTP/1.1\r\nPadding: {}\r\n\r\n", "x".repeat(20_000));
        assert_eq!(exchange(server.address, headers).status, 431);
    });
}

#[test]
fn stalled_clients() {
    changes_nothing("--client-timeout-s 2", |server| {
        let call = request("POST", "/v1/events", &format!("{VERDICT} "));
        let [mut silent, mut in_headers, mut in_body] = [0, 30, call.len() - 1].map(|sent| {
            let mut stream = connect(server.address);
            stream.write_all(&call.as_bytes()[..sent]).unwrap();
            stream
        });
        Reply::read(&mut in_headers).refused(408, "the rest of the request's headers");
        Reply::read(&mut in_body).refused(408, "the rest of the request's body");
        for stream in [&mut silent, &mut in_headers, &mut in_body] {
            assert_eq!(stream.read(&mut [0]).unwrap(), 0, "the server hangs up");
        }
    });
}

#[test]
fn a_client_that_never_reads_loses_its_place_to_one_that_waits() {
    let site = Site::embedded();
    let server = site.serve("--max-connections 1 --client-timeout-s 1");
    let mut deaf = connect(server.address);
    deaf.write_all("GET /openapi.json HTTP/1.1\r\n\r\n".repeat(2000).as_bytes()).unwrap();
    server.get("/health").ok();
    wait_until("the first client finds itself cut off", || deaf.write_all(b"\r\n").is_err());
}
