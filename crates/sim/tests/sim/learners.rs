//! Robots and paddles go through one learner system.

use photovore_sim::{
    Input, Playback, Registry,
    scene::{Edit, Learner},
    ticks,
};

use crate::support::{built_in, first, load};

#[test]
fn a_robot_keeps_its_learner_when_another_goes_before_it_in_the_list() {
    let bumper = built_in("bumper", &[]);
    let mut playback = Playback::new(bumper.clone()).unwrap();
    playback.seek(ticks(20.0));
    let spare = Learner { name: "spare".into(), ..bumper.learners[0].clone() };
    playback.send(Input::Edits(vec![Edit::Insert(0, spare.into())])).unwrap();
    playback.seek(ticks(90.0));

    let mut control = Playback::new(bumper).unwrap();
    control.seek(ticks(90.0));
    let [spare, own] = playback.simulation().learners() else { panic!("there are two") };
    assert_eq!((spare.context.updates(), &own.context), (0, &control.simulation().learners()[0].context));
    assert_eq!(first(&playback).pose(), first(&control).pose());
}

#[test]
fn a_robot_that_becomes_a_bumper_starts_to_learn_and_one_that_stops_being_one_stops() {
    let text = r#"(arena: (size: (1, 1)), robots: [(brain: Merwol, at: (0.5, 0.5))],
        learners: [(name: "room", xml: "built-in/learners/bumper.xml")])"#;
    let mut playback = Playback::new(load(&Registry::default(), text).unwrap()).unwrap();
    let mut updates_with = |brain: &str| {
        playback.set("robots.0.brain", brain).unwrap();
        playback.seek(playback.tick() + ticks(60.0));
        playback.simulation().learners()[0].context.updates()
    };
    assert_eq!(updates_with("Random"), 0);
    let learned = updates_with(r#"Bumper("room")"#);
    assert!(learned > 0);
    assert_eq!(updates_with("Random"), learned);
}
