//! Runs every `sh` block in the service's pages, in order, and checks it against the block of output after it.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    thread,
};

use serde_json::json;

use crate::support::{
    repository,
    server::{Server, Site},
    wire::{Reply, TOKEN},
};

struct Block<'a> {
    /// The text that leads up to it.
    lead: &'a str,
    language: &'a str,
    code: &'a str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = page.split("```").collect();
    let pairs = parts.chunks_exact(2).map(|pair| (pair[0], pair[1].split_once('\n').unwrap()));
    pairs.map(|(lead, (language, code))| Block { lead, language, code }).collect()
}

/// Gives the number of answers that were checked.
fn follow(site: &Site, page: &str) -> usize {
    let page = fs::read_to_string(repository(page)).unwrap();
    let blocks = blocks(&page);
    let (mut server, mut checked) = (None, 0);
    let database_url = site.cluster.as_ref().map(|it| ("DATABASE_URL", it.url()));
    site.write("variables", "");
    for (index, Block { code, .. }) in blocks.iter().enumerate().filter(|(_, block)| block.language == "sh") {
        // The page's port may be in use, and no test should be open to the network.
        if let Some(arguments) = code.trim().strip_prefix("photovore serve ") {
            drop(server.take());
            let mut command = site.command(&arguments.replace("--listen 0.0.0.0:7878", ""));
            command.env_remove("PHOTOVORE_TOKEN").envs(database_url.clone());
            server = Some(Server::start(&mut command));
            continue;
        }
        let script = code.replace("127.0.0.1:7878", &server.as_ref().unwrap().address.to_string());
        let script = format!("source variables\n{script}\n(export -p; declare -f) >variables");
        let mut shell = site.shell(&script);
        let output =
            shell.env_remove("PHOTOVORE_TOKEN").env("no_proxy", "*").envs(database_url.clone()).output().unwrap();
        assert!(output.status.success(), "{code}\n{}", String::from_utf8_lossy(&output.stderr));

        let shown = blocks.get(index + 1).filter(|next| next.language == "json");
        let is_random = shown.is_some_and(|shown| shown.lead.contains("such as"));
        let essence = |text: &str| text.trim().replace(|it: char| is_random && it.is_ascii_digit(), "0");
        let printed = String::from_utf8(output.stdout).unwrap();
        assert_eq!(essence(&printed), essence(shown.map_or("", |shown| shown.code)), "{code}");
        checked += usize::from(shown.is_some());
    }
    checked
}

#[test]
fn the_page_for_a_real_robot_works_as_written() {
    assert!(follow(&Site::embedded(), "docs/real-robot.md") >= 6);
}

#[test]
fn the_reference_works_as_written() {
    assert!(follow(&Site::postgres(), "docs/service.md") >= 3);
}

#[test]
fn the_robots_call_outlasts_a_proxy_that_loses_answers() {
    let site = Site::embedded();
    let server = Server::start(&mut site.command("bumper.xml"));
    server.send("robot", "esp-7f3a91", 1, json!({ "seq": 0 })).ok();
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let page = fs::read_to_string(repository("docs/real-robot.md")).unwrap();
    let call = blocks(&page).iter().find(|block| block.lead.contains("Your robot makes this call")).unwrap().code;
    let mut call = site.shell(&call.replace("127.0.0.1:7878", &proxy.local_addr().unwrap().to_string()));

    let server = thread::spawn(move || {
        for status in [502, 504, 200] {
            let mut stream = BufReader::new(proxy.accept().unwrap().0);
            let head: Vec<String> = (&mut stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")).unwrap();
            let mut body = String::new();
            (&mut stream).take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
            let Reply { body, .. } = server.call("POST", "/v1/events", &body);
            let body = if status == 200 { &body } else { "<html>" };
            write!(stream.get_mut(), "HTTP/1.0 {status} \r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
        server
    });
    let output = call.env("TOKEN", TOKEN).env("no_proxy", "*").output().unwrap();
    assert!(output.status.success() && output.stdout.starts_with(br#"{"action":"#), "{output:?}");
    assert_eq!(server.join().unwrap().updates("robot"), 1);
}
