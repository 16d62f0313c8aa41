//! The scene file as plain data: read it, check it, edit it, write it. Nothing here moves.

mod brain;
pub mod built_in;
mod draws;
mod edit;
mod hardware;
mod learner;
pub mod limits;
pub mod link;
mod load;
mod overrides;
mod placement;
mod problem;
mod random;
mod robot;
mod room;
mod slips;
pub(crate) mod syntax;
pub mod table;
mod things;
mod validate;
mod walls;

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::{Rect, Vec2};
pub use brain::Brain;
pub use edit::{Change, Edit, Item, Kind, Slot};
pub use hardware::{Hardware, LightSensor, ServoMotor};
pub use learner::{Learner, Opponent, Pong};
pub use load::{Folder, Loaded};
pub use overrides::{Override, unit_of};
pub use placement::{Origin, Start};
pub use problem::{Problem, Step};
pub use random::{Generator, Stream};
pub use robot::{CarriedLamp, Design, Layout, Program, Region, Robot, Swarm};
use serde::{Deserialize, Serialize};
use table::table;
pub use things::{Arena, Blink, Lamp, LampPath, Point, Puck, Size, Spot, Wall};
pub use walls::{WallBox, WallIndex};

/// The version of the scene format that this program writes.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub version: u32,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    #[serde(skip_serializing_if = "is_default_arena")]
    pub arena: Arena,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub lamps: Vec<Lamp>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub walls: Vec<Wall>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub pucks: Vec<Puck>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub robots: Vec<Robot>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub swarms: Vec<Swarm>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub learners: Vec<Learner>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pong: Option<Pong>,
    /// The text of every script, XML file and learned state that the scene names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Arc<str>>,
}

fn is_default_arena(arena: &Arena) -> bool {
    *arena == Arena::default()
}

table! {
    /// The fields that are about the scene as a whole.
    pub struct Setup {
        /// The scene's title.
        name: String = String::new();
        /// What to watch, and what to try.
        about: String = String::new();
        /// All chance in a run comes from this: the same seed gives the same run.
        seed: u64 = 1;
        /// The playground opens this scene paused.
        paused: bool = false;
        /// The floor, and the light in the room.
        arena: Arena = Arena::default();
    }
}

impl Default for Scene {
    fn default() -> Self {
        let Setup { name, about, seed, paused, arena } = Setup::default();
        Self {
            version: VERSION,
            name,
            about,
            seed,
            paused,
            arena,
            lamps: Vec::new(),
            walls: Vec::new(),
            pucks: Vec::new(),
            robots: Vec::new(),
            swarms: Vec::new(),
            learners: Vec::new(),
            pong: None,
            files: BTreeMap::new(),
        }
    }
}

impl Scene {
    pub fn setup(&self) -> Setup {
        let Self { name, about, seed, paused, arena, .. } = self;
        Setup { name: name.clone(), about: about.clone(), seed: *seed, paused: *paused, arena: arena.clone() }
    }

    pub fn floor(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.arena.size.vec() }
    }

    /// The brain of every robot and every swarm.
    pub fn brains(&self) -> impl Iterator<Item = (Slot, &Brain)> {
        let robots = self.robots.iter().enumerate().map(|(index, robot)| (Kind::Robot.at(index), &robot.brain));
        robots.chain(self.swarms.iter().enumerate().map(|(index, swarm)| (Kind::Swarm.at(index), &swarm.brain)))
    }

    /// The scene as a tidy file that needs no other.
    pub fn to_ron(&self) -> String {
        syntax::write(self, 2)
    }
}
