//! What a sensor may look at.

use std::{ops::Deref, sync::Arc};

use bevy::math::Vec2;

use crate::{
    body::{Body, Pose},
    light::LightField,
    physics::{Hit, Surroundings},
    scene::{Generator, Hardware, Scene},
};

/// The world around one robot, as it was at the end of the last tick.
pub struct Probe<'a> {
    pub pose: Pose,
    pub hardware: &'a Hardware,
    pub scene: &'a Scene,
    /// None for a robot with no battery.
    pub charge_percent: Option<f32>,
    /// The robot's own, so that one robot's noise never depends on another's.
    pub noise: &'a mut Generator,
    pub(crate) body: Body,
    pub(crate) surroundings: &'a Surroundings<'a>,
    /// Worked out only if it is asked for.
    pub(crate) light: &'a dyn Deref<Target = Arc<LightField>>,
}

impl Probe<'_> {
    pub fn light(&self) -> &LightField {
        self.light
    }

    /// Toward each thing that presses on the robot, as a unit vector in its own frame.
    pub fn presses(&self) -> impl Iterator<Item = Vec2> {
        let facing = self.pose.facing;
        self.surroundings.presses(self.body).map(move |press| Vec2::new(facing.dot(press), facing.perp_dot(press)))
    }

    /// The first thing on a ray. That skims the floor, so it meets every wall and puck, but not its own robot.
    ///
    /// `place_m` and `facing` are in the robot's own frame.
    pub fn look(&self, place_m: Vec2, facing: Vec2, reach_m: f32) -> Option<Hit> {
        let from = self.pose.at + self.pose.facing.rotate(place_m);
        // A sensor that juts out must not see from the far side of a thin thing that the robot is pushing on.
        match self.surroundings.between(self.body, self.pose.at, from) {
            Some(thing) => Some(Hit { thing, distance_m: 0.0 }),
            None => self.surroundings.cast(self.body, from, self.pose.facing.rotate(facing), reach_m),
        }
    }
}
