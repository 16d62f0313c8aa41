//! The read-only look at a robot that the rest of the program gets.

use std::any::Any;

use bevy::prelude::*;
use photovore_brain::Reading;

use super::Simulation;
use crate::{
    body::{Identity, Pose, Wheels, direction},
    brains::{Brain, Cadence, Detail},
    learners::LearnerLink,
    light::{Glow, LightField},
    measure::{Arrival, Trail},
    robot::{Build, CarriedLampLevel, Charge, Mind, NextDecision, Senses, SharedBuild, Steering},
    scene::Origin,
    tick::seconds,
};

#[derive(Clone, Copy)]
pub struct RobotRef<'a> {
    entity: EntityRef<'a>,
    pub(super) simulation: &'a Simulation,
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
        let scene = self.simulation.scene_now();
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
        &*self.part::<Mind>().brain
    }

    pub fn cadence(&self) -> Cadence {
        self.part::<Mind>().kind.cadence
    }

    /// One sentence on why it is doing what it does.
    pub fn explain(&self) -> String {
        if self.build().design.hardware.is_dead() {
            return "Its battery is too flat to turn its wheels.".into();
        }
        if let Some(battery) = self.build().design.battery.as_ref().filter(|_| self.is_flat()) {
            return format!("Its battery ran flat. It sleeps until it has {}% again.", battery.wake_percent);
        }
        if self.steering().is_some() {
            return "A person is driving it, and its brain waits.".into();
        }
        self.brain().explain(&self.build().config)
    }

    pub fn details(&self) -> Vec<Detail> {
        self.brain().inspect(&self.build().config)
    }

    /// The one among its [`Self::details`] that is of this type.
    pub fn figure<T: Any>(&self) -> Option<T> {
        self.details().into_iter().find_map(|detail| match detail {
            Detail::Figure(figure) => figure.downcast().ok().map(|figure| *figure),
            _ => None,
        })
    }

    /// The last number that its brain logged under each name, in order of name.
    pub fn logs(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        self.part::<Mind>().logs.iter().map(|(name, number)| (name.as_str(), *number))
    }

    pub fn learner(&self) -> Option<&'a LearnerLink> {
        self.entity.get()
    }

    /// None for a robot with no battery.
    pub fn charge_percent(&self) -> Option<f32> {
        self.build().design.battery.as_ref().map(|_| self.part::<Charge>().percent as f32)
    }

    /// What its battery gets from light and hearths.
    pub fn intake_w(&self) -> f32 {
        self.part::<Charge>().intake_w
    }

    /// Whether its battery has run out, and has not yet enough to wake it.
    pub fn is_flat(&self) -> bool {
        self.part::<Charge>().is_flat
    }

    /// The left and right wheel, in percent, while [`crate::Input::Steer`] holds them.
    pub fn steering(&self) -> Option<[i8; 2]> {
        self.part::<Steering>().0
    }

    /// The one that it carries, as bright as its brain has set it.
    pub fn lamp(&self) -> Option<Glow> {
        self.part::<CarriedLampLevel>().glow(self.id(), self.pose(), self.build())
    }

    /// What each of its sensors read when its brain last looked. Empty until it first does.
    pub fn readings(&self) -> &'a [Reading] {
        &self.part::<Senses>().readings
    }

    /// The light on its sensor now, before noise. On a robot with two, as if it had one between them.
    pub fn lux(&self, light: &LightField) -> f32 {
        let sensor = &self.build().design.hardware.sensor;
        let place_m = Vec3::new(sensor.ahead, 0.0, sensor.height);
        light.lux(light.meter(self.pose(), place_m, direction(sensor.heading_deg.to_radians())))
    }

    /// Those of its first sensor, one for each interaction, oldest first.
    pub fn recent_readings(&self) -> impl ExactSizeIterator<Item = Reading> + 'a {
        self.part::<Senses>().recent.iter().copied()
    }

    /// When it next reads its sensors and decides.
    pub fn next_decision_tick(&self) -> u64 {
        self.part::<NextDecision>().tick
    }

    /// When its centre first came within [`crate::measure::ARRIVAL_M`] of the point under a lamp.
    pub fn arrived_s(&self) -> Option<f64> {
        self.part::<Arrival>().tick.map(seconds)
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
