//! Lists the robots, pucks and lamps.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use photovore_sim::{
    RobotRef, Simulation,
    body::Pose,
    light::Glow,
    scene::Hardware,
    sensors::{Mount, Outlook},
};

use super::{
    Lens,
    look::{Front, Look},
    models::{Detail, Model, Tint},
    pieces::List,
};

/// A robot smaller than this on screen is drawn as a box.
const DETAILED_FROM_PX: f32 = 16.0;

/// On a robot smaller than this, sensors and a gauge would be specks.
const FITTINGS_FROM_PX: f32 = 8.0;
const LOW_CHARGE_PERCENT: f32 = 25.0;

/// More lamps than this are drawn small, so that they don't hide the floor.
const MANY_LAMPS: usize = 30;

pub(super) fn list(simulation: &Simulation, lens: &Lens, list: &mut List) {
    for robot in simulation.robots() {
        list_robot(robot, lens, list);
    }
    for (index, pose) in simulation.pucks() {
        let radius_m = simulation.scene_now().pucks[index].radius;
        list.add(
            Model::Puck { is_flat: lens.is_flat() },
            standing(pose).with_scale(Vec3::new(radius_m, radius_m, 0.014)),
        );
    }
    let lighting = simulation.lighting();
    for (index, lamp) in simulation.scene_now().lamps.iter().enumerate() {
        if let Some(hearth) = &lamp.hearth {
            let at = lighting.lamp(index, simulation.tick()).at.with_z(0.0006);
            list.add(Model::Hearth, Transform::from_translation(at).with_scale(Vec3::splat(hearth.radius)));
        }
    }
    for glow in (0..simulation.scene_now().lamps.len())
        .map(|index| lighting.lamp(index, simulation.tick()))
        .chain(lighting.torch())
    {
        list_lamp(glow, simulation.scene_now().lamps.len() > MANY_LAMPS, lens, list);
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
    let look = Look::from(robot.build());
    list.add(Model::Robot { look, round, detail }, place.with_scale(size));

    // A robot's own model has the sensors that its brain comes with, except for most eyes in 3D.
    let lacks_eyes = detail == Detail::Full && look.front != Front::Bumpers && (round || look.front != Front::OneEye);
    let is_fitted = look.front == Front::Bare || lacks_eyes;
    if (is_fitted || design.battery.is_some()) && length * lens.pixels_per_m(place.translation) >= FITTINGS_FROM_PX {
        let sensors = robot.build().sensors.iter().filter(|_| is_fitted);
        sensors.for_each(|mount| list_sensor(mount, &design.hardware, place, size, list));
        robot.charge_percent().into_iter().for_each(|percent| list_gauge(percent, place.with_scale(size), list));
    }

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
        // A dimmed lamp is drawn smaller.
        let candela = robot.lamp().map_or(0.0, |glow| glow.candela);
        let radius_m = 0.14 * length * if candela > 0.0 { 0.5 + 0.5 * candela / lamp.candela } else { 1.0 };
        list.add(
            Model::Bulb { is_on: candela > 0.0 },
            Transform::from_translation(at).with_scale(Vec3::splat(radius_m)),
        );
        list.add(Model::Cord, place.with_scale(Vec3::new(0.001, 0.001, lamp.height.min(1.0))));
    }
}

fn list_sensor(mount: &Mount, hardware: &Hardware, robot: Transform, size: Vec3, list: &mut List) {
    let own_place = robot * standing(Pose { at: mount.place_m(hardware), facing: mount.facing });
    let own_place = own_place.with_scale(Vec3::splat(hardware.length));
    match mount.outlook() {
        Outlook::Inward => {}
        Outlook::Field { .. } => list.add(Model::Eye, own_place),
        Outlook::Ray { .. } => list.add(Model::Pointer, own_place),
        Outlook::Arc { width_deg } => {
            let heading_deg = mount.facing.to_angle().to_degrees().round() as i16;
            let bumper = Model::Bumper { round: hardware.round, heading_deg, arc_deg: width_deg.ceil() as u16 };
            list.add(bumper, robot.with_scale(size));
        }
    }
}

/// A bar across the robot's top. `robot` has its size too.
fn list_gauge(percent: f32, robot: Transform, list: &mut List) {
    let tint = if percent < LOW_CHARGE_PERCENT { Tint::LowCharge } else { Tint::Charge };
    let filled = 0.44 * percent / 100.0;
    for (tint, left, size) in [(Tint::Gauge, 0.0, [0.15, 0.5, 0.08]), (tint, 0.22 - filled / 2.0, [0.09, filled, 0.09])]
    {
        list.add(Model::Block(tint), robot * Transform::from_xyz(0.27, left, 0.34).with_scale(size.into()));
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
