//! `photovore replay`.

use crate::support::{Sandbox, assert_says, read, utf16};

fn replayed(line: &str, readings: impl AsRef<[u8]>) -> String {
    Sandbox::new().with("a.csv", readings).succeeds(line).0
}

#[test]
fn both_brains_make_every_decision_of_the_original_sketches() {
    for brain in ["merwol", "merwil"] {
        let trace = read(&format!("tests/data/traces/{brain}-sketch.csv"));
        let readings: String = trace.lines().map(|row| format!("{}\n", row.split(',').nth(1).unwrap())).collect();
        let output = replayed(&format!("replay {brain} a.csv"), readings);
        assert!(output.lines().eq(trace.lines()) && output.lines().count() == 300, "{brain}:\n{output}");
    }
}

#[test]
fn readings_are_found_as_loggers_and_spreadsheets_save_them() {
    let expected = "step,reading,action\n0,500,r\n1,490,l\n2,488,l\n";
    for file in [
        b"reading\n500\n490\n488".to_vec(),
        b"Kitchen, Tuesday\r\n\r\ntime;Reading\r\n0,2;500,0\r\n;\r\n0,4;490\r\n0,6; 488 \r\n".to_vec(),
        utf16("\"reading\"\tnote\n500\ta\n490\t\n488\tb\n"),
    ] {
        assert_eq!(replayed("replay merwol a.csv", file), expected);
    }
}

#[test]
fn the_dead_band_can_be_set() {
    assert!(replayed("replay merwol a.csv --dead-band 10", "reading\n500\n490\n479\n").ends_with("490,r\n2,479,l\n"));
}

#[test]
fn a_bad_reading_is_refused_with_its_line() {
    for (file, causes) in [
        ("reading\n500\n\n1024\n", ["a.csv:4:", "`1024`"]),
        ("step,reading\n0,500\n1,\n", ["a.csv:3:", "whole number"]),
        ("reading\n1.000\n", ["a.csv:2:", "`1.000`"]),
        ("time,reading\n0,500\n0,2,506\n", ["a.csv:3:", "more cells than the header"]),
        ("reading,note\n500,\"dim\n490,\n", ["a.csv:2:", "never closed"]),
        ("lux\n500\n", ["a.csv:1:", "named `reading`"]),
    ] {
        assert_says(&Sandbox::new().with("a.csv", file).fails("replay merwil a.csv"), &causes);
    }
}
