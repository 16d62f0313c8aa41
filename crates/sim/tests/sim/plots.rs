//! Each group of robots has one series of statistics.

use photovore_sim::{
    Input, Playback, Registry,
    measure::Statistics,
    scene::{Edit, ItemKind},
    ticks,
};

use crate::support::start;

fn with_swarms(names: impl IntoIterator<Item = String>) -> Playback {
    let swarms: String = names.into_iter().map(|name| format!("(name: {name:?}, brain: Merwol, count: 1),")).collect();
    start(&Registry::default(), &format!("(arena: (size: (8, 8)), lamps: [(at: (4, 4))], swarms: [{swarms}])"))
}

fn numbered(count: usize) -> Playback {
    with_swarms((0..count).map(|number| format!("g{number}")))
}

/// A second later: each series' group, and its robots at each sample.
fn plots(playback: &mut Playback) -> Vec<(String, Vec<u32>)> {
    playback.seek(playback.tick() + ticks(1.0));
    let series = playback.simulation().statistics().series.iter();
    series.map(|it| (it.build.group.clone(), it.samples.iter().map(|sample| sample.robots).collect())).collect()
}

#[test]
fn fifteen_groups_have_fifteen_series() {
    let mut playback = numbered(15);
    assert_eq!(plots(&mut playback), Vec::from_iter((0..15).map(|number| (format!("g{number}: MERWOL"), vec![1]))));
    assert_eq!(playback.simulation().statistics().groups_left_out(), 0);
}

#[test]
fn groups_past_the_limit_are_counted() {
    let mut playback = numbered(Statistics::MOST_GROUPS + 3);
    assert_eq!(plots(&mut playback).len(), Statistics::MOST_GROUPS);
    assert_eq!(playback.simulation().statistics().groups_left_out(), 3);
}

#[test]
fn a_name_that_is_typed_through_anothers_keeps_its_one_series() {
    let mut playback = with_swarms(["g1", "g12"].map(String::from));
    plots(&mut playback);
    let keystrokes = ["g1", "g", "", "r", "re", "red"];
    for name in keystrokes {
        playback.set("swarms.1.name", &format!("{name:?}")).unwrap();
        plots(&mut playback);
    }
    let unbroken = vec![1; keystrokes.len() + 2];
    let expected = [("g1: MERWOL".into(), unbroken.clone()), ("red: MERWOL".into(), unbroken)];
    assert_eq!(plots(&mut playback), expected);
    playback.seek(ticks(5.0));
    playback.seek(ticks(7.0));
    assert_eq!(plots(&mut playback), expected);
}

#[test]
fn a_swarm_that_leaves_its_group_or_changes_its_brain_begins_a_series() {
    let mut playback = with_swarms(["", ""].map(String::from));
    plots(&mut playback);
    for name in ["a", "ab"] {
        playback.set("swarms.1.name", name).unwrap();
        plots(&mut playback);
    }
    playback.set("swarms.1.brain", "Merwil").unwrap();
    let expected = [("MERWOL", vec![2, 1, 1, 1]), ("ab: MERWOL", vec![1, 1]), ("ab: MERWIL", vec![1])];
    assert_eq!(plots(&mut playback), expected.map(|(group, robots)| (group.to_owned(), robots)));
}

#[test]
fn a_series_follows_its_swarm_along_the_list_and_resumes_after_undo() {
    let mut playback = numbered(2);
    plots(&mut playback);
    let undo = playback.send(Input::Edits(vec![Edit::Remove(ItemKind::Swarm.at(0))])).unwrap();
    plots(&mut playback);
    playback.send(Input::Edits(undo)).unwrap();
    assert_eq!(plots(&mut playback), [("g0: MERWOL".into(), vec![1; 2]), ("g1: MERWOL".into(), vec![1; 3])]);
}
