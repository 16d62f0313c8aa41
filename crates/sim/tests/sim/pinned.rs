//! Alone, this crate gets no features from the rest of the workspace, and must still give the same runs.

use photovore_sim::{Playback, Registry, Run, Simulation, files::Source, scene::built_in::SCENES};

use crate::support::{built_in, read};

#[test]
fn every_built_in_scene_still_gives_its_pinned_hash() {
    let pins = read("tests/data/pinned-scenes.txt");
    let rows: Vec<Vec<&str>> = pins.lines().skip(1).map(|line| line.split(' ').collect()).collect();
    for scene in SCENES {
        assert!(rows.iter().any(|row| row[1] == scene.name), "pin `{}` in tests/data/pinned-scenes.txt", scene.name);
    }
    for row in rows {
        let [pinned, name, seconds, changes @ ..] = &row[..] else { panic!("{row:?} is too short") };
        let mut world = Simulation::new(built_in(name, changes)).unwrap();
        world.run_for(seconds.parse().unwrap());
        let advice = "If the scene was changed, pin it anew. If not, runs have changed: see `VERSION`.";
        assert_eq!(world.state_hash().to_string(), *pinned, "{row:?}. {advice}");
    }
}

#[test]
fn a_stored_run_with_edits_meets_each_of_its_checkpoints() {
    let text = read("tests/data/run-v2.run");
    assert!(!text.contains("checkpoints: []"));
    let run = Run::parse(&Source::new("run-v2.run", text)).unwrap();
    let mut playback = Playback::replay(run, &Registry::default()).unwrap();
    playback.seek(playback.last_tick());
    assert_eq!(playback.divergence(), None);
}
