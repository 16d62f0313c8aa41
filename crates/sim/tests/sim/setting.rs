//! Setting a value of a running scene by its path.

use photovore_sim::Playback;

use crate::support::{assert_says, built_in};

#[test]
fn it_gives_the_scene_that_set_gives_at_load() {
    for (name, path, value) in [
        ("race", "lamps.0.candela", "50"),
        ("race", "robots.*.program.dead_band", "7"),
        ("race", "arena.ambient_lux", "300"),
        ("race", "name", "Two words"),
        ("race", "pucks", "[(at: (0.1, 0.1)), (at: (0.3, 0.1))]"),
        ("maze", "walls", "[]"),
        ("pong", "pong.crossing_s", "0.5"),
        ("pong", "learners.0.scheme", "Random"),
    ] {
        let mut playback = Playback::new(built_in(name, &[])).unwrap();
        playback.seek(20);
        playback.set(path, value).unwrap();
        assert_eq!(**playback.simulation().scene(), built_in(name, &[&format!("{path}={value}")]), "{path}");
        assert_eq!(playback.inputs().len(), 1);
    }
}

#[test]
fn a_bad_path_or_value_is_refused_and_changes_nothing() {
    let mut playback = Playback::new(built_in("race", &[])).unwrap();
    for (path, value, cause) in [
        ("lamps.0.candella", "50", "did you mean `candela`?"),
        ("lamps.9.candela", "50", "there is no entry 9"),
        ("lamps.0.candela", "-1", "must be from 0"),
        ("lamps.0.candela", "bright", "expected a number"),
        ("robots.0.brain", "Merwul", "did you mean"),
        ("robots.0.brain.speed", "3", "no brackets"),
        ("robots.0.at", "(99, 1)", "outside the arena"),
    ] {
        assert_says(playback.set(path, value).unwrap_err(), &[path, cause]);
    }
    assert_eq!((playback.inputs(), &**playback.simulation().scene()), (&[][..], &built_in("race", &[])));
}
