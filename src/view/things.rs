//! Lists the robots, pucks and lamps.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use photovore_sim::{RobotRef, Simulation, body::Pose, light::Glow, scene::Hardware};

use super::{
    Lens,
    look::Look,
    models::{Detail, Model},
    pieces::List,
};

/// A robot smaller than this on screen is drawn as a box.
const DETAILED_FROM_PX: f32 = 16.0;

/// More lamps than this are drawn small, so that they don't hide the floor.
const MANY_LAMPS: usize = 30;

pub(super) fn list(simulation: &Simulation, lens: &Lens, list: &mut List) {
    for robot in simulation.robots() {
        list_robot(robot, lens, list);
    }
    for (index, pose) in simulation.pucks() {
        let radius_m = simulation.scene().pucks[index].radius;
        list.add(
            Model::Puck { is_flat: lens.is_flat() },
            standing(pose).with_scale(Vec3::new(radius_m, radius_m, 0.014)),
        );
    }
    let lighting = simulation.lighting();
    for glow in
        (0..simulation.scene().lamps.len()).map(|index| lighting.lamp(index, simulation.tick())).chain(lighting.torch())
    {
        list_lamp(glow, simulation.scene().lamps.len() > MANY_LAMPS, lens, list);
    }
}

fn standing(Pose { at, facing }: Pose) -> Transform {
    // Half the angle, without trigonometry.
    let half = Vec2::new(1.0 + facing.x, facing.y).normalize_or(Vec2::Y);
    Transform::from_translation(at.extend(0.0)).with_rotation(Quat::from_xyzw(0.0, 0.0, half.y, half.x))
}

fn list_robot(robot: RobotRef, lens: &Lens, list: &mut List) {
    if lens.inside.is_some_and(|inside| inside == robot.origin()) {
        return;
    }
    let (design, place) = (&robot.build().design, standing(robot.pose()));
    let Hardware { round, length, width, wheel_diameter, track, axle_behind, .. } = design.hardware;
    let detail = match lens.is_flat() {
        true => Detail::Icon,
        false if length * lens.pixels_per_m(place.translation) < DETAILED_FROM_PX => Detail::Block,
        false => Detail::Full,
    };
    let size = Vec3::new(length, if round { length } else { width }, length);
    list.add(Model::Robot { look: Look::from(robot.build()), round, detail }, place.with_scale(size));

    if detail == Detail::Full {
        for (side, angle_rad) in [1.0, -1.0].into_iter().zip(robot.wheel_angles_rad()) {
            let hub = Transform::from_xyz(-axle_behind, side * track / 2.0, wheel_diameter / 2.0);
            let spin = Quat::from_rotation_y(angle_rad) * Quat::from_rotation_x(side * FRAC_PI_2);
            list.add(Model::Wheel, place * hub.with_rotation(spin).with_scale(Vec3::splat(wheel_diameter)));
        }
    }
    if let Some(lamp) = &design.lamp {
        let at = if lens.is_flat() {
            place.transform_point(Vec3::new(-0.3 * length, 0.0, 1.0))
        } else {
            place.translation.with_z(lamp.height)
        };
        list.add(
            Model::Bulb { is_on: robot.lamp().is_some_and(|glow| glow.candela > 0.0) },
            Transform::from_translation(at).with_scale(Vec3::splat(0.14 * length)),
        );
        list.add(Model::Cord, place.with_scale(Vec3::new(0.001, 0.001, lamp.height.min(1.0))));
    }
}

fn list_lamp(glow: Glow, is_one_of_many: bool, lens: &Lens, list: &mut List) {
    let is_on = glow.candela > 0.0;
    let facing = glow.beam.and_then(|beam| beam.axis.xy().try_normalize().filter(|_| beam.axis.z > -0.95));
    // Never too small to grab.
    let radius_m = (lens.span_m / if is_one_of_many { 200.0 } else { 70.0 }).max(0.022);
    if lens.is_flat() {
        let place = standing(Pose { at: glow.at.xy(), facing: facing.unwrap_or(Vec2::X) });
        let place = place.with_translation(glow.at.with_z(1.5)).with_scale(Vec3::new(radius_m, radius_m, 0.1));
        return list.add(Model::LampIcon { is_on, is_aimed: facing.is_some() }, place);
    }
    let place = Transform::from_translation(glow.at).with_scale(Vec3::splat(radius_m * 0.8));
    list.add(Model::Bulb { is_on }, place);
    list.add(
        Model::Shade,
        place.with_rotation(Quat::from_rotation_arc(Vec3::NEG_Z, glow.beam.map_or(Vec3::NEG_Z, |beam| beam.axis))),
    );
    list.add(Model::Cord, place.with_scale(Vec3::new(radius_m / 16.0, radius_m / 16.0, 8.0 * radius_m)));
    list.add(Model::Footprint, Transform::from_translation(glow.at.with_z(0.001)).with_scale(Vec3::splat(radius_m)));
}
