//! A line of sight. It reads what its ray meets first: 0 for nothing or a wall, 1 for a robot, 2 for a puck.

use photovore_brain::Reading;
use rand::RngExt;

use super::{Mount, Outlook, Probe, SensorKind, Thing};
use crate::scene::{SettingsReader, table::table};

pub static KIND: SensorKind = SensorKind {
    settings: Some(SettingsReader::of::<Sight>()),
    outlook: |mount| Outlook::Ray { reach_m: mount.settings::<Sight>().reach },
    full_scale: |_| Reading(2),
    words: |reading| ["0: nothing", "1: a robot", "2: a puck"][usize::from(reading.0.min(2))].into(),
    ..SensorKind::new("Sight", read)
};

table! {
    pub struct Sight {
        /// How far it sees. The default is further than any arena is long.
        reach: f32 = 300.0, "m" in 0.0..=300.0;
        /// The chance that it reads 0 when it should have seen something.
        miss_chance: f32 = 0.0, "" in 0.0..=1.0;
    }
}

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    let Sight { reach, miss_chance } = mount.settings();
    if miss_chance > 0.0 && probe.noise.random::<f32>() < miss_chance {
        return Reading(0);
    }
    Reading(match mount.look(probe, reach).map(|hit| hit.thing) {
        None | Some(Thing::Wall) => 0,
        Some(Thing::Robot) => 1,
        Some(Thing::Puck) => 2,
    })
}
