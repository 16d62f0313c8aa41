//! A brain from another crate is treated as a built-in one is.

use photovore_sim::{
    Run,
    files::Source,
    prelude::*,
    scene::{Argument, Named},
};

use crate::support::{assert_it_repeats, assert_says, first, load, start};

table! {
    pub struct BlinkerSettings {
        /// Ticks from one decision to the next.
        nap: u16 = 25, "ticks" in 1..=1000;
        /// The speed of both wheels while its lamp is lit.
        speed: u8 = 50, "%" in 0..=100;
    }
}

/// Drives with its lamp lit, then rests in the dark with no pulses at all.
#[derive(Clone, Default)]
struct Blinker {
    decisions: u64,
}

impl Brain for Blinker {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let &BlinkerSettings { nap, speed } = io.config.settings();
        self.decisions += 1;
        let is_lit = self.decisions % 2 == 1;
        io.set_lamp(if is_lit { 100 } else { 0 });
        io.log("decisions", self.decisions as f64);
        io.sleep_until(io.tick + u64::from(nap));
        is_lit.then(|| io.driving(speed as i8, speed as i8))
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.decisions);
    }

    fn explain(&self, _: &BrainConfig) -> String {
        format!("It has decided {} times.", self.decisions)
    }
}

static BLINKER: BrainKind = BrainKind {
    takes: Takes::settings::<BlinkerSettings>(),
    ..BrainKind::new("Blinker", |_| Box::new(Blinker::default()))
};

fn registry() -> Registry {
    Registry::default().with_brain(&BLINKER)
}

fn scene_with(brain: &str) -> String {
    format!(
        "(arena: (ambient_lux: 0), robots: [(brain: {brain}, at: (0.5, 1), lamp: (), hardware: (left_servo: (neutral_us: 1400))),
          (brain: External, at: (1, 1), heading_deg: 180)])"
    )
}

#[test]
fn it_decides_when_it_says_and_its_lamp_logs_and_wheels_follow() {
    let mut playback = start(&registry(), &scene_with("Blinker(nap: 40)"));
    let mut look_at = |tick| {
        playback.seek(tick);
        let (world, blinker) = (playback.simulation(), first(&playback));
        let seen = world.robots().nth(1).unwrap();
        let logs: Vec<_> = blinker.logs().map(|(name, number)| format!("{name} {number}")).collect();
        (logs, seen.lux(&world.light()) > 0.0, seen.readings()[0].0 > 20, blinker.wheel_speeds_m_s() != [0.0; 2])
    };
    assert_eq!(look_at(40), (vec!["decisions 1".into()], true, true, true));
    // Its left servo would creep on any pulse that is meant to stop it.
    assert_eq!(look_at(80), (vec!["decisions 2".into()], false, false, false));
    assert_eq!(look_at(100), (vec!["decisions 3".into()], true, true, true));
}

#[test]
fn it_rewinds_and_saves_and_keeps_its_state_when_its_settings_change() {
    let mut playback = start(&registry(), &scene_with("blinker"));
    playback.seek(30);
    assert_it_repeats(&mut playback, 300);
    let before = first(&playback).explain();
    playback.set("robots.0.brain.speed", "0").unwrap();
    assert_eq!(first(&playback).explain(), before);
    assert_eq!(first(&playback).build().config.settings::<BlinkerSettings>().speed, 0);
    assert_it_repeats(&mut playback, 300);
}

#[test]
fn its_settings_are_checked_where_they_are_written() {
    for (brain, parts) in [
        ("Blinker(nap: 0)", &["trial.ron:1:57", "robots[0].brain.nap", "from 1 to 1000 ticks"][..]),
        ("Blinker(nop: 3)", &["trial.ron:1:44", "did you mean `nap`?"]),
        (r#"Blinker("fast")"#, &["expected settings"]),
        ("Blonker", &["trial.ron:1:44", "did you mean `Blinker`?"]),
        ("Merwol(nap: 3)", &["`Merwol` is written with no brackets"]),
        ("Script", &["needs the name of its file in quotes"]),
        ("Bumper(room)", &["needs the name of its learner in quotes"]),
        ("Script(my-brain.rhai)", &["trial.ron:1:", "straight double quotes"]),
        ("Script(./a.rhai)", &["straight double quotes"]),
        ("Script(/home/a.rhai)", &["straight double quotes"]),
        ("Script('a.rhai')", &["straight double quotes"]),
        ("Script(“a.rhai”)", &["straight double quotes"]),
        ("Script(2nd.rhai)", &["straight double quotes"]),
        ("3", &["expected a name"]),
    ] {
        assert_says(load(&registry(), &scene_with(brain)).unwrap_err(), parts);
    }
}

#[test]
fn a_brain_is_saved_as_it_was_read() {
    for (written, expected) in [
        ("MERWOL", Named::new("Merwol")),
        ("/* a */ Blinker // b\n", Named::new("Blinker")),
        (r#"script ( "built-in/scripts/merwol.rhai", )"#, Named::with_text("Script", "built-in/scripts/merwol.rhai")),
    ] {
        assert_eq!(load(&registry(), &scene_with(written)).unwrap().robots[0].brain, expected);
    }
    let scene = load(&registry(), &scene_with("Blinker(nap: 3, // short\n speed: 1)")).unwrap();
    assert!(matches!(scene.robots[0].brain.argument, Argument::Settings(_)));
    assert_eq!(load(&registry(), &scene.to_ron()).unwrap(), scene);
}

#[test]
fn a_program_without_it_refuses_its_run_by_name() {
    let source = Source::new("a.run", start(&registry(), &scene_with("Blinker")).to_run().to_ron());
    let refusal = Playback::replay(Run::parse(&source).unwrap(), &Registry::default()).err().unwrap();
    assert_says(refusal, &["scene.robots[0].brain", "unknown name `Blinker`"]);
}
