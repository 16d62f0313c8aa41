//! A robot's components, and the read-only look at them that the rest of the program gets.

use std::sync::Arc;

use bevy::prelude::*;
use photovore_brain::{Reading, Settings};

use super::{
    Simulation,
    body::{Body, Identity, Pose, Traction, Wheels, direction},
    brains::{Brain, Mind},
    light::LightField,
    measure::{Record, Trail},
    physics::{Remainder, Shape},
    sensors::{NextReading, Senses},
};
use crate::scene::{self, Design, Origin, Scene};

/// A design, with what follows from it worked out once.
#[derive(Debug, PartialEq)]
pub struct Build {
    pub design: Design,
    pub settings: Settings,
    /// What plots call robots of this kind.
    pub group: String,
    /// The script or XML behind the brain, and the XML's context. If these change, the brain starts again.
    pub(super) source: Option<(Arc<str>, String)>,
    /// Where sensors face in the robot's frame: a single one, then the left and right of a pair.
    pub(super) sensor_facing: [Vec2; 3],
}

impl Build {
    pub(super) fn new(scene: &Scene, design: Design, swarm_name: &str) -> Self {
        let file = match &design.brain {
            scene::Brain::Script(name) => Some((name, "")),
            scene::Brain::Bumper(name) => {
                scene.learner_named(name).ok().map(|(_, learner)| (&learner.xml, &*learner.context))
            }
            _ => None,
        };
        let sensor = &design.hardware.sensor;
        Self {
            settings: design.program.settings(),
            group: match swarm_name {
                "" => design.brain.label(),
                name => format!("{name}: {}", design.brain.label()),
            },
            source: file.and_then(|(name, context)| Some((scene.files.get(name)?.clone(), context.to_owned()))),
            sensor_facing: [0.0, sensor.splay_deg, -sensor.splay_deg]
                .map(|turn| direction((sensor.heading_deg + turn).to_radians())),
            design,
        }
    }
}

#[derive(Component, Clone, Deref)]
pub(super) struct SharedBuild(pub Arc<Build>);

/// What robots and pucks both have.
pub(super) type Mover = (Identity, Body, Pose, Shape, Traction, Wheels, Remainder);
/// What a robot has besides.
pub(super) type RobotParts = (SharedBuild, Mind, NextReading, Senses, Record, Trail);

#[derive(Clone, Copy)]
pub struct RobotRef<'a> {
    entity: EntityRef<'a>,
    simulation: &'a Simulation,
}

impl<'a> RobotRef<'a> {
    pub(super) fn new(entity: EntityRef<'a>, simulation: &'a Simulation) -> Self {
        Self { entity, simulation }
    }

    pub(super) fn part<T: Component>(&self) -> &'a T {
        self.entity.get().expect("a robot is spawned with all its parts")
    }

    pub fn id(&self) -> u32 {
        self.part::<Identity>().id
    }

    pub fn origin(&self) -> Origin {
        self.part::<Identity>().origin
    }

    pub fn name(&self) -> String {
        let scene = self.simulation.scene();
        match self.origin() {
            Origin::Member { swarm, member } => scene.swarms[swarm].member_name(member),
            Origin::Robot(index) if !scene.robots[index].name.is_empty() => scene.robots[index].name.clone(),
            origin => format!("Robot {}", origin.slot().index + 1),
        }
    }

    pub fn pose(&self) -> Pose {
        *self.part()
    }

    pub fn build(&self) -> &'a Build {
        self.part::<SharedBuild>()
    }

    pub fn brain(&self) -> &'a dyn Brain {
        &*self.part::<Mind>().0
    }

    /// The light on its sensor now, before noise. On a robot with two, as if it had one between them.
    pub fn lux(&self, light: &LightField) -> f32 {
        light.lux(light.sensor(self.pose(), self.build(), 0))
    }

    /// Oldest first.
    pub fn recent_readings(&self) -> impl ExactSizeIterator<Item = Reading> + 'a {
        self.part::<Senses>().recent.iter().copied()
    }

    /// When it next reads its sensors and decides.
    pub fn next_decision_tick(&self) -> u64 {
        self.part::<NextReading>().tick
    }

    /// When its centre first came within [`super::measure::ARRIVAL_M`] of the point under a lamp.
    pub fn arrived_s(&self) -> Option<f64> {
        self.part::<Record>().arrived_tick.map(super::seconds)
    }

    /// To the point under the nearest lamp, not counting those that robots carry.
    pub fn lamp_distance_m(&self) -> Option<f32> {
        self.simulation.lighting().places(self.simulation.tick()).distance_m(self.pose().at)
    }

    /// Oldest first.
    pub fn trail(&self) -> impl ExactSizeIterator<Item = Vec2> + 'a {
        self.part::<Trail>().0.iter().copied()
    }

    /// Of the left and right rim, forward.
    pub fn wheel_speeds_m_s(&self) -> [f32; 2] {
        self.part::<Wheels>().speed_m_s
    }

    /// How far the left and right wheels have turned.
    pub fn wheel_angles_rad(&self) -> [f32; 2] {
        self.part::<Wheels>().rolled_m.map(|rolled_m| 2.0 * rolled_m / self.build().design.hardware.wheel_diameter)
    }
}
