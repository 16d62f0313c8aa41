//! Runs every `sh` block in the service's pages, in order, and checks it against the block of output after it.

use std::fs;

use crate::support::{
    repository,
    server::{Server, Site},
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
    site.write("variables", "");
    for (index, Block { code, .. }) in blocks.iter().enumerate().filter(|(_, block)| block.language == "sh") {
        // The page's port may be in use, and no test should be open to the network.
        if let Some(arguments) = code.trim().strip_prefix("photovore serve ") {
            drop(server.take());
            let mut command = site.command(&arguments.replace("--listen 0.0.0.0:7878", ""));
            command.env_remove("PHOTOVORE_TOKEN").envs(site.cluster.iter().map(|it| ("DATABASE_URL", it.url())));
            server = Some(Server::start(&mut command));
            continue;
        }
        let script = code.replace("127.0.0.1:7878", &server.as_ref().unwrap().address.to_string());
        let script = format!("source variables\n{script}\nexport -p >variables");
        let output = site.shell(&script).env_remove("PHOTOVORE_TOKEN").env("no_proxy", "*").output().unwrap();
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
    assert!(follow(&Site::postgres(), "docs/service.md") >= 1);
}
