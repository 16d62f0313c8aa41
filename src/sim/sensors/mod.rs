//! Reads the sensor of every robot that is due to decide, as its chip would.
//!
//! To add one: write a file here with a [`Sensor`], and return that from a brain's `sensor`.

pub mod eyes;
pub mod switches;

use std::{cell::LazyCell, collections::VecDeque, ops::Deref, sync::Arc};

use bevy::prelude::*;
use bevy_rapier2d::plugin::context::{RapierContextSimulation, RapierRigidBodySet};
use photovore_brain::Reading;

use super::{
    Clock, Phase,
    body::{Body, Identity, Pose},
    brains::Mind,
    light::{LightField, Lighting},
    robot::{Build, SharedBuild},
};
use crate::scene::Generator;

/// How many readings the inspector's plot can show.
const RECENT_READINGS: usize = 100;

pub(super) fn plugin(world: &mut World, tick: &mut Schedule) {
    world.init_resource::<Percepts>();
    tick.add_systems(read_sensors.in_set(Phase::Sense));
}

pub struct Sensor {
    pub pace: Pace,
    /// Whether the light on the robot is what it measures.
    pub reads_light: bool,
    read: fn(&mut Probe) -> Percept,
}

/// When a sensor is read, and so when its brain decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    EachInteraction,
    EachFrame,
}

/// The chip's two input pins: left, then right. A single sensor fills both.
pub type Percept = [Reading; 2];

/// What a sensor may look at.
struct Probe<'a> {
    pose: Pose,
    build: &'a Build,
    body: Body,
    noise: &'a mut Generator,
    physics: (&'a RapierContextSimulation, &'a RapierRigidBodySet),
    /// Worked out once a tick, and only if it is asked for.
    light: &'a dyn Deref<Target = Arc<LightField>>,
}

/// Apart from [`Senses`], so that finding who is due touches little memory.
#[derive(Component, Clone, Copy)]
pub(super) struct NextReading {
    pub tick: u64,
}

#[derive(Component, Clone)]
pub(super) struct Senses {
    pub noise: Generator,
    pub recent: VecDeque<Reading>,
}

/// What was sensed in this tick, in order of the robots' ids: robots that share a learner affect each other.
#[derive(Resource, Default)]
pub(super) struct Percepts(pub Vec<(u32, Entity, Percept)>);

fn read_sensors(
    clock: Res<Clock>,
    lighting: Res<Lighting>,
    mut percepts: ResMut<Percepts>,
    mut robots: Query<(Entity, &mut NextReading, &mut Senses, &Identity, &Pose, &SharedBuild, &Mind, &Body)>,
    carriers: Query<(&Identity, &Pose, &SharedBuild)>,
    physics: Single<(&RapierContextSimulation, &RapierRigidBodySet)>,
) {
    let percepts = &mut percepts.0;
    percepts.clear();
    let light = LazyCell::new(|| {
        lighting.field(clock.0, carriers.iter().map(|(identity, &pose, build)| (identity.id, pose, &***build)))
    });
    for (entity, mut next, mut senses, identity, &pose, build, mind, &body) in &mut robots {
        if next.tick > clock.0 {
            continue;
        }
        let sensor = mind.0.sensor();
        let percept =
            (sensor.read)(&mut Probe { pose, build, body, noise: &mut senses.noise, physics: *physics, light: &light });
        next.tick = clock.0 + 1;
        if sensor.pace == Pace::EachInteraction {
            next.tick = clock.0 + u64::from(build.settings.frames_per_interaction);
            if senses.recent.len() == RECENT_READINGS {
                senses.recent.pop_front();
            }
            senses.recent.push_back(percept[0]);
        }
        percepts.push((identity.id, entity, percept));
    }
    percepts.sort_unstable_by_key(|(id, ..)| *id);
}
