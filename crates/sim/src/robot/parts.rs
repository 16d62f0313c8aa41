//! The components that a robot has, and a puck doesn't.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use bevy::prelude::*;
use photovore_brain::Reading;

use super::Build;
use crate::{
    body::Pose,
    brains::{Brain, BrainKind},
    light::Glow,
    scene::Generator,
};

/// How many readings the inspector's plot can show.
const RECENT_READINGS: usize = 100;

#[derive(Component, Clone, Deref)]
pub struct SharedBuild(pub Arc<Build>);

#[derive(Component, Clone)]
pub struct Mind {
    pub brain: Box<dyn Brain>,
    /// That of the robot's build, unless it has been taken over.
    pub kind: &'static BrainKind,
    pub logs: BTreeMap<String, f64>,
}

impl Mind {
    pub fn new(kind: &'static BrainKind, brain: Box<dyn Brain>) -> Self {
        Self { brain, kind, logs: BTreeMap::new() }
    }
}

/// Apart from [`Mind`], so that finding who is due touches little memory.
#[derive(Component, Clone, Copy)]
pub struct NextDecision {
    pub tick: u64,
}

#[derive(Component, Clone)]
pub struct Senses {
    pub noise: Generator,
    /// The last of each sensor.
    pub readings: Vec<Reading>,
    /// One bit for each sensor that has been read.
    pub read: u16,
    /// The first sensor's, one for each interaction.
    pub recent: VecDeque<Reading>,
}

impl Senses {
    pub fn new(noise: Generator) -> Self {
        Self { noise, readings: Vec::new(), read: 0, recent: VecDeque::new() }
    }

    pub fn remember_reading(&mut self) {
        if self.recent.len() == RECENT_READINGS {
            self.recent.pop_front();
        }
        self.recent.extend(self.readings.first());
    }
}

/// How far the brain has turned up the robot's lamp.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub struct CarriedLampLevel {
    pub percent: u8,
    pub has_power: bool,
}

impl CarriedLampLevel {
    pub const FULL: Self = Self { percent: 100, has_power: true };

    /// None for a robot that carries no lamp.
    pub fn glow(self, robot_id: u32, pose: Pose, build: &Build) -> Option<Glow> {
        let lamp = build.design.lamp.as_ref()?;
        let candela = if self.has_power { lamp.candela * (f32::from(self.percent) / 100.0) } else { 0.0 };
        Some(Glow { at: pose.at.extend(lamp.height), candela, beam: None, carrier: Some(robot_id) })
    }
}

/// The interactions since the statistics were last sampled.
#[derive(Component, Clone, Copy, Default)]
pub struct Intentions {
    pub tried: u32,
    pub enacted: u32,
}

/// The left and right wheel, in percent, while a person holds them in place of the brain.
#[derive(Component, Clone, Copy, Default)]
pub struct Steering(pub Option<[i8; 2]>);
