//! Clicks, drags, the wheel and pinches.

use bevy::math::Vec2;
use bevy_egui::egui::{Event, Memory, PointerButton, Pos2, Rect, Response, Ui};
use photovore_sim::{
    Input,
    scene::{Item, ItemKind, Origin, Point},
};

use super::{
    Screen, new_item,
    picking::{self, Handle},
    sensors,
};
use crate::{
    model::{EditCommand, Model, Thing, Typing, ViewCommand, grab, points},
    ui::controls::{Controls, Tool},
    view::Mode,
};

const ORBIT_RAD_PER_POINT: f32 = 0.006;

pub(super) enum Drag {
    Camera,
    /// The selection, or else this lamp.
    Things {
        lamp: Option<usize>,
        grabbed: Vec<Item>,
        from: Vec2,
        height_m: f32,
    },
    Handle(Handle),
    Box(Pos2),
    /// With a tool that adds something.
    Stroke(Vec2),
}

pub(super) fn handle(
    ui: &Ui,
    response: &Response,
    screen: &Screen,
    model: &mut Model,
    controls: &mut Controls,
    ongoing: &mut Option<Drag>,
) {
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    hold_torch(pointer.and_then(|pointer| screen.on_plane(pointer, 0.0)), model, controls);
    let Some(pointer) = release(ui).filter(|_| response.drag_stopped() || response.clicked()).or(pointer) else {
        return;
    };
    let (shift, scroll, zoom, pinch) =
        ui.input(|it| (it.modifiers.shift, it.smooth_scroll_delta.y, it.zoom_delta(), it.multi_touch()));

    if response.hovered() && (scroll, zoom) != (0.0, 1.0) {
        model.send(ViewCommand::Zoom { at: screen.pixel(pointer), factor: zoom * (scroll / 400.0).exp() });
    }
    if let Some(pinch) = pinch.filter(|_| response.hovered() || response.dragged()) {
        *ongoing = None;
        return pan(pointer - pinch.translation_delta, pointer, screen, model);
    }

    if response.drag_started() {
        // A drag leaves the keyboard with a field, and what it picks up must have that field's value.
        model.send(Typing::Finish);
        ui.memory_mut(Memory::stop_text_input);
        let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let is_primary = response.dragged_by(PointerButton::Primary);
        *ongoing = if is_primary { start_drag(from, shift, screen, model, controls) } else { Some(Drag::Camera) };
    }
    if let Some(drag) = ongoing.take().filter(|_| response.dragged() || response.drag_stopped()) {
        continue_drag(&drag, pointer, response, screen, model);
        if response.drag_stopped() {
            finish_drag(&drag, pointer, screen, model, controls);
        } else {
            *ongoing = Some(drag);
        }
    } else if response.clicked() && model.scene().pong.is_none() {
        click(pointer, shift, response.double_clicked(), screen, model, controls);
    }
}

/// Where a button was let go in this frame. In a slow frame, the pointer may have moved on since.
fn release(ui: &Ui) -> Option<Pos2> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::PointerButton { pos, pressed: false, .. } => Some(pos),
            _ => None,
        })
    })
}

fn pan(from: Pos2, to: Pos2, screen: &Screen, model: &mut Model) {
    model.send(ViewCommand::Pan { from: screen.pixel(from), to: screen.pixel(to) });
}

fn hold_torch(at: Option<Vec2>, model: &mut Model, controls: &Controls) {
    // While the past plays back, a torch that merely hovers must not wipe out what follows.
    let is_live = model.is_live();
    let at = at
        .map(Point::rounded)
        .filter(|at| controls.tool == Tool::Torch && model.simulation().scene_now().floor().contains(at.vec()));
    let held = model.simulation().lighting().torch().map(|torch| Point(torch.at.x, torch.at.y));
    if at != held && is_live {
        model.send(Input::Torch(at));
    }
}

fn start_drag(from: Pos2, shift: bool, screen: &Screen, model: &mut Model, controls: &mut Controls) -> Option<Drag> {
    if let Some(game) = model.simulation().pong() {
        return (!game.has_person()).then_some(Drag::Camera);
    }
    match controls.tool {
        Tool::Move | Tool::Select => {}
        Tool::Torch => return None,
        _ => return screen.on_plane(from, 0.0).map(Drag::Stroke),
    }
    if let Some(handle) = picking::handle_at(from, screen, model, controls) {
        return Some(Drag::Handle(handle));
    }
    let Some((thing, height_m)) = picking::thing_at(from, screen, model).filter(|_| !shift) else {
        return Some(if shift || controls.tool == Tool::Select { Drag::Box(from) } else { Drag::Camera });
    };
    controls.shows_hint = false;
    let was_selected = model.selection().contains(&thing) || model.selection().contains(&Thing::Entry(thing.slot()));
    let before = model.selection().to_vec();
    if !was_selected {
        model.send(ViewCommand::Select(vec![thing]));
    }
    // A camera that followed what is dragged would run away with it.
    if model.viewpoint().followed.is_some_and(|robot| model.selection().contains(&Thing::Body(robot))) {
        pan(from, from, screen, model);
    }
    let grabbed = grab(model.selection(), model.simulation());
    // Dragging a lamp leaves the selection alone, so that one can watch a robot's inspector meanwhile.
    let lamp = (!was_selected && thing.slot().kind == ItemKind::Lamp).then(|| {
        model.send(ViewCommand::Select(before));
        thing.slot().index
    });
    Some(Drag::Things { lamp, grabbed, from: screen.on_plane(from, height_m)?, height_m })
}

fn continue_drag(drag: &Drag, pointer: Pos2, response: &Response, screen: &Screen, model: &mut Model) {
    match drag {
        Drag::Camera if model.viewpoint().mode == Mode::Orbit && response.dragged_by(PointerButton::Primary) => {
            let turn_rad = Vec2::new(response.drag_delta().x, response.drag_delta().y) * ORBIT_RAD_PER_POINT;
            model.send(ViewCommand::Orbit(turn_rad));
        }
        Drag::Camera => pan(pointer - response.drag_delta(), pointer, screen, model),
        Drag::Things { lamp, grabbed, from, height_m } => {
            let Some(to) = screen.on_plane(pointer, *height_m) else { return };
            let (grabbed, offset) = (grabbed.clone(), to - *from);
            model.send(match *lamp {
                Some(index) => EditCommand::MoveLamp { index, grabbed, offset },
                None => EditCommand::Move { grabbed, offset },
            });
        }
        Drag::Handle(handle) => {
            screen.on_plane(pointer, 0.0).into_iter().for_each(|to| drag_handle(*handle, to, model))
        }
        Drag::Box(_) | Drag::Stroke(_) => {}
    }
}

fn drag_handle(handle: Handle, to: Vec2, model: &mut Model) {
    if let Handle::Sensor(index, knob) = handle {
        return sensors::drag_knob(index, knob, to, model);
    }
    let (mut items, floor) = (model.selection().items_now(model.simulation()), model.scene().floor());
    let toward = |at: Point| (to - at.vec()).to_angle().to_degrees().round();
    match (handle, items.first_mut()) {
        (Handle::Heading, Some(Item::Robot(robot))) => robot.heading_deg = toward(robot.at),
        (Handle::Heading, Some(Item::Lamp(lamp))) => {
            lamp.spot.iter_mut().for_each(|spot| spot.heading_deg = toward(lamp.at))
        }
        (Handle::Point(index), Some(item)) => {
            points(item)
                .into_iter()
                .nth(index)
                .into_iter()
                .for_each(|point| *point = Point::rounded(to.clamp(floor.min, floor.max)));
        }
        _ => {}
    }
    model.send(EditCommand::Change(items));
}

fn finish_drag(drag: &Drag, pointer: Pos2, screen: &Screen, model: &mut Model, controls: &mut Controls) {
    match *drag {
        Drag::Box(from) => {
            model.send(ViewCommand::Select(picking::things_in(Rect::from_two_pos(from, pointer), screen, model)));
            controls.show_tab_for(model.selection());
        }
        Drag::Stroke(from) => screen.on_plane(pointer, 0.0).into_iter().for_each(|to| add(from, to, model, controls)),
        _ => {}
    }
}

fn add(from: Vec2, to: Vec2, model: &mut Model, controls: &mut Controls) {
    let floor = model.scene().floor();
    if let Some(item) = new_item::of_stroke(controls, from, to, floor, model.registry())
        .filter(|_| floor.contains(from) || floor.contains(to))
    {
        model.send(EditCommand::Add(vec![item]));
        controls.show_tab_for(model.selection());
    }
}

fn click(pointer: Pos2, shift: bool, is_double: bool, screen: &Screen, model: &mut Model, controls: &mut Controls) {
    let ground = screen.on_plane(pointer, 0.0).filter(|at| model.scene().floor().contains(*at));
    if !matches!(controls.tool, Tool::Move | Tool::Select) {
        return ground.into_iter().for_each(|at| add(at, at, model, controls));
    }
    controls.shows_hint = false;
    let is_watching = model.selection().is_empty() || model.selected_robot().is_some();
    let has_lamp = matches!(model.selection()[..], [thing] if thing.slot().kind == ItemKind::Lamp);
    let mut selection = model.selection().to_vec();
    let calls_a_lamp = controls.tool == Tool::Move && (is_watching || has_lamp) && !model.scene().lamps.is_empty();
    match (picking::thing_at(pointer, screen, model).map(|(thing, _)| thing), ground) {
        (Some(thing), _) if shift && selection.contains(&thing) => selection.retain(|own| *own != thing),
        // A member of a selected swarm is selected already, and must not be edited twice.
        (Some(thing), _) if shift && selection.contains(&Thing::Entry(thing.slot())) => {}
        (Some(thing), _) if shift => selection.push(thing),
        (Some(thing @ Thing::Body(Origin::Member { .. })), _) if is_double => {
            selection = vec![Thing::Entry(thing.slot())]
        }
        (Some(thing), _) => selection = vec![thing],
        (None, Some(at)) if calls_a_lamp => {
            model.send(EditCommand::CallLamp(at));
            return;
        }
        (None, _) => selection.clear(),
    }
    controls.show_tab_for(&selection);
    model.send(ViewCommand::Select(selection));
}
