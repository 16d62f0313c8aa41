//! Photovore's world, with no renderer or window. `docs/library.md` is the manual, and `docs/architecture.md` the map.
//!
//! A [`Simulation`] is built from a [`scene::Scene`], and changes only by ticks and [`Input`]s. A [`Playback`] records
//! those, which gives rewind and exact replay. A [`Registry`] adds brains, sensors and systems of your own.
//!
//! ```
//! use photovore_sim::{Input, Playback, scene::Scene, ticks};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut playback = Playback::new(Scene::open("race", &[])?.scene)?;
//! playback.set("lamps.0.candela", "50")?;
//! playback.seek(ticks(10.0));
//!
//! let robot = playback.simulation().robots().next().ok_or("no robot")?;
//! println!("{} is at {} and reads {:?}", robot.name(), robot.pose().at, robot.readings());
//! playback.send(Input::drive(robot, 100, -100))?;
//! playback.step();
//! # Ok(())
//! # }
//! ```

pub mod body;
pub mod brains;
mod goal;
pub mod history;
pub mod learners;
pub mod light;
mod load;
pub mod measure;
mod physics;
pub mod pong;
mod registry;
pub mod robot;
pub mod scene;
pub mod sensors;
mod simulation;
mod spacing;
mod state_list;
mod tick;

pub use bevy;
pub use goal::Goal;
pub use history::{Playback, Run, VERSION};
pub use load::Loaded;
pub use photovore_brain::{Pulses, Reading};
pub use photovore_files as files;
pub use physics::Solver;
pub use registry::{Registry, SystemState};
#[doc(hidden)]
pub use serde;
pub use simulation::{Input, RobotRef, Sensed, Simulation, Snapshot, summary};
pub use state_list::{StateHash, StateList};
pub use tick::{Clock, Phase, TICK_MS, TICK_S, TICKS_PER_SECOND, seconds, ticks};

/// What a brain or a system in another crate needs.
pub mod prelude {
    pub use bevy::{
        // Bevy's derives look for it by this name.
        ecs as bevy_ecs,
        prelude::{Query, Res, ResMut, Resource, Vec2},
    };

    pub use crate::{
        Clock, Input, Phase, Playback, Pulses, Reading, Registry, Simulation, StateList, SystemState,
        body::{Identity, Pose, Roster, Wheels},
        brains::{Brain, BrainConfig, BrainIo, BrainKind, Cadence, Detail, Takes},
        scene::Scene,
        table, ticks,
    };
}
