//! Clicks, drags, the wheel and pinches.

use bevy::math::Vec2;
use bevy_egui::egui::{Event, PointerButton, Pos2, Rect, Response, Ui};
use photovore_sim::{
    Input,
    scene::{Item, ItemKind, Origin, Point},
};

use super::{
    Screen, Tool,
    picking::{self, Handle},
};
use crate::{
    ui::{Playground, Thing, state::points},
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

pub(super) fn handle(ui: &Ui, response: &Response, screen: &Screen, playground: &mut Playground) {
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    hold_torch(pointer.and_then(|pointer| screen.on_plane(pointer, 0.0)), playground);
    let Some(pointer) = release(ui).filter(|_| response.drag_stopped() || response.clicked()).or(pointer) else {
        return;
    };
    let (shift, scroll, zoom, pinch) =
        ui.input(|it| (it.modifiers.shift, it.smooth_scroll_delta.y, it.zoom_delta(), it.multi_touch()));

    if response.hovered() && (scroll, zoom) != (0.0, 1.0) {
        playground.viewpoint.zoom(&screen.lens, screen.pixel(pointer), zoom * (scroll / 400.0).exp());
    }
    if let Some(pinch) = pinch.filter(|_| response.hovered() || response.dragged()) {
        playground.tools.drag = None;
        let lens = playground.viewpoint.lens(playground.simulation());
        return playground.viewpoint.pan(&lens, screen.pixel(pointer - pinch.translation_delta), screen.pixel(pointer));
    }

    if response.drag_started() {
        let from = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let is_primary = response.dragged_by(PointerButton::Primary);
        playground.tools.drag =
            if is_primary { start_drag(from, shift, screen, playground) } else { Some(Drag::Camera) };
    }
    if let Some(drag) = playground.tools.drag.take().filter(|_| response.dragged() || response.drag_stopped()) {
        continue_drag(&drag, pointer, response, screen, playground);
        if response.drag_stopped() {
            finish_drag(&drag, pointer, screen, playground);
        } else {
            playground.tools.drag = Some(drag);
        }
    } else if response.clicked() && playground.scene().pong.is_none() {
        click(pointer, shift, response.double_clicked(), screen, playground);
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

fn hold_torch(at: Option<Vec2>, playground: &mut Playground) {
    // While the past plays back, a torch that merely hovers must not wipe out what follows.
    let is_live = playground.playback.tick() == playground.playback.last_tick();
    let at = at
        .map(Point::rounded)
        .filter(|at| playground.tools.tool == Tool::Torch && playground.scene().floor().contains(at.vec()));
    let held = playground.simulation().lighting().torch().map(|torch| Point(torch.at.x, torch.at.y));
    if at != held && is_live {
        playground.send(Input::Torch(at));
    }
}

fn start_drag(from: Pos2, shift: bool, screen: &Screen, playground: &mut Playground) -> Option<Drag> {
    if let Some(game) = playground.simulation().pong() {
        return (!game.has_person()).then_some(Drag::Camera);
    }
    match playground.tools.tool {
        Tool::Move | Tool::Select => {}
        Tool::Torch => return None,
        _ => return screen.on_plane(from, 0.0).map(Drag::Stroke),
    }
    if let Some(handle) = picking::handle_at(from, screen, playground) {
        return Some(Drag::Handle(handle));
    }
    let Some((thing, height_m)) = picking::thing_at(from, screen, playground).filter(|_| !shift) else {
        return Some(if shift || playground.tools.tool == Tool::Select { Drag::Box(from) } else { Drag::Camera });
    };
    playground.shows_hint = false;
    let was_selected =
        playground.selection.contains(&thing) || playground.selection.contains(&Thing::Entry(thing.slot()));
    let before = playground.selection.clone();
    if !was_selected {
        playground.selection = vec![thing];
    }
    // A camera that followed what is dragged would run away with it.
    if playground.viewpoint.followed.is_some_and(|robot| playground.selection.contains(&Thing::Body(robot))) {
        playground.viewpoint.pan(&screen.lens, screen.pixel(from), screen.pixel(from));
    }
    let grabbed = playground.grab_selection();
    // Dragging a lamp leaves the selection alone, so that one can watch a robot's inspector meanwhile.
    let lamp = (!was_selected && thing.slot().kind == ItemKind::Lamp).then(|| {
        playground.selection = before;
        thing.slot().index
    });
    Some(Drag::Things { lamp, grabbed, from: screen.on_plane(from, height_m)?, height_m })
}

fn continue_drag(drag: &Drag, pointer: Pos2, response: &Response, screen: &Screen, playground: &mut Playground) {
    match drag {
        Drag::Camera if playground.viewpoint.mode == Mode::Orbit && response.dragged_by(PointerButton::Primary) => {
            playground
                .viewpoint
                .orbit(Vec2::new(response.drag_delta().x, response.drag_delta().y) * ORBIT_RAD_PER_POINT);
        }
        Drag::Camera => {
            playground.viewpoint.pan(&screen.lens, screen.pixel(pointer - response.drag_delta()), screen.pixel(pointer))
        }
        Drag::Things { lamp, grabbed, from, height_m } => match (lamp, screen.on_plane(pointer, *height_m)) {
            (Some(lamp), Some(to)) => playground.move_lamp(*lamp, grabbed.clone(), to - *from),
            (None, Some(to)) => playground.move_selection(grabbed, to - *from),
            (_, None) => {}
        },
        Drag::Handle(handle) => {
            screen.on_plane(pointer, 0.0).into_iter().for_each(|to| drag_handle(*handle, to, playground))
        }
        Drag::Box(_) | Drag::Stroke(_) => {}
    }
}

fn drag_handle(handle: Handle, to: Vec2, playground: &mut Playground) {
    let (mut items, floor) = (playground.selected_items_now(), playground.scene().floor());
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
    playground.edit(playground.replacements(items));
}

fn finish_drag(drag: &Drag, pointer: Pos2, screen: &Screen, playground: &mut Playground) {
    match *drag {
        Drag::Box(from) => {
            playground.selection = picking::things_in(Rect::from_two_pos(from, pointer), screen, playground);
            playground.panels.show_for(&playground.selection);
        }
        Drag::Stroke(from) => screen.on_plane(pointer, 0.0).into_iter().for_each(|to| add(from, to, playground)),
        _ => {}
    }
}

fn add(from: Vec2, to: Vec2, playground: &mut Playground) {
    let floor = playground.scene().floor();
    if let Some(item) = playground
        .tools
        .item(from, to, floor, playground.registry())
        .filter(|_| floor.contains(from) || floor.contains(to))
    {
        playground.add(vec![item]);
        playground.panels.show_for(&playground.selection);
    }
}

fn click(pointer: Pos2, shift: bool, is_double: bool, screen: &Screen, playground: &mut Playground) {
    let ground = screen.on_plane(pointer, 0.0).filter(|at| playground.scene().floor().contains(*at));
    if !matches!(playground.tools.tool, Tool::Move | Tool::Select) {
        return ground.into_iter().for_each(|at| add(at, at, playground));
    }
    playground.shows_hint = false;
    let is_watching = playground.selection.is_empty() || playground.selected_robot().is_some();
    let has_lamp = matches!(playground.selection[..], [thing] if thing.slot().kind == ItemKind::Lamp);
    match (picking::thing_at(pointer, screen, playground).map(|(thing, _)| thing), ground) {
        (Some(thing), _) if shift && playground.selection.contains(&thing) => {
            playground.selection.retain(|own| *own != thing)
        }
        // A member of a selected swarm is selected already, and must not be edited twice.
        (Some(thing), _) if shift && playground.selection.contains(&Thing::Entry(thing.slot())) => {}
        (Some(thing), _) if shift => playground.selection.push(thing),
        (Some(thing @ Thing::Body(Origin::Member { .. })), _) if is_double => {
            playground.selection = vec![Thing::Entry(thing.slot())]
        }
        (Some(thing), _) => playground.selection = vec![thing],
        (None, Some(at))
            if playground.tools.tool == Tool::Move
                && (is_watching || has_lamp)
                && !playground.scene().lamps.is_empty() =>
        {
            return playground.call_lamp(at);
        }
        (None, _) => playground.selection.clear(),
    }
    playground.panels.show_for(&playground.selection);
}
