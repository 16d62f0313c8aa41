//! Stores that earlier versions wrote still open, and ones that this version can't read are left alone.
//!
//! Each sample holds three updates in `doors`, robot `r` with a choice pending at `seq` 7, and a timer in `timed`.

use std::{fs, io::Read};

use flate2::read::GzDecoder;
use serde_json::json;

use crate::support::{assert_says, repository, server::Site};

fn unpack(site: &Site, sample: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(fs::File::open(repository(sample)).unwrap()).read_to_end(&mut bytes).unwrap();
    site.write("learners.redb", &bytes);
    bytes
}

fn goes_on_from_the_sample(site: &Site) {
    let server = site.serve(&format!("--robot-idle-s {}", u32::MAX));
    assert_eq!(server.export("doors"), fs::read_to_string(repository("tests/data/store-v1/doors.json")).unwrap());
    assert_eq!(server.updates("timed"), 0);
    server.send("timed", "r", 3, json!({ "at_ms": 1300 })).ok();
    assert_eq!(server.updates("timed"), 1);
    server.send("doors", "r", 2, json!({ "seq": 6 })).refused(409, "last, 7");
    server.send("doors", "r", 2, json!({ "seq": 8 })).ok();
    assert_eq!(server.updates("doors"), 4);
}

#[test]
fn a_version_1_file_opens() {
    let site = Site::embedded();
    unpack(&site, "tests/data/store-v1/learners.redb.gz");
    goes_on_from_the_sample(&site);
}

#[test]
fn a_version_1_database_opens_and_a_newer_one_is_refused() {
    let site = Site::postgres();
    site.cluster().sql(&fs::read_to_string(repository("tests/data/store-v1/postgres.sql")).unwrap());
    goes_on_from_the_sample(&site);
    site.cluster().sql("UPDATE photovore_format SET version = 1000");
    assert_says(&site.fails(""), &["format version 1000", "use a newer Photovore"]);
}

#[test]
fn a_newer_or_damaged_file_is_refused() {
    let site = Site::embedded();
    unpack(&site, "tests/data/store-v1/marked-as-version-1000.redb.gz");
    assert_says(&site.fails(""), &["learners.redb", "format version 1000", "use a newer Photovore"]);

    let sample = unpack(&site, "tests/data/store-v1/learners.redb.gz");
    for damaged in [&sample[..sample.len() / 3], b"my shopping list"] {
        site.write("learners.redb", damaged);
        assert_says(&site.fails(""), &["cannot use learners.redb"]);
        assert!(fs::read(site.path("learners.redb")).unwrap() == damaged);
    }
}
