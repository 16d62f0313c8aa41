//! The tools, and what each adds to the scene.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::Key;
use photovore_sim::{
    Registry,
    scene::{Item, Lamp, Named, Point, Puck, Region, Robot, Swarm, Wall},
};

use super::gestures::Drag;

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
    Torch,
}

impl Tool {
    /// Each tool's key, name and help.
    pub const TABLE: [(Self, Key, &str, &str); 8] = [
        (Self::Move, Key::Num1, "Move", "Drag things, or click the floor to move a lamp there"),
        (Self::Select, Key::Num2, "Select", "Drag a box around things"),
        (Self::Robot, Key::Num3, "Robot", "Click to add a robot, or drag to aim it too"),
        (Self::Swarm, Key::Num4, "Swarm", "Drag a box to fill it with robots"),
        (Self::Lamp, Key::Num5, "Lamp", "Click to add a lamp"),
        (Self::Wall, Key::Num6, "Wall", "Drag to draw a wall"),
        (Self::Puck, Key::Num7, "Puck", "Click to add a puck"),
        (Self::Torch, Key::Num8, "Torch", "Move the pointer over the floor to hold a torch there"),
    ];
}

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    /// For new robots and swarms.
    pub brain: Named,
    pub(super) drag: Option<Drag>,
    /// The arrow key that is held in Pong: 1 for up, -1 for down.
    pub(super) paddle_key: i8,
}

impl Tools {
    /// What a stroke from one point to another adds. In a click, the two are the same.
    pub(super) fn item(&self, from: Vec2, to: Vec2, floor: Rect, registry: &Registry) -> Option<Item> {
        let point = |at: Vec2| Point::rounded(((at * 1000.0).round() / 1000.0).clamp(floor.min, floor.max));
        let (brain, is_click) = (self.brain.clone(), from.distance(to) < 0.03);
        let hardware = (registry.brain(brain.name()).ok()?.usual_hardware)();
        Some(match self.tool {
            Tool::Robot => {
                let heading_deg = if is_click { 90.0 } else { (to - from).to_angle().to_degrees().round() };
                Robot { brain, at: point(from), heading_deg, hardware, ..Robot::default() }.into()
            }
            Tool::Swarm => {
                let room_m = 3.6 * hardware.radius_m();
                let region = if is_click {
                    Rect::from_center_size(from, Vec2::splat(3.0 * room_m))
                } else {
                    Rect::from_corners(from, to)
                };
                let region = region.intersect(floor);
                let count = (region.size().max(Vec2::splat(room_m)).element_product() / (room_m * room_m))
                    .round()
                    .min(5000.0) as u32;
                Swarm {
                    brain,
                    count,
                    region: Some(Region { from: point(region.min), to: point(region.max) }),
                    hardware,
                    ..Swarm::default()
                }
                .into()
            }
            Tool::Wall if is_click => {
                Wall { from: point(from - 0.2 * Vec2::Y), to: point(from + 0.2 * Vec2::Y), ..Wall::default() }.into()
            }
            Tool::Wall => Wall { from: point(from), to: point(to), ..Wall::default() }.into(),
            Tool::Lamp => Lamp { at: point(to), ..Lamp::default() }.into(),
            Tool::Puck => Puck { at: point(to), ..Puck::default() }.into(),
            Tool::Move | Tool::Select | Tool::Torch => return None,
        })
    }
}
