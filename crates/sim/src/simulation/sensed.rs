//! A robot's sensors as a person is shown them. Looking changes nothing in the world.

use std::cell::LazyCell;

use bevy::math::Vec2;
use photovore_brain::Reading;

use super::RobotRef;
use crate::{
    body::Body,
    physics::Surroundings,
    robot::Senses,
    sensors::{Hit, Mount, Outlook, Probe},
};

pub struct Sensed<'a> {
    pub mount: &'a Mount,
    /// Its place on the floor.
    pub at: Vec2,
    /// A unit vector on the floor.
    pub facing: Vec2,
    /// What the brain last read. For a sensor that it hasn't read, what it would read now.
    pub reading: Reading,
    /// What its ray meets now, if it has a ray.
    pub hit: Option<Hit>,
}

impl<'a> RobotRef<'a> {
    /// In the order of its list.
    pub fn sensed(&self) -> Vec<Sensed<'a>> {
        let (simulation, senses, pose, build) = (self.simulation, self.part::<Senses>(), self.pose(), self.build());
        let mut probe = Probe {
            pose,
            hardware: &build.design.hardware,
            scene: simulation.scene_now(),
            charge_percent: self.charge_percent(),
            noise: &mut senses.noise.clone(),
            body: *self.part::<Body>(),
            surroundings: &Surroundings::of(&simulation.world),
            light: &LazyCell::new(|| simulation.light()),
        };
        let sense = |(index, mount): (usize, &'a Mount)| {
            let last = senses.readings.get(index).copied().filter(|_| senses.read & (1 << index) != 0);
            Sensed {
                mount,
                at: pose.at + pose.facing.rotate(mount.place_m(&build.design.hardware)),
                facing: pose.facing.rotate(mount.facing),
                reading: last.unwrap_or_else(|| (mount.kind.read)(mount, &mut probe)),
                hit: match mount.outlook() {
                    Outlook::Ray { reach_m } => mount.look(&probe, reach_m),
                    _ => None,
                },
            }
        };
        build.sensors.iter().enumerate().map(sense).collect()
    }
}
