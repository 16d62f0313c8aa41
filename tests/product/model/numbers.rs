use photovore::model::NumberRule;
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const TRIM: NumberRule = NumberRule { unit: "µs", range: 1300.0..=1700.0, is_whole: true };
const LENGTH: NumberRule = NumberRule { unit: "m", range: -5000.0..=5000.0, is_whole: false };

#[test]
fn a_number_is_taken_as_people_type_it() {
    for typed in ["1490", "1490 µs", "1490us", "1490 \u{3bc}s", " 1 490 ", "1,490", "1490.0", "1.49 ms", "+1490"] {
        assert_eq!(TRIM.read(typed), Ok(1490.0), "{typed}");
    }
    for typed in ["0,7", ".7", "0.7m", "0,700", "70 cm", "700 MM", "7e-1"] {
        assert_eq!(LENGTH.read(typed).map(|metres| metres as f32), Ok(0.7), "{typed}");
    }
    assert_eq!(["−2", "1,234.5"].map(|typed| LENGTH.read(typed)), [Ok(-2.0), Ok(1234.5)]);
}

#[test]
fn what_cannot_be_taken_is_quoted_with_what_can() {
    for typed in ["1900", "1490.5", "1490 kg", "", "soon", "nan", "inf", "1e999"] {
        assert_says(&TRIM.read(typed).unwrap_err(), &[&format!("“{typed}”"), "a whole number from 1300 to 1700 µs"]);
    }
    assert_says(&LENGTH.read("1,490").unwrap_err(), &["could be 1.49 or 1490"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_taken_is_in_range(typed in "[-+0-9.,e µmsé]{0,9}") {
        for rule in [TRIM, LENGTH] {
            prop_assert!(rule.read(&typed).ok().is_none_or(|number| rule.range.contains(&number)));
        }
    }

    #[test]
    fn a_number_reads_back_as_it_is_shown(number in -5000.0_f32..5000.0) {
        prop_assert_eq!(LENGTH.read(&format!("{number} m")).map(|read| read as f32), Ok(number));
    }
}
