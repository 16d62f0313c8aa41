//! All that the rest of the program knows of a brain. Each brain's file has one [`BrainKind`].

use super::{Brain, BrainConfig, Emblem, Mark, Scratch, Takes};
use crate::{
    scene::{Hardware, Named, Program},
    sensors::{self, Mount},
};

/// Start from [`BrainKind::new`], and change what differs.
pub struct BrainKind {
    /// As in a scene file: a capital, and then small letters too.
    pub name: &'static str,
    /// For people.
    pub label: &'static str,
    /// From a seed that is this robot's own.
    pub make: fn(u64) -> Box<dyn Brain>,
    /// What follows its name in a scene.
    pub takes: Takes,
    /// For a robot that lists none. One that does must have at least as many.
    pub default_sensors: fn(&Hardware) -> Vec<Mount>,
    /// The body that the editor gives a new robot.
    pub usual_hardware: fn() -> Hardware,
    pub cadence: Cadence,
    /// Fields of `program` that only this brain reads.
    pub own_program_fields: &'static [&'static str],
    /// The chip's image that does the same.
    pub firmware: Option<photovore_image::Program>,
    pub emblem: Emblem,
    /// Another label and emblem, for a program that changes its character.
    pub variant: fn(&Program) -> Option<(&'static str, Emblem)>,
    /// Whether the editor offers it.
    pub is_offered: bool,
    /// Called with the number of its robots whenever the scene may have changed.
    pub prepare: Option<fn(&mut Scratch, usize)>,
}

/// How often a brain decides, unless it names a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cadence {
    EachFrame,
    /// Once in the `frames` of its program.
    EachInteraction,
}

impl BrainKind {
    /// With no settings and one light sensor. It decides in every frame.
    pub const fn new(name: &'static str, make: fn(u64) -> Box<dyn Brain>) -> Self {
        Self {
            name,
            label: name,
            make,
            takes: Takes::Nothing,
            default_sensors: sensors::light::one,
            usual_hardware: Hardware::default,
            cadence: Cadence::EachFrame,
            own_program_fields: &[],
            firmware: None,
            emblem: Emblem { palette_slot: 7, mark: Mark::polygon(5, 0) },
            variant: |_| None,
            is_offered: true,
            prepare: None,
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    /// For people: it tells one script or learner from another.
    pub fn label_of(&self, brain: &Named) -> String {
        match brain.text() {
            Some(which) => format!("{} ({which})", self.label),
            None => self.label.to_owned(),
        }
    }
}

impl Cadence {
    pub(crate) fn ticks(self, config: &BrainConfig) -> u64 {
        match self {
            Self::EachFrame => 1,
            Self::EachInteraction => config.program.frames_per_interaction.into(),
        }
    }
}
