//! What the user has picked in the window. It is no part of the scene or the run.

use bevy_egui::egui::Key;
use photovore_sim::scene::{Named, Origin};

use crate::model::{Model, Thing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Select,
    Robot,
    Swarm,
    Lamp,
    Wall,
    Puck,
    Zone,
    Torch,
}

impl Tool {
    /// Each tool's key, name and help.
    pub const TABLE: [(Self, Key, &str, &str); 9] = [
        (Self::Move, Key::Num1, "Move", "Drag things, or click the floor to move a lamp there"),
        (Self::Select, Key::Num2, "Select", "Drag a box around things"),
        (Self::Robot, Key::Num3, "Robot", "Click to add a robot, or drag to aim it too"),
        (Self::Swarm, Key::Num4, "Swarm", "Drag a box to fill it with robots"),
        (Self::Lamp, Key::Num5, "Lamp", "Click to add a lamp"),
        (Self::Wall, Key::Num6, "Wall", "Drag to draw a wall"),
        (Self::Puck, Key::Num7, "Puck", "Click to add a puck"),
        (Self::Zone, Key::Num9, "Zone", "Drag a box to count the robots in it"),
        (Self::Torch, Key::Num8, "Torch", "Move the pointer over the floor to hold a torch there"),
    ];
}

pub struct Controls {
    pub tool: Tool,
    /// For new robots and swarms.
    pub brain: Named,
    pub shows_panels: bool,
    /// The name of the side panel's tab.
    pub tab: &'static str,
    pub shows_hint: bool,
    /// While a person drives, they see only what the robot senses.
    pub hides_room: bool,
}

impl Controls {
    pub fn new(shows_hint: bool) -> Self {
        Self {
            tool: Tool::default(),
            brain: Named::default(),
            shows_panels: true,
            tab: "Inspect",
            shows_hint,
            hides_room: false,
        }
    }

    /// As a scene that has just been opened wants them.
    pub fn suit(&mut self, model: &Model) {
        (self.tool, self.brain) = (Tool::default(), Named::default());
        self.tab = if !model.scene().learners.is_empty() {
            "Learner"
        } else if model.registry().named_files(model.scene()).next().is_some() {
            "Code"
        } else {
            "Inspect"
        };
    }

    pub fn shows_tab(&self, name: &str) -> bool {
        self.shows_panels && self.tab == name
    }

    /// Leaves the inspector for the editor if it has nothing to say about what was selected.
    pub fn show_tab_for(&mut self, selection: &[Thing]) {
        match selection {
            [Thing::Body(Origin::Robot(_) | Origin::Member { .. })] if self.tab == "Plots" => self.tab = "Inspect",
            [] | [Thing::Body(Origin::Robot(_) | Origin::Member { .. })] => {}
            _ => self.tab = "Edit",
        }
    }
}
