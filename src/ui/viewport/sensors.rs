//! The selected robot's sensors: what each takes in, and the knobs that aim and move them.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Pos2, Shape, Stroke};
use photovore_sim::{
    RobotRef, Sensed,
    scene::{Item, ItemKind, SensorPlace},
    sensors::Outlook,
};

use super::{Screen, pen::Pen};
use crate::{
    model::{EditCommand, Model, Thing},
    ui::theme,
    view::look,
};

/// In points. A light sensor has no reach, so its fan is only a sign.
const FAN_RADIUS: f32 = 40.0;
/// From a sensor to the knob that aims it, in points. Further than the robot's own knob.
const AIM_DISTANCE: f32 = 46.0;
/// On a robot with a smaller radius than this, in points, knobs would leave nowhere to take hold of it.
const MOVABLE_FROM: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knob {
    Aim,
    Place,
}

/// The selected robot, or the first member of the selected swarm.
pub(super) fn shown_robot(model: &Model) -> Option<RobotRef<'_>> {
    match model.selection()[..] {
        [Thing::Entry(slot)] if slot.kind == ItemKind::Swarm => {
            model.simulation().robots().find(|robot| robot.origin().slot() == slot)
        }
        _ => model.selected_robot(),
    }
}

pub(super) fn draw(pen: &Pen, robot: RobotRef) {
    let (centre, radius_m) = (robot.pose().at, robot.build().design.hardware.radius_m());
    let m_per_point = 1.0 / pen.screen.points_per_m(centre.extend(0.0));
    let on_screen = |points: Vec<Vec2>| -> Vec<Pos2> {
        points.into_iter().filter_map(|point| pen.screen.project(point.extend(0.0))).collect()
    };
    for Sensed { mount, at, facing, reading, hit } in robot.sensed() {
        let arc = |centre: Vec2, radius_m: f32, width_deg: f32| {
            let turn = move |step: u8| Vec2::from_angle(width_deg.to_radians() * (f32::from(step) / 24.0 - 0.5));
            (0..=24).map(move |step| centre + facing.rotate(turn(step)) * radius_m)
        };
        match mount.outlook() {
            Outlook::Inward => {}
            Outlook::Ray { reach_m } => {
                // In pieces, since its far end may be behind the camera.
                let way = facing * hit.map_or(reach_m, |hit| hit.distance_m);
                let line = on_screen((0..=32_u8).map(|step| at + way * f32::from(step) / 32.0).collect());
                let colour = theme::colour(look::RAY);
                if let Some(&end) = line.last().filter(|_| hit.is_some()) {
                    pen.painter.circle(end, 3.5, colour, Stroke::new(1.0, theme::WELL));
                }
                pen.painter.add(Shape::line(line, Stroke::new(1.5, colour)));
            }
            Outlook::Field { width_deg } => {
                let fan = on_screen([at].into_iter().chain(arc(at, FAN_RADIUS * m_per_point, width_deg)).collect());
                pen.painter.add(Shape::convex_polygon(fan.clone(), Color32::from_white_alpha(40), Stroke::NONE));
                pen.painter.add(Shape::closed_line(fan, Stroke::new(1.0, Color32::from_black_alpha(110))));
            }
            Outlook::Arc { width_deg } if reading.0 > 0 => {
                let line = on_screen(arc(centre, radius_m + 8.0 * m_per_point, width_deg).collect());
                pen.painter.add(Shape::line(line, Stroke::new(4.0, theme::colour(look::RAY))));
            }
            Outlook::Arc { .. } => {}
        }
    }
}

/// Only sensors that the scene lists have them. Each is given with its place in that list.
pub(super) fn knobs(screen: &Screen, model: &Model) -> Vec<(usize, Knob, Vec2)> {
    let Some(robot) = shown_robot(model).filter(|robot| !robot.build().design.sensors.is_empty()) else {
        return Vec::new();
    };
    let (pose, hardware) = (robot.pose(), &robot.build().design.hardware);
    let points_per_m = screen.points_per_m(pose.at.extend(0.0));
    let mut knobs: Vec<(usize, Knob, Vec2)> = Vec::new();
    for (index, mount) in robot.build().sensors.iter().enumerate().filter(|(_, it)| it.outlook() != Outlook::Inward) {
        let (place, way) = (pose.at + pose.facing.rotate(mount.place_m(hardware)), pose.facing.rotate(mount.facing));
        let is_arc = matches!(mount.outlook(), Outlook::Arc { .. });
        let root = if is_arc { pose.at + way * hardware.radius_m() } else { place };
        // Sensors that look the same way get their knobs one behind another.
        let mut spots = (0..=u8::MAX).map(|rank| root + way * (AIM_DISTANCE + 16.0 * f32::from(rank)) / points_per_m);
        let is_free = |spot: &Vec2| knobs.iter().all(|(.., other)| other.distance(*spot) * points_per_m > 14.0);
        let spot = spots.find(is_free).unwrap_or(root);
        knobs.push((index, Knob::Aim, spot));
        if !is_arc && hardware.radius_m() * points_per_m >= MOVABLE_FROM {
            knobs.push((index, Knob::Place, place));
        }
    }
    knobs
}

pub(super) fn drag_knob(index: usize, knob: Knob, to: Vec2, model: &mut Model) {
    let Some(robot) = shown_robot(model) else { return };
    let Some(mount) = robot.build().sensors.get(index) else { return };
    let (pose, mut items) = (robot.pose(), model.selection().items(model.simulation()));
    let offset = to - pose.at;
    let on_robot_m = Vec2::new(pose.facing.dot(offset), pose.facing.perp_dot(offset));
    let entry = match items.first_mut() {
        Some(Item::Robot(robot)) => robot.sensors.get_mut(index),
        Some(Item::Swarm(swarm)) => swarm.sensors.get_mut(index),
        _ => None,
    };
    let Some(entry) = entry else { return };
    match knob {
        Knob::Aim => {
            let is_arc = matches!(mount.outlook(), Outlook::Arc { .. });
            let pivot_m = if is_arc { Vec2::ZERO } else { mount.place_m(&robot.build().design.hardware) };
            entry.heading_deg = (on_robot_m - pivot_m).to_angle().to_degrees().round();
        }
        Knob::Place => {
            let at = ((on_robot_m * 1000.0).round() / 1000.0).clamp(Vec2::NEG_ONE, Vec2::ONE);
            entry.place = Some(SensorPlace { ahead: at.x, left: at.y });
        }
    }
    model.send(EditCommand::Change(items));
}
