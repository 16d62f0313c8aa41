//! What a sensor is, and what it may look at.

use std::{borrow::Cow, ops::Deref, sync::Arc};

use bevy::math::Vec2;
use bevy_rapier2d::plugin::context::{RapierContextSimulation, RapierRigidBodySet};
use photovore_brain::Reading;

use crate::{
    body::{Body, Pose, direction},
    light::LightField,
    scene::{Generator, Hardware, Scene},
};

pub struct SensorKind {
    /// As in a scene file, such as `Light`.
    pub name: &'static str,
    pub read: fn(&Mount, &mut Probe) -> Reading,
}

/// One sensor on a robot.
#[derive(Clone)]
pub struct Mount {
    pub name: Cow<'static, str>,
    pub kind: &'static SensorKind,
    /// A unit vector in the robot's own frame, where +x is forward.
    pub facing: Vec2,
}

impl Mount {
    pub fn new(name: impl Into<Cow<'static, str>>, kind: &'static SensorKind, heading_deg: f32) -> Self {
        Self { name: name.into(), kind, facing: direction(heading_deg.to_radians()) }
    }

    pub fn is(&self, kind: &SensorKind) -> bool {
        std::ptr::eq(self.kind, kind)
    }
}

/// The world around one robot, as it was at the end of the last tick.
pub struct Probe<'a> {
    pub pose: Pose,
    pub hardware: &'a Hardware,
    pub scene: &'a Scene,
    /// The robot's own, so that one robot's noise never depends on another's.
    pub noise: &'a mut Generator,
    pub(crate) body: Body,
    pub(crate) physics: (&'a RapierContextSimulation, &'a RapierRigidBodySet),
    /// Worked out only if it is asked for.
    pub(crate) light: &'a dyn Deref<Target = Arc<LightField>>,
}

impl Probe<'_> {
    pub fn light(&self) -> &LightField {
        self.light
    }

    /// Toward each thing that presses on the robot, as a unit vector in its own frame.
    pub fn presses(&self) -> impl Iterator<Item = Vec2> {
        let ((simulation, bodies), facing) = (self.physics, self.pose.facing);
        let collider = bodies.bodies[self.body.0].colliders()[0];
        let pairs = simulation.narrow_phase.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact());
        pairs.filter_map(move |pair| {
            // Force, not distance: things have a contact before they touch.
            let (impulse, normal) = pair.max_impulse();
            let outward = if pair.collider1 == collider { normal } else { -normal };
            (impulse > 0.0).then(|| Vec2::new(facing.dot(outward), facing.perp_dot(outward)))
        })
    }
}
