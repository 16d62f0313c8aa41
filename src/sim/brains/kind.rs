//! What the rest of the program needs to know of a brain. Each brain's file has one [`Kind`].

use super::Brain;
use crate::scene::{self, Program};

pub struct Kind {
    /// From the scene's entry, and a seed that is this robot's own.
    pub(super) make: fn(&scene::Brain, u64) -> Box<dyn Brain>,
    pub look: fn(&Program) -> Look,
}

/// How a kind of robot is told from the others: by colour and by mark, since some people can't use colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Look {
    pub label: &'static str,
    /// Near one of Okabe and Ito's colours, which colour-blind people can tell apart.
    pub srgb: [u8; 3],
    pub mark: Mark,
    pub front: Front,
}

/// A regular polygon or star, with a corner to the front before it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark {
    pub corners: u8,
    pub turn_deg: u8,
    /// For a star, how far from the centre its sides dip to.
    pub notch_percent: Option<u8>,
}

impl Mark {
    pub const fn polygon(corners: u8, turn_deg: u8) -> Self {
        Self { corners, turn_deg, notch_percent: None }
    }

    pub const fn star(corners: u8, turn_deg: u8, notch_percent: u8) -> Self {
        Self { corners, turn_deg, notch_percent: Some(notch_percent) }
    }
}

/// What is drawn on a robot's front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Front {
    OneEye,
    TwoEyes,
    Bumpers,
}
