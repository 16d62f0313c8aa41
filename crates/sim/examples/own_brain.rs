//! A brain and a system from outside the crate. Run it with `cargo run --release -p photovore-sim --example own_brain`.

use photovore_sim::{files::Source, history::Opened, prelude::*, scene::Folder};

table! {
    pub struct MothSettings {
        /// It rests while its reading is above this.
        content_above: u16 = 900, "counts" in 0..=1023;
    }
}

/// Swerves one way while the light grows and the other while it fades.
#[derive(Clone, Default)]
struct Moth {
    last: Reading,
}

impl Brain for Moth {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let reading = io.read(0);
        let (left, right) = if reading > std::mem::replace(&mut self.last, reading) { (100, 80) } else { (-20, 100) };
        (reading.0 <= io.config.settings::<MothSettings>().content_above).then(|| io.driving(left, right))
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.last.0);
    }

    fn explain(&self, _: &BrainConfig) -> String {
        format!("It reads {}.", self.last.0)
    }
}

static MOTH: BrainKind = BrainKind {
    takes: Takes::settings::<MothSettings>(),
    cadence: Cadence::EachInteraction,
    ..BrainKind::new("Moth", |_| Box::new(Moth::default()))
};

#[derive(Resource, Clone)]
struct TicksInTheEast(u64);

impl SystemState for TicksInTheEast {
    fn list_state(&self, list: &mut StateList) {
        list.whole(self.0);
    }
}

fn count(poses: Query<&Pose>, mut total: ResMut<TicksInTheEast>) {
    total.0 += poses.iter().filter(|pose| pose.at.x > 1.0).count() as u64;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::default().with_brain(&MOTH).with_system("east", Phase::Measure, TicksInTheEast(0), count);
    let text = "(lamps: [(at: (1.5, 1.0))], swarms: [(brain: Moth(content_above: 800), count: 8)])";
    let scene = registry.load(&Source::new("moths", text), &Folder::None, &[])?.scene;
    let mut playback = Playback::with_registry(scene, registry.clone())?;

    playback.seek(ticks(30.0));
    playback.seek(ticks(12.0));
    playback.set("lamps.0.at", "(0.5, 1.0)")?;
    playback.seek(ticks(60.0));
    println!("Robot-ticks in the east: {:?}", playback.simulation().state().map(|it: &TicksInTheEast| it.0));

    let path = std::env::temp_dir().join(format!("moths-{}.run", std::process::id()));
    playback.to_run().save(&path)?;
    let mut again = Opened::open(&path, &[], &registry)?.playback;
    again.seek(ticks(60.0));
    assert_eq!(again.simulation().state_hash(), playback.simulation().state_hash());
    Ok(std::fs::remove_file(path)?)
}

#[test]
fn it_runs() {
    main().unwrap();
}
