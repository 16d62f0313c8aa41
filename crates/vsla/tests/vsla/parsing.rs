//! Reading XML: what loads, and what is said about the rest.

use vsla::{Learners, Outcome, Parameter, Scheme, StrategyId, limits};

use crate::support::*;

#[test]
fn the_published_file_loads_unchanged_with_a_warning() {
    let learners = Learners::parse(PUBLISHED).unwrap();
    let config = learners.find("robot").unwrap();
    assert_eq!((config.events().len(), config.event_depth(), config.strategies().len()), (4, 2, 9));
    assert_eq!(config.scheme(), Scheme::DEFAULT_REWARD_PENALTY);
    assert_eq!(config.strategy_label(StrategyId(6)), "ARStopAction");
    assert_eq!(
        config.actions()[7].parameters,
        [Parameter { default: 5000, minimum: 5000, maximum: 10_000, step: 250 }]
    );
    let [warning] = learners.warnings() else { panic!("{:?}", learners.warnings()) };
    assert_eq!((warning.line, &PUBLISHED[warning.span.clone()]), (13, "Length=\"5000\""));
    assert!(warning.message.contains("lasts 5000 ms"), "{warning}");

    let mut rig = Rig::new(PUBLISHED);
    let seen = [(0, 1), (4999, 2), (9999, 1)].map(|(now_ms, id)| outcomes(&rig.send(now_ms, id)));
    assert_eq!(seen, [vec![], vec![Outcome::Penalty], vec![Outcome::Reward]]);
}

#[test]
fn letter_case_and_padding_do_not_matter() {
    let typed = DOORS
        .replace("\"true\"", "\" True \"")
        .replace("\"false\"", "\"FALSE\"")
        .replace(" Id=", " ID=")
        .replace("TriggerEvent", "triggerevent")
        .replace("AddToQueue", "add-to-queue")
        .replace("Logic=\"After\"", "doLogic=\"after\"");
    assert_eq!(context(&typed), context(DOORS));
}

#[test]
fn contexts_are_found_by_id_and_session() {
    let learners = Learners::parse(DOORS).unwrap();
    let found = ["doors", "doors:default", "doors:small", "doors:big", "small"]
        .map(|name| learners.find(name).map(|config| config.context_name()));
    assert_eq!(found.each_ref().map(Option::as_deref), [Some("doors"), Some("doors"), Some("doors:small"), None, None]);
    assert_eq!(learners.warnings(), []);
}

#[test]
fn a_mistake_is_pointed_at_and_explained() {
    for (from, to, line, marked, reason) in [
        ("IsFrameBoundary", "IsFrameBoundry", 7, "IsFrameBoundry", "did you mean `IsFrameBoundary`?"),
        ("<Learning", "<Lerning", 5, "Lerning", "did you mean `Learning`?"),
        ("\"Pursuit\"", "\"Greedy\"", 5, "Scheme=\"Greedy\"", "RewardPenalty or Pursuit"),
        ("\"0.3\"", "\"3\"", 5, "Rate=\"3\"", "at most 1"),
        ("\"0.3\"", "\"0,3\"", 5, "Rate=\"0,3\"", "such as 0.5"),
        ("Rate=", "Penalty=", 5, "Penalty=\"0.3\"", "takes only `Rate`"),
        ("Bins=\"3\"", "Bins=\"0\"", 8, "Bins=\"0\"", "from 1 to 1024"),
        ("Bins=\"3\"", "Bins=\"3\" bins=\"4\"", 8, "bins", "given twice"),
        ("\"0.9\"", "\"0\"", 8, "Maximum=\"0\"", "above the minimum"),
        ("Event Id=\"2\"", "Event Id=\"1\"", 10, "Id=\"1\"", "already has"),
        (" Motivator=\"false\"", "", 10, "Event", "needs `Motivator`"),
        ("<TriggerEvent Id=\"1\"", "<TriggerEvent Id=\"7\"", 13, "Id=\"7\"", "no event 7"),
        ("AddToQueue", "ReplaceEvent", 15, "Action=\"ReplaceEvent\"", "no event to replace"),
        ("\"After\"", "\"While\"", 16, "Time", "needs a `TriggerEvent`"),
        ("Value=\"20\"", "Value=\"40\"", 23, "Value=\"40\"", "from 10 to 30"),
        ("Param1Offset=\"10\"", "Param1Offset=\"0\"", 23, "Param1Offset=\"0\"", "from 1 to"),
        ("Param1Maximum=\"30\"", "Param1Maximum=\"2000000000\"", 20, "Actions", "32-bit ids"),
        (" Session=\"small\"", "", 27, "EventManager", "defined twice"),
        ("</Events>", "oops </Events>", 19, "oops", "holds no text"),
        ("</Events>", "</Event>", 19, "<", "invalid XML"),
    ] {
        let xml = DOORS.replacen(from, to, 1);
        let error = Learners::parse(&xml).unwrap_err();
        assert_eq!((error.line, &xml[error.span.clone()]), (line, marked), "{error}");
        assert!(error.message.contains(reason), "{error}");
    }
}

#[test]
fn columns_count_characters() {
    for xml in ["<EventManager Id='ü' x='1'/>", "<EventManager Id='ü' ='1'/>"] {
        let error = Learners::parse(xml).unwrap_err();
        assert_eq!((error.line, error.column, error.span.start), (1, 22, 22), "{error}");
    }
}

#[test]
fn a_configuration_that_cannot_learn_gets_a_warning() {
    let plain = |second: &str| manager(1, &(event(1, &[RESPONDS], "") + &event(2, &[second], "")));
    for (xml, reason) in [
        (plain(""), "no event is a motivator"),
        (plain("Motivator='true'"), "without IsMotivator"),
        (manager(1, &event(1, &[REWARDS], "")), "DoesSystemRespond"),
        (plain(PUNISHES).replace("<Actions>", "<Learning Scheme='RewardInaction'/><Actions>"), "ignores penalties"),
        (DOORS.replace("<Action Id=\"2\" />", ""), "only one action"),
        (DOORS.replace("Start=\"ActionEnd\"", "").replace("\"100\"", "\"20\""), "fills this window"),
    ] {
        let learners = Learners::parse(&xml).unwrap();
        assert!(learners.warnings().iter().any(|warning| warning.message.contains(reason)), "{reason}");
    }
}

#[test]
fn each_limit_is_named() {
    let with_actions = |count: usize| {
        let actions: String = (3..=count).map(|id| format!("<Action Id='{id}'/>")).collect();
        manager(1, &event(1, &[], "")).replace("<Actions>", &format!("<Actions>{actions}"))
    };
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    let attributes: String = (0..60_000).map(|number| format!(" a{number}=''")).collect();
    assert_eq!(context(&with_actions(4096)).config().max_patterns(), limits::PROBABILITIES / 4096);
    for (xml, reason) in [
        (DOORS.to_owned() + &" ".repeat(limits::XML_BYTES), "1 MB"),
        (nested(64), "cannot start with"),
        (nested(65), "limit is 64"),
        (nested(100_000), "limit is 64"),
        (with_actions(4097), "is 4096"),
        (format!("<a{attributes}/>"), "limit is 1024"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>".into(), "DTD"),
    ] {
        let error = Learners::parse(&xml).unwrap_err();
        assert!(error.message.contains(reason), "{error}");
    }
}
