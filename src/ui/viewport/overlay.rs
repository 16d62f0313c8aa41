//! Lines and words over the picture: the selection, its knobs, what a drag will do, names and the scales.

use std::cell::LazyCell;

use bevy::{
    math::{Rect as FloorRect, Vec2, Vec3},
    platform::collections::HashSet,
};
use bevy_egui::egui::{
    Align2, Color32, CursorIcon, FontId, Mesh, Painter, Pos2, Rect, Response, Shape, Stroke, StrokeKind, pos2, vec2,
};
use photovore_sim::scene::{Item, Origin, WallBox};

use super::{
    Screen,
    gestures::Drag,
    pen::Pen,
    picking::{self, Handle},
    sensors,
};
use crate::{
    model::{Model, Thing},
    ui::{
        controls::{Controls, Tool},
        theme,
    },
    view::light_map,
};

/// With more named robots than this, their names would hide the floor.
const MOST_NAMES: usize = 8;

pub(super) fn draw(
    painter: &Painter,
    response: &Response,
    screen: &Screen,
    model: &Model,
    controls: &Controls,
    drag: Option<&Drag>,
) {
    if model.simulation().scene_now().pong.is_some() {
        return;
    }
    let pen = Pen { painter, screen };
    let is_pointing = drag.is_none() && matches!(controls.tool, Tool::Move | Tool::Select);
    let hovered =
        response.hover_pos().filter(|_| is_pointing).and_then(|pointer| picking::thing_at(pointer, screen, model));
    if hovered.is_some() {
        painter.ctx().set_cursor_icon(CursorIcon::Grab);
    } else if response.hovered() && !matches!(controls.tool, Tool::Move) {
        painter.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }

    zones(&pen, model);
    if let Some(robot) = sensors::shown_robot(model).filter(|_| screen.lens.inside.is_none()) {
        sensors::draw(&pen, robot);
    }
    selection(&pen, hovered.map(|(thing, _)| thing), model);
    knobs(&pen, model, controls);
    names(&pen, model);
    match (drag, response.interact_pointer_pos()) {
        (Some(Drag::Box(from)), Some(to)) => {
            painter.rect(
                Rect::from_two_pos(*from, to),
                0,
                theme::GOOD.gamma_multiply(0.15),
                Stroke::new(1.0, theme::GOOD),
                StrokeKind::Inside,
            );
        }
        (Some(Drag::Stroke(from)), Some(to)) => match screen.on_plane(to, 0.0) {
            Some(to) if matches!(controls.tool, Tool::Swarm | Tool::Zone) => {
                pen.rectangle(FloorRect::from_corners(*from, to))
            }
            Some(to) => pen.path([*from, to]),
            None => {}
        },
        _ => {}
    }
    if screen.rect.width() > 420.0 && screen.lens.inside.is_none() {
        let lux = response
            .hover_pos()
            .and_then(|pointer| screen.on_plane(pointer, 0.0))
            .filter(|at| model.simulation().scene_now().floor().contains(*at));
        scales(painter, screen, lux.map(|at| light_map::lux_at(&model.simulation().light(), at)));
    }
}

fn selection(pen: &Pen, hovered: Option<Thing>, model: &Model) {
    let selected: HashSet<Thing> = model.selection().iter().copied().chain(hovered).collect();
    if selected.is_empty() {
        return;
    }
    let is_selected = |thing: Thing| selected.contains(&thing) || selected.contains(&Thing::Entry(thing.slot()));
    for marker in picking::markers(model).filter(|marker| is_selected(marker.thing)).take(3000) {
        if let Some(at) =
            pen.screen.project(marker.at).filter(|_| pen.screen.lens.inside.map(Thing::Body) != Some(marker.thing))
        {
            let radius = (marker.radius_m * pen.screen.points_per_m(marker.at)).max(5.0) + 4.0;
            pen.painter.extend(Pen::STROKES.map(|stroke| Shape::circle_stroke(at, radius, stroke)));
        }
    }
    for thing in selected.iter().filter(|thing| matches!(thing, Thing::Entry(_))) {
        match model.simulation().scene_now().item(thing.slot()) {
            Some(Item::Wall(wall)) => {
                let WallBox { centre, along, half_m, .. } = WallBox::from(&*wall);
                let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [1.0, 1.0]].map(Vec2::from);
                pen.path(corners.map(|corner| centre + along.rotate(corner * (half_m + 0.008))));
            }
            Some(Item::Swarm(swarm)) => {
                swarm.region.iter().for_each(|it| pen.rectangle(FloorRect::from_corners(it.from.vec(), it.to.vec())))
            }
            Some(Item::Zone(zone)) => pen.rectangle(zone.rect()),
            Some(Item::Lamp(lamp)) => {
                lamp.path.iter().for_each(|path| {
                    pen.path([&lamp.at].into_iter().chain(&path.through).chain([&lamp.at]).map(|stop| stop.vec()))
                });
            }
            _ => {}
        }
    }
}

fn knobs(pen: &Pen, model: &Model, controls: &Controls) {
    for (handle, at) in picking::handles(pen.screen, model, controls) {
        let colour = if matches!(handle, Handle::Sensor(..)) { theme::ACCENT } else { Color32::WHITE };
        if let Some(at) = pen.screen.project(at.extend(0.0)) {
            pen.painter.circle(at, 5.0, colour, Stroke::new(1.5, theme::WELL));
        }
    }
}

fn zones(pen: &Pen, model: &Model) {
    let world = model.simulation();
    let places = LazyCell::new(|| Vec::from_iter(world.robots().map(|robot| robot.pose().at)));
    for zone in &world.scene_now().zones {
        let rect = zone.rect();
        let heads = places.iter().filter(|&&at| rect.contains(at)).count();
        if let Some(at) = pen.screen.project(Vec3::new(rect.center().x, rect.max.y, 0.0)) {
            pen.label(at + vec2(0.0, 22.0), &format!("{:.16}: {heads}", zone.name));
        }
    }
}

fn names(pen: &Pen, model: &Model) {
    let scene = model.simulation().scene_now();
    let named: Vec<usize> =
        (0..scene.robots.len()).filter(|&index| !scene.robots[index].name.is_empty()).take(MOST_NAMES + 1).collect();
    if named.is_empty() || named.len() > MOST_NAMES || pen.screen.lens.inside.is_some() {
        return;
    }
    let mut taken: Vec<Pos2> = Vec::new();
    for robot in model
        .simulation()
        .robots()
        .filter(|robot| matches!(robot.origin(), Origin::Robot(index) if named.contains(&index)))
    {
        let at = robot.pose().at.extend(0.0);
        let clear = robot.build().design.hardware.radius_m() * pen.screen.points_per_m(at) + 7.0;
        // A selected robot's knob is in front of it, so its name goes behind.
        let is_below = model.selection()[..] == [Thing::Body(robot.origin())] && robot.pose().facing.y > 0.6;
        let above = vec2(0.0, if is_below { -clear - 16.0 } else { clear });
        let is_free =
            |at: &Pos2| taken.iter().all(|other| (other.x - at.x).abs() > 64.0 || (other.y - at.y).abs() > 17.0);
        if let Some(at) = pen.screen.project(at).map(|at| at - above).filter(is_free) {
            pen.label(at, &robot.name());
            taken.push(at);
        }
    }
}

/// What the floor's colours mean, with the light under the pointer, and in 2D how long things are.
fn scales(painter: &Painter, screen: &Screen, lux: Option<f32>) {
    let text =
        |at: Pos2, align: Align2, text: String| painter.text(at, align, text, FontId::proportional(11.5), theme::FAINT);
    let bar = Rect::from_min_size(screen.rect.left_bottom() + vec2(16.0, -27.0), vec2(170.0, 7.0));
    let plate = Rect::from_min_max(bar.min - vec2(8.0, 7.0), bar.max + vec2(84.0, 17.0));
    painter.rect_filled(plate, 5, theme::WELL);
    let mut ramp = Mesh::default();
    for (stop, colour) in (0..).zip(light_map::RAMP) {
        let x = bar.left() + bar.width() * stop as f32 / (light_map::RAMP.len() - 1) as f32;
        [bar.top(), bar.bottom()].into_iter().for_each(|y| ramp.colored_vertex(pos2(x, y), theme::colour(colour)));
        if stop > 0 {
            ramp.add_triangle(2 * stop - 2, 2 * stop - 1, 2 * stop);
            ramp.add_triangle(2 * stop - 1, 2 * stop, 2 * stop + 1);
        }
    }
    painter.add(ramp);
    let x_of = |lux: f32| bar.left() + bar.width() * light_map::level(lux) / 255.0;
    for mark in light_map::KEY_LUX {
        text(pos2(x_of(mark), bar.bottom() + 1.0), Align2::CENTER_TOP, mark.to_string());
    }
    if let Some(lux) = lux {
        painter.vline(x_of(lux), bar.y_range().expand(2.0), Stroke::new(2.0, theme::GOOD));
    }
    text(
        bar.right_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        lux.map_or("lux".into(), |lux| format!("{lux:.0} lux")),
    );

    if let Some((length_m, length_px)) = screen.lens.scale_bar(50.0 * screen.pixels_per_point) {
        let end = screen.rect.right_bottom() - vec2(16.0, 10.0);
        let start = end - vec2(length_px / screen.pixels_per_point, 0.0);
        painter.rect_filled(
            Rect::from_two_pos(start - vec2(8.0, 18.0), end + vec2(8.0, 6.0)),
            5,
            theme::WELL.gamma_multiply(0.85),
        );
        painter.line_segment([start, end], Stroke::new(2.0, theme::FAINT));
        text(start.lerp(end, 0.5) - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, format!("{length_m} m"));
    }
}
