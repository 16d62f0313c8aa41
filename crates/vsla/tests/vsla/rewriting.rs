//! Writing a scheme into the XML.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use vsla::{Learners, Scheme, with_scheme};

const REST: &str = r#"<Events><Event Id="1" /></Events><Actions><Action Id="1" /></Actions></EventManager>"#;

/// Two sessions, of which the second has `learning`.
fn file(learning: &str) -> String {
    format!(
        "\u{feff}<EventManagers><!-- é <Learning Scheme=\"Random\" /> -->\r\n<EventManager Id=\"a\">{REST}\r\n\
         <EventManager Id=\"a\" Session=\"b\">\r\n\t{learning}{REST}</EventManagers>"
    )
}

#[test]
fn only_the_text_that_must_change_does() {
    let both = Scheme::RewardPenalty { reward: 0.5, penalty: 0.0 };
    for (before, scheme, after) in [
        (
            "<learning rate = '.9'  scheme='pursuit'/>",
            Scheme::Pursuit { rate: 0.25 },
            "<learning rate = '0.25'  scheme='pursuit'/>",
        ),
        (
            "<Learning Scheme='Pursuit' Rate='.90' />",
            Scheme::RewardInaction { rate: 0.9 },
            "<Learning Scheme='RewardInaction' Rate='.90' />",
        ),
        ("<Learning Scheme='Pursuit'\n Rate='1' />", Scheme::Random, "<Learning Scheme='Random' />"),
        (
            "<Learning Scheme='Pursuit' Rate='1' />",
            both,
            r#"<Learning Scheme='RewardPenalty' Reward="0.5" Penalty="0" />"#,
        ),
        ("", Scheme::Random, "<Learning Scheme=\"Random\" />\r\n\t"),
        ("", Scheme::default(), ""),
    ] {
        assert_eq!(with_scheme(&file(before), "a:b", scheme).unwrap(), file(after));
    }
    assert!(with_scheme(&file(""), "c", Scheme::Random).unwrap_err().message.contains("no `c`"));
}

fn any_scheme() -> impl Strategy<Value = Scheme> {
    (0..4usize, 1e-9..=1.0, 0.0..=1.0).prop_map(|(kind, rate, penalty)| {
        let both = Scheme::RewardPenalty { reward: rate, penalty };
        [Scheme::RewardInaction { rate }, both, Scheme::Pursuit { rate }, Scheme::Random][kind]
    })
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_scheme_reads_back_exactly_and_the_other_session_keeps_its_own(
        start in select(&["", "<Learning Scheme = 'reward&#45;penalty' Penalty='0'></Learning>", "<Learning Rate='1' Scheme='Pursuit'/>"][..]),
        spaces in select(&[0, 300][..]),
        schemes in prop::collection::vec(any_scheme(), 1..4),
    ) {
        let mut text = file(&start.replace('=', &format!("{}=", " ".repeat(spaces))));
        for scheme in schemes {
            text = with_scheme(&text, "a:b", scheme).unwrap();
            let read = Vec::from_iter(Learners::parse(&text).unwrap().configs().iter().map(|config| config.scheme()));
            prop_assert_eq!(read, [Scheme::default(), scheme]);
        }
    }
}
