//! Going back in a run, and on from there.

use photovore_sim::{
    Input, Playback, TICKS_PER_SECOND,
    scene::{Edit, Opponent, Point, Pong, Scene},
    ticks,
};

use crate::{
    determinism::{events, menagerie, play},
    support::{built_in, drag_lamp, scene},
};

const END: u64 = 900;

fn assert_every_seek_agrees(scene: Scene, inputs: &[(u64, Input)]) {
    let mut playback = Playback::new(scene).unwrap();
    let unbroken = play(&mut playback, inputs, END);
    let around_inputs = inputs.iter().flat_map(|&(tick, _)| [tick + 1, tick, tick.saturating_sub(1)]);
    let scattered = (0..40).map(|step| step * 389 % END);
    for (count, tick) in around_inputs.chain(scattered).enumerate() {
        playback.seek(tick);
        assert_eq!(playback.simulation().state_hash(), unbroken[tick as usize], "at tick {tick}");
        if count % 5 == 0 {
            assert!(play(&mut playback, &[], END) == unbroken[tick as usize..], "playing on from tick {tick}");
        }
    }
    assert_eq!((playback.divergence(), playback.last_tick()), (None, END));
}

#[test]
fn a_seek_gives_the_unbroken_run_across_edits_scripts_and_learners() {
    assert_every_seek_agrees(menagerie(), &events());
}

#[test]
fn a_seek_gives_the_unbroken_game_of_pong() {
    let scene = built_in("pong", 1, &["pong.crossing_s=0.1"]);
    let against = |opponent| Input::Edits(vec![Edit::Pong(Some(Pong { opponent, ..scene.pong.clone().unwrap() }))]);
    let inputs = [
        (240, against(Opponent::Person)),
        (250, Input::Paddle(100.0)),
        (333, Input::Paddle(400.0)),
        (520, against(Opponent::Learner("pong".into()))),
        (700, Input::Forget(0)),
    ];
    assert_every_seek_agrees(scene.clone(), &inputs);
}

#[test]
fn a_change_in_the_past_drops_the_future() {
    let change = (300, drag_lamp(&menagerie(), Point(0.2, 0.9)));
    let mut inputs: Vec<_> = events().into_iter().filter(|(tick, _)| *tick < 300).collect();
    inputs.push(change.clone());
    let expected = play(&mut Playback::new(menagerie()).unwrap(), &inputs, END);

    let mut playback = Playback::new(menagerie()).unwrap();
    play(&mut playback, &events(), END);
    playback.seek(300);
    assert!(play(&mut playback, &[change], END) == expected[300..]);
    playback.seek(520);
    assert_eq!(playback.simulation().state_hash(), expected[520]);
    assert_eq!((playback.inputs(), playback.divergence()), (&inputs[..], None));
}

#[test]
fn with_200_robots_a_seek_in_ten_minutes_steps_at_most_ten_seconds() {
    let mut playback = Playback::new(scene(
        "(arena: (size: (6, 4)), swarms: [(brain: Merwol, count: 100), (brain: Merwil, count: 100)],
          lamps: [(at: (1, 1)), (at: (3, 1)), (at: (5, 1)), (at: (1, 3)), (at: (3, 3)), (at: (5, 3))])",
    ))
    .unwrap();
    playback.seek(ticks(600.0));
    let stepped = (0..ticks(600.0)).rev().step_by(97).map(|tick| {
        playback.jump_toward(tick);
        tick - playback.tick()
    });
    let most = stepped.max().unwrap();
    println!("at most {most} ticks stepped, with {} MB of keyframes", playback.keyframe_bytes() >> 20);
    assert!(most <= 10 * TICKS_PER_SECOND);
}

#[test]
fn the_history_of_a_long_run_is_bounded() {
    let mut playback = Playback::new(built_in("pong", 1, &["pong.crossing_s=60"])).unwrap();
    let sizes = [2_000.0, 32_000.0].map(|seconds| {
        playback.seek(ticks(seconds));
        playback.to_run().to_ron().len()
    });
    assert!(sizes[1] < 2 * sizes[0], "{sizes:?}");
    playback.jump_toward(ticks(20_050.0));
    assert!((20_000.0..20_050.0).contains(&playback.simulation().seconds()), "keyframes should be 80 s apart by now");
}
