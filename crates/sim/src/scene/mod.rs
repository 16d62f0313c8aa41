//! The scene file as plain data: read it, check it, edit it, write it. Nothing here moves.

mod battery;
pub mod built_in;
mod colour;
mod defaults;
mod draws;
mod edit;
mod event;
mod events;
mod files;
mod folder;
mod hardware;
mod item;
mod learned_state;
mod learner;
mod learner_xml;
pub mod limits;
pub mod link;
mod merge;
mod named;
mod overrides;
mod own_settings;
mod params;
mod path;
mod placement;
mod problem;
mod random;
mod rewrite;
mod robot;
mod room;
mod sensor;
mod set;
mod shape;
mod slot;
pub(crate) mod syntax;
mod syntax_errors;
pub mod table;
mod things;
mod validate;
mod values;
mod walls;

use std::{collections::BTreeMap, sync::Arc};

pub use battery::{Battery, Hearth};
use bevy::{
    math::{Rect, Vec2},
    prelude::Resource,
};
pub use colour::Colour;
pub use edit::{Change, Edit};
pub use event::Event;
pub use folder::Folder;
pub use hardware::{Hardware, LightSensor, ServoMotor};
pub use item::Item;
pub use learner::{Learner, Pong, xml_diagnostic};
pub use named::{Argument, Named};
pub use overrides::{Override, unit_of};
pub use own_settings::{OwnSettings, SettingsReader};
pub use params::Params;
pub(crate) use params::check_script_name;
pub use path::Step;
use photovore_files::{Diagnostic, Source};
pub use placement::Start;
pub use problem::Problem;
pub use random::{Generator, Stream, deviation};
pub use robot::{CarriedLamp, Design, Program, Region, Robot, Swarm};
pub use sensor::{SensorEntry, SensorPlace};
use serde::{Deserialize, Serialize};
pub use slot::{ItemKind, Origin, Slot};
use table::table;
pub use things::{Arena, Blink, Lamp, LampPath, Puck, Spot, Wall, Zone};
pub use values::{Layout, Opponent, Point, Size};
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
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub zones: Vec<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "limits::bounded")]
    pub events: Vec<Event>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pong: Option<Pong>,
    /// The text of every script, XML file and learned state that the scene names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, Arc<str>>,
}

fn is_default_arena(arena: &Arena) -> bool {
    *arena == Arena::default()
}

/// In a world: its scene, with every edit and every event so far.
#[derive(Resource, Clone, Default)]
pub struct CurrentScene(pub Arc<Scene>);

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
            zones: Vec::new(),
            events: Vec::new(),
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
    pub fn brains(&self) -> impl Iterator<Item = (Slot, &Named)> {
        let robots = self.robots.iter().enumerate().map(|(index, robot)| (ItemKind::Robot.at(index), &robot.brain));
        robots.chain(self.swarms.iter().enumerate().map(|(index, swarm)| (ItemKind::Swarm.at(index), &swarm.brain)))
    }

    /// None unless the slot is a robot's or a swarm's.
    pub fn brain(&self, slot: Slot) -> Option<&Named> {
        match slot.kind {
            ItemKind::Robot => self.robots.get(slot.index).map(|robot| &robot.brain),
            ItemKind::Swarm => self.swarms.get(slot.index).map(|swarm| &swarm.brain),
            _ => None,
        }
    }

    /// None unless the slot is a robot's or a swarm's.
    pub fn design(&self, slot: Slot) -> Option<Design> {
        match slot.kind {
            ItemKind::Robot => self.robots.get(slot.index).map(Robot::design),
            ItemKind::Swarm => self.swarms.get(slot.index).map(Swarm::design),
            _ => None,
        }
    }

    /// Nothing but the syntax is checked.
    pub(crate) fn parse_text(source: &Source) -> Result<Self, Diagnostic> {
        syntax::parse(source, VERSION, |scene: &Self| scene.version)
    }

    /// The scene as a tidy file that needs no other.
    pub fn to_ron(&self) -> String {
        syntax::write(self, 2)
    }
}
