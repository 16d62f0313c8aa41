//! How to point at something in a scene.

use serde::{Deserialize, Serialize};

/// One of the lists of a scene whose entries can be added, changed and removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ItemKind {
    Lamp,
    Wall,
    Puck,
    Robot,
    Swarm,
    Learner,
    Zone,
    Event,
}

impl ItemKind {
    pub const ALL: &[Self] =
        &[Self::Lamp, Self::Wall, Self::Puck, Self::Robot, Self::Swarm, Self::Learner, Self::Zone, Self::Event];

    /// The field of the scene file.
    pub const fn list_name(self) -> &'static str {
        match self {
            Self::Lamp => "lamps",
            Self::Wall => "walls",
            Self::Puck => "pucks",
            Self::Robot => "robots",
            Self::Swarm => "swarms",
            Self::Learner => "learners",
            Self::Zone => "zones",
            Self::Event => "events",
        }
    }

    pub(super) fn of_list(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.list_name() == name)
    }

    pub const fn at(self, index: usize) -> Slot {
        Slot { kind: self, index }
    }
}

/// An entry of one of the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub kind: ItemKind,
    pub index: usize,
}

/// Which entry of the scene a body comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    Robot(usize),
    Member { swarm: usize, member: u32 },
    Puck(usize),
}

impl Origin {
    pub const fn slot(self) -> Slot {
        match self {
            Self::Robot(index) => ItemKind::Robot.at(index),
            Self::Member { swarm, .. } => ItemKind::Swarm.at(swarm),
            Self::Puck(index) => ItemKind::Puck.at(index),
        }
    }

    pub(super) const fn at_index(self, index: usize) -> Self {
        match self {
            Self::Robot(_) => Self::Robot(index),
            Self::Member { member, .. } => Self::Member { swarm: index, member },
            Self::Puck(_) => Self::Puck(index),
        }
    }
}
