//! A brain and a system from outside the crate: `cargo run --release -p photovore-sim --example own_brain`.

use photovore_sim::{files::Source, prelude::*, scene::Folder};

/// Keeps on while the light grows, and swerves when it fades.
#[derive(Clone)]
struct Moth {
    last: Reading,
}

impl Brain for Moth {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let before = std::mem::replace(&mut self.last, io.read(0));
        Some(if self.last > before { io.driving(100, 80) } else { io.driving(-20, 100) })
    }

    fn list_state(&self, list: &mut StateList) {
        list.whole(self.last.0);
    }

    fn explain(&self, _: &BrainConfig) -> String {
        "It swerves when the light fades.".into()
    }
}

static MOTH: BrainKind = BrainKind::new("Moth", |_seed| Box::new(Moth { last: Reading(0) }));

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
    let text = Source::new("moths", "(lamps: [(at: (1.5, 1.0))], swarms: [(brain: Moth, count: 8)])");
    let mut playback = Playback::with_registry(registry.load(&text, &Folder::None, &[])?.scene, registry)?;

    playback.seek(ticks(30.0));
    playback.seek(ticks(12.0)); // Rewinds.
    playback.set("lamps.0.at", "(0.5, 1.0)")?;
    let robot = playback.simulation().robots().next().ok_or("there is no robot")?;
    println!("{} is at {} and reads {:?}", robot.name(), robot.pose().at, robot.readings());
    playback.send(Input::drive(robot, 100, -100))?;

    let mut copy = Simulation::from(&playback.simulation().snapshot());
    copy.run_for(48.0);
    playback.seek(ticks(60.0));
    assert_eq!(copy.state_hash(), playback.simulation().state_hash());
    let path = tempfile::tempdir()?.keep().join("moths.run");
    playback.to_run().save(&path)?;
    println!("{:?} robot-ticks in the east. Saved {}", copy.state().map(|it: &TicksInTheEast| it.0), path.display());
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
