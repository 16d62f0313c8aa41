//! Seeded random damage to valid files: the result is a well-placed error or a learner that works.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use vsla::{Client, Context, Learners};

use crate::support::{DOORS, PUBLISHED};

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "", "0", "1", "2", "3", "4", "8", "-1", "1024", "2147483647", "-2147483648", "4294967295", "1e-320", "1e308", "NaN",
    "true", "false", "And", "While", "After", "ReplaceEvent", "AddToQueue", "ü", "&#10;",
];

fn assert_refused_or_works(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let learners = match Learners::parse(&text) {
        Ok(learners) => learners,
        Err(error) => return assert!(text.get(error.span.clone()).is_some(), "{error:?}"),
    };
    for config in learners.configs() {
        let (mut context, mut robot) = (Context::new(config.clone()), Client::new(1));
        let sendable = config.events().iter().filter(|event| !event.is_triggered());
        for (turn, event) in (0..20u64).zip(sendable.cycle()) {
            let values = vec![turn as f64 / 10.0 - 0.5; event.values.len()];
            let report = robot.handle(&mut context, turn * turn * 200, event.id, &values).unwrap();
            assert!(report.response().is_some() || !event.responds);
            assert!(report.response().is_none_or(|choice| !config.pattern_label(&choice.pattern).is_empty()));
        }
        robot.advance(&mut context, u64::MAX);
        assert_eq!(robot.next_due_ms(), None);
        let mut loaded = Context::new(config.clone());
        loaded.load(&context.save()).unwrap();
        assert_eq!(loaded, context);
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn with_other_attribute_values(
        xml in select(&[DOORS, PUBLISHED][..]),
        edits in prop::collection::vec((any::<Index>(), select(VALUES)), 1..3),
    ) {
        let mut pieces: Vec<&str> = xml.split('"').collect();
        for (place, value) in edits {
            let quoted = 2 * place.index(pieces.len() / 2) + 1;
            pieces[quoted] = value;
        }
        assert_refused_or_works(pieces.join("\"").as_bytes());
    }

    #[test]
    fn with_a_line_moved(xml in select(&[DOORS, PUBLISHED][..]), from: Index, to: Index) {
        let mut lines: Vec<&str> = xml.lines().collect();
        let line = lines.remove(from.index(lines.len()));
        lines.insert(to.index(lines.len()), line);
        assert_refused_or_works(lines.join("\n").as_bytes());
    }

    #[test]
    fn with_bytes_replaced(start: Index, length in 0..40usize, junk in "[<>&;#x\"'=/!?:\\[\\]ü\r\n a-]{0,4}") {
        let mut bytes = DOORS.as_bytes().to_vec();
        let start = start.index(bytes.len());
        bytes.splice(start..(start + length).min(bytes.len()), junk.bytes());
        assert_refused_or_works(&bytes);
    }
}
