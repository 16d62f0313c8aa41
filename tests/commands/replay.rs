//! `photovore replay`.

use photovore_files::{Source, parse_readings};
use photovore_sim::scene::Generator;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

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
fn merwil_can_start_afresh() {
    let log = "500\n500\n490\n495\n480\n485\n470\n475\n460\n465\n450\n";
    let actions = |flags: &str| replayed(&format!("replay merwil a.csv {flags}"), log);
    assert_ne!(actions("--start-afresh --afresh-below 5 --afresh-after 2"), actions("--start-afresh"));
    assert_eq!(actions("--afresh-below 5 --afresh-after 2"), actions("--start-afresh"));
}

#[test]
fn a_bad_reading_is_refused_with_its_line() {
    for (file, causes) in [
        ("reading\n500\n\n1024\n", ["a.csv:4:", "`1024`"]),
        ("step,reading\n0,500\n1,\n", ["a.csv:3:", "whole number"]),
        ("reading\n1.000\n", ["a.csv:2:", "`1.000`"]),
        ("time,reading\n0,500\n0,2,506\n", ["a.csv:3:", "more cells than the header"]),
        ("reading,note\n500,\"dim\n490,\n", ["a.csv:2:", "never closed"]),
        ("lux\n500\n1500\n", ["a.csv:3:", "`1500`"]),
        ("500\nnan\n490\n", ["a.csv:2:", "`nan`"]),
        ("500\n1,023\n490\n", ["a.csv:2:", "`1,023`"]),
        ("light:500\nlight:1,023\n", ["a.csv:2:7", "`1,023`"]),
        ("10:00:00.100 -> 500\n10:00:00.300 -> -4\n", ["a.csv:2:", "`-4`"]),
        ("time,volts\n0,2.44\n1,2.40\n", ["a.csv:2:", "`2.44`"]),
        ("Hello\n", ["a.csv:1:", "no readings"]),
    ] {
        assert_says(&Sandbox::new().with("a.csv", file).fails("replay merwil a.csv"), &causes);
    }
}

const ACTIONS: &str = "step,reading,action\n0,500,r\n1,490,l\n2,488,l\n";

#[test]
fn logs_are_read_as_the_arduino_tools_and_people_write_them() {
    for log in [
        "500\n490\n488\n",
        "Light level (A0)\r\n500\r\n490\r\n488",
        "Kitchen\n\"\"\n500\n490\n488\n",
        "5.000e+02\n4.900e+02\n4.880e+02\n",
        "time,light\n,\n0,500\n1,490\n2,488\n",
        "time,light\n0,500\n1,490\n2,488\n",
        "Desk, run 3\n\nTime (s);LDR;Volts\n0,2;500;2,44\n0,4;490;2,39\n0,6;488;2,38\n",
        "2026-01-05T12:30:05,500\n2026-01-05T12:30:06,490\n2026-01-05T12:30:07,488\n",
        "Jan 5 12:30,500\nJan 5 12:31,490\nJan 5 12:32,488\n",
        " 800   500\n1000   490\n1200   488\n",
        "Light 500\nLight 490\nLight 488\n",
        "14:02:07.115 -> Ready\n14:02:07.315 -> 500\n14:02:07.515 -> 490\n14:02:07.516 -> LED on\n14:02:07.715 -> 488\n",
        "Ready\nlight\n500\n# lamp 2\nReady\nlight\n490\n488\n",
        "light:500\nlight:490\nlight:488\n",
        "ht:512\nlight:500,volts:2.44\nlight:490,volts:2.39\nlight:488,volts:2.38\n",
        "14:02:07.315 -> millis:200 A0:500\n14:02:07.515 -> millis:400 A0:490\n14:02:07.715 -> millis:600 A0:488\n",
        "Threshold: 300\nAnalog reading = 500 - Light\nAnalog reading = 490 - Dim\nAnalog reading = 488 - Dim\n",
    ] {
        assert_eq!(replayed("replay merwol a.csv", log), ACTIONS, "{log}");
    }
}

#[test]
fn where_several_columns_could_be_the_readings_it_asks_which() {
    for (log, names, columns) in [
        ("t,temp,light\n0,21,500\n1,21,490\n2,22,488\n", "`temp` or `light`", ["Light", "3"]),
        ("reading,reading\n1,500\n2,490\n3,488\n", "named `reading`", ["2", "2"]),
        ("21\t500\n21\t490\n22\t488\n", "`1` or `2`", ["2", "2"]),
        ("left:500,right:20\nleft:490,right:30\nleft:488,right:40\n", "`left` or `right`", ["left", "1"]),
        ("out = 127\nin = 500\nout = 125\nin = 490\nout = 120\nin = 488\n", "`out` or `in`", ["in", "2"]),
    ] {
        let sandbox = Sandbox::new().with("a.csv", log);
        assert_says(&sandbox.fails("replay merwol a.csv"), &[names, "--column"]);
        for column in columns {
            assert_eq!(sandbox.succeeds(&format!("replay merwol a.csv --column {column}")).0, ACTIONS, "{log}");
        }
    }
    let sandbox = Sandbox::new().with("a.csv", "time,light\n0,500\n");
    assert_says(&sandbox.succeeds("replay merwol a.csv").1, &["column `light`"]);
    assert_says(&sandbox.fails("replay merwol a.csv --column ligth"), &["did you mean `light`?"]);
    assert_says(&sandbox.fails("replay merwol a.csv --column 0"), &["from 1 to 2"]);
}

#[test]
fn any_readings_come_back_from_any_form_of_log_and_damage_never_panics() {
    let forms = [
        ("", "R"),
        ("ldr", "R"),
        ("ms,light", "T,R"),
        ("\"light\";\"time\"", "\"R,0\";T"),
        ("Zeit µs\tLicht", "12:00:01\tR"),
        ("", "09:15:00.250 -> R"),
        ("", "Sensor value: R"),
        ("", "t:T\tlight:R"),
    ];
    let mut dice = Generator::seed_from_u64(1);
    for _ in 0..2000 {
        let (&(header, row), end) =
            (forms.choose(&mut dice).unwrap(), *["\n", "\r\n", "\r", "\n\n"].choose(&mut dice).unwrap());
        let readings: Vec<u16> = (0..dice.random_range(1..20)).map(|_| dice.random_range(0..1024)).collect();
        let rows =
            readings.iter().zip(0..).map(|(it, at)| row.replace('R', &it.to_string()).replace('T', &at.to_string()));
        let mut log = [header.to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join(end);
        let found =
            parse_readings(&Source::new("a", &log), None).unwrap_or_else(|error| panic!("{log}\n{error}")).values;
        assert_eq!(found.iter().map(|it| it.0).collect::<Vec<_>>(), readings, "{log}");

        for _ in 0..3 {
            let at = log.floor_char_boundary(dice.random_range(0..=log.len()));
            log.insert(at, *['"', ',', ':', '\n', ' ', 'é', '\u{feff}', '=', '9'].choose(&mut dice).unwrap());
            if let Ok(found) = parse_readings(&Source::new("a", &log), None) {
                assert!(found.values.iter().all(|it| it.0 < 1024));
            }
        }
    }
}
