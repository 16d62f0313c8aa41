//! Users' text stays text, in a terminal and in a report.

use crate::support::{Sandbox, assert_says};

const ODD: &str = "a\u{fffe}\u{1b}[31m\u{9b}\u{7}\r";
const SPELLED_OUT: &str = r"a\ufffe\u001b[31m\u009b\u0007\u000d";

fn scene() -> String {
    format!(
        "(name: {ODD:?}, lamps: [(at: (1, 1))], robots: [(name: {ODD:?}, brain: Script(\"a.rhai\"), at: (0.5, 0.5))],
        swarms: [(name: {ODD:?}, brain: Merwol, count: 2)], files: {{\"a.rhai\": {:?}}})",
        r#"throw "\x1b[2J";"#
    )
}

#[track_caller]
fn assert_is_plain(text: &str) {
    assert!(!text.contains(['\u{fffe}', '\u{1b}', '\u{9b}', '\u{7}', '\r']), "{text:?}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new()
        .with("a.ron", scene())
        .with("bad.ron", format!("(name: \"{ODD}\", seed: x)"))
        .with("named.ron", format!("(swarms: [(brain: Bumper({ODD:?}))])"))
        .with("a.csv", "reading\n5\u{1b}[31m\u{9b}\n")
        .with("b\u{1b}.ron", "()");
    for line in [
        "run a.ron --seconds 1",
        "run a.ron --seconds 1 --csv -",
        "run a.ron --seconds 1 --json",
        "run bad.ron",
        "check named.ron b\u{1b}.ron",
        "replay merwol a.csv",
        "firmware merwol --scene a.ron --robot x --out a.hex",
        "firmware merwol --out \u{1b}.hex",
        "sweep a.ron --seeds 1 --seconds 1 --out \u{1b}",
        "run a.ron --seconds \u{1b}[31m\u{9b}",
    ] {
        let output = sandbox.command(line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_is_plain(&said);
        assert_says(&said, &[r"\u00"]);
    }
    assert_eq!(sandbox.json("run a.ron --seconds 0")["robots"][0]["name"], ODD);
}

#[test]
fn a_report_holds_only_what_xml_can() {
    let sandbox = Sandbox::new().with("a.ron", scene());
    sandbox.succeeds("sweep a.ron --seeds 1 --seconds 2 --out out");
    for name in ["out/report.html", "out/robots.csv"] {
        assert_is_plain(&sandbox.read(name));
        assert_says(&sandbox.read(name), &[SPELLED_OUT]);
    }
}
