//! The small values that the tables of a scene are made of.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

/// Metres from the arena's lower left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point(pub f32, pub f32);

impl Point {
    pub const fn vec(self) -> Vec2 {
        Vec2::new(self.0, self.1)
    }

    /// To a tenth of a millimetre, so that saved files stay readable.
    pub fn rounded(at: Vec2) -> Self {
        let at = (at * 1e4).round() / 1e4;
        Self(at.x, at.y)
    }
}

/// Metres along x and y.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Size(pub f32, pub f32);

impl Size {
    pub const fn vec(self) -> Vec2 {
        Vec2::new(self.0, self.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    #[serde(alias = "scattered")]
    Scattered,
    #[serde(alias = "grid")]
    Grid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    #[serde(alias = "scripted")]
    Scripted,
    #[serde(alias = "person")]
    Person,
    #[serde(alias = "learner")]
    Learner(String),
}
