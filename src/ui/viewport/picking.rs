//! What is under the pointer, in 2D and 3D alike.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Pos2, Rect};
use photovore_sim::scene::{Item, ItemKind, Origin, Point, WallBox, Zone};

use super::{
    Screen,
    sensors::{self, Knob},
};
use crate::{
    model::{Model, Thing, points},
    ui::controls::Controls,
};

/// How near, in points, counts as on a thing that is drawn smaller than this.
const REACH: f32 = 12.0;
const BODY_HEIGHT_M: f32 = 0.015;

/// A round thing as it stands now.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub thing: Thing,
    pub at: Vec3,
    pub radius_m: f32,
}

/// The lamps first, as they are on top.
pub(super) fn markers(model: &Model) -> impl Iterator<Item = Marker> {
    let (simulation, scene) = (model.simulation(), model.simulation().scene_now());
    let lamps = (0..scene.lamps.len()).map(|index| Marker {
        thing: Thing::Entry(ItemKind::Lamp.at(index)),
        at: simulation.lighting().lamp(index, simulation.tick()).at,
        radius_m: 0.035,
    });
    let robots = simulation.robots().map(|robot| (robot.origin(), robot.pose()));
    let bodies = robots.chain(simulation.pucks().map(|(index, pose)| (Origin::Puck(index), pose)));
    lamps
        .chain(bodies.map(|(origin, pose)| Marker {
            thing: Thing::Body(origin),
            at: pose.at.extend(BODY_HEIGHT_M),
            radius_m: scene.radius_m(origin),
        }))
        .filter(|marker| marker.thing.is_in(simulation))
}

/// With the height at which it was hit.
pub(super) fn thing_at(pointer: Pos2, screen: &Screen, model: &Model) -> Option<(Thing, f32)> {
    let hits = markers(model).filter(|marker| screen.lens.inside.map(Thing::Body) != Some(marker.thing)).filter_map(
        |marker| {
            let distance = screen.project(marker.at)?.distance(pointer);
            let is_body = matches!(marker.thing, Thing::Body(_));
            (distance <= (marker.radius_m * screen.points_per_m(marker.at)).max(REACH))
                .then_some((is_body, distance, marker))
        },
    );
    if let Some((.., marker)) = hits.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))) {
        return Some((marker.thing, marker.at.z));
    }

    let ground = screen.on_plane(pointer, 0.0)?;
    let slack_m = REACH / 2.0 / screen.points_per_m(ground.extend(0.0));
    let scene = model.simulation().scene_now();
    let wall = scene.walls.iter().enumerate().find_map(|(index, wall)| {
        let wall = WallBox::from(wall);
        let wall = WallBox { half_m: wall.half_m + slack_m, ..wall };
        let top = screen.on_plane(pointer, wall.height_m).unwrap_or(ground);
        let entry = wall.entry(top.extend(wall.height_m), ground.extend(0.0))?;
        Some((Thing::Entry(ItemKind::Wall.at(index)), wall.height_m * (1.0 - entry)))
    });
    // By its edge alone, so that a click inside is still one on the floor.
    let is_on_edge =
        |zone: &Zone| zone.rect().inflate(slack_m).contains(ground) && !zone.rect().inflate(-slack_m).contains(ground);
    let zone = || scene.zones.iter().position(is_on_edge).map(|index| (Thing::Entry(ItemKind::Zone.at(index)), 0.0));
    wall.or_else(zone).filter(|(thing, _)| thing.is_in(model.simulation()))
}

pub(super) fn things_in(area: Rect, screen: &Screen, model: &Model) -> Vec<Thing> {
    let is_inside = |at: Vec3| screen.project(at).is_some_and(|at| area.contains(at));
    let walls = model.simulation().scene_now().walls.iter().enumerate();
    let walls = walls.filter(|(_, wall)| [wall.from, wall.to].iter().all(|end| is_inside(end.vec().extend(0.0))));
    let round = markers(model).filter(|marker| is_inside(marker.at)).map(|marker| marker.thing);
    round.chain(walls.map(|(index, _)| Thing::Entry(ItemKind::Wall.at(index)))).collect()
}

/// A knob on the one selected thing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handle {
    Heading,
    /// One of [`points`]: a wall's end, a region's corner or a stop on a lamp's path.
    Point(usize),
    Sensor(usize, Knob),
}

pub(super) fn handles(screen: &Screen, model: &Model, controls: &Controls) -> Vec<(Handle, Vec2)> {
    let Some(mut item) =
        (model.selection().len() == 1).then(|| model.selection().items_now(model.simulation()).pop()).flatten()
    else {
        return Vec::new();
    };
    let heading = |at: Point, heading_deg: f32, radius_m: f32| {
        let reach_m = radius_m + 22.0 / screen.points_per_m(at.vec().extend(0.0));
        (Handle::Heading, at.vec() + Vec2::from_angle(heading_deg.to_radians()) * reach_m)
    };
    let (knob, skipped) = match &item {
        Item::Robot(robot) => (Some(heading(robot.at, robot.heading_deg, robot.hardware.radius_m())), 1),
        Item::Lamp(lamp) => (lamp.spot.as_ref().map(|spot| heading(lamp.at, spot.heading_deg, 0.04)), 1),
        Item::Puck(_) => (None, 1),
        _ => (None, 0),
    };
    let points = points(&mut item).into_iter().enumerate().skip(skipped);
    let on_sensors = if controls.shows_tab("Edit") { sensors::knobs(screen, model) } else { Vec::new() };
    knob.into_iter()
        .chain(on_sensors.into_iter().map(|(index, knob, at)| (Handle::Sensor(index, knob), at)))
        .chain(points.map(|(index, point)| (Handle::Point(index), point.vec())))
        .filter(|_| screen.lens.inside.is_none())
        .collect()
}

/// The nearest.
pub(super) fn handle_at(pointer: Pos2, screen: &Screen, model: &Model, controls: &Controls) -> Option<Handle> {
    let with_distance =
        |(handle, at): (Handle, Vec2)| Some((handle, screen.project(at.extend(0.0))?.distance(pointer)));
    let near =
        handles(screen, model, controls).into_iter().filter_map(with_distance).filter(|(_, away)| *away <= REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
}
