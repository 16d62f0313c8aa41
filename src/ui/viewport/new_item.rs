//! What each tool adds to the scene.

use bevy::math::{Rect, Vec2};
use photovore_sim::{
    Registry,
    scene::{Item, Lamp, Point, Puck, Region, Robot, Swarm, Wall, Zone},
};

use crate::ui::controls::{Controls, Tool};

/// What a stroke from one point to another adds. In a click, the two are the same.
pub(super) fn of_stroke(controls: &Controls, from: Vec2, to: Vec2, floor: Rect, registry: &Registry) -> Option<Item> {
    let point = |at: Vec2| Point::rounded(((at * 1000.0).round() / 1000.0).clamp(floor.min, floor.max));
    let (brain, is_click) = (controls.brain.clone(), from.distance(to) < 0.03);
    let hardware = (registry.brain(brain.name()).ok()?.usual_hardware)();
    Some(match controls.tool {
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
        Tool::Zone if is_click => Zone { from: point(from - 0.2), to: point(from + 0.2), ..Zone::default() }.into(),
        Tool::Zone => Zone { from: point(from), to: point(to), ..Zone::default() }.into(),
        Tool::Lamp => Lamp { at: point(to), ..Lamp::default() }.into(),
        Tool::Puck => Puck { at: point(to), ..Puck::default() }.into(),
        Tool::Move | Tool::Select | Tool::Torch => return None,
    })
}
