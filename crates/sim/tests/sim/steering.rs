//! A person takes a robot's wheels, and gives them back.

use photovore_sim::{Input, Playback};

use crate::support::{assert_it_repeats, built_in, first, play};

#[test]
fn the_brain_waits_and_then_carries_on_with_all_that_it_knew() {
    let mut playback = play(
        r#"(robots: [(brain: Script("a.rhai"), at: (0.5, 1), sensors: [(name: "ahead", kind: Range)])],
            files: {"a.rhai": "log.steps = step;"})"#,
    );
    let steps = |playback: &Playback| first(playback).logs().next().unwrap().1;
    playback.seek(95);
    assert_eq!(steps(&playback), 9.0);

    playback.send(Input::Steer { robot: 0, wheels: Some([100, 100]) }).unwrap();
    assert_it_repeats(&mut playback, 500);
    assert_eq!(steps(&playback), 9.0);
    // 75 rpm on wheels of 24 mm, for 10 s.
    let driven_m = first(&playback).pose().at.x - 0.5;
    assert!((driven_m - 0.942).abs() < 0.005, "{driven_m}");
    assert!(first(&playback).readings()[0].0 < 550, "its sensors go on");

    playback.send(Input::Steer { robot: 0, wheels: None }).unwrap();
    playback.step();
    assert_eq!((steps(&playback), first(&playback).wheel_speeds_m_s()), (10.0, [0.0; 2]));
    assert_it_repeats(&mut playback, 100);
}

#[test]
fn a_learner_is_taught_nothing_by_a_persons_bumps() {
    let updates = |wheels| {
        let mut playback = Playback::new(built_in("bumper", &[])).unwrap();
        let robots = playback.simulation().robots().len() as u32;
        for robot in 0..robots {
            playback.send(Input::Steer { robot, wheels }).unwrap();
        }
        playback.seek(5000);
        playback.simulation().learners()[0].context.updates()
    };
    assert_eq!(updates(Some([100, 100])), 0);
    assert!(updates(None) > 0);
}

#[test]
fn what_cannot_be_steered_is_refused() {
    let mut playback = Playback::new(built_in("merwol", &[])).unwrap();
    assert!(playback.send(Input::Steer { robot: 7, wheels: None }).is_err());
    assert!(playback.send(Input::Steer { robot: 0, wheels: Some([101, 0]) }).is_err());
    assert!(playback.inputs().is_empty());
}
