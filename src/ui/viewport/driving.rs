//! A person drives a robot with the arrow keys, or with a stick that appears wherever the pointer is pressed.

use bevy_egui::egui::{
    Align2, Area, Color32, Key, Order, Painter, PointerButton, Pos2, Response, Stroke, Ui, Vec2, vec2,
};
use photovore_sim::RobotRef;

use crate::{
    model::{DriveCommand, Model},
    ui::{readings, theme},
};

/// In points, from rest to full speed.
const STICK_REACH: f32 = 60.0;
/// Each change is an input of the run, so a trembling hand should make few.
const STEP_PERCENT: f32 = 10.0;

/// Where the stick stands, and how far it is pushed: right and up, from -1 to 1.
fn stick(response: &Response) -> Option<(Pos2, Vec2)> {
    let base = response.ctx.input(|input| input.pointer.press_origin());
    let (base, pointer) =
        base.zip(response.interact_pointer_pos()).filter(|_| response.dragged_by(PointerButton::Primary))?;
    let push = (pointer - base) * vec2(1.0, -1.0) / STICK_REACH;
    Some((base, push / push.length().max(1.0)))
}

pub(super) fn handle(ui: &Ui, response: &Response, model: &mut Model) {
    let is_held = |keys: [Key; 2]| {
        let is_down = ui.input(|input| !input.modifiers.command && keys.iter().any(|&key| input.key_down(key)));
        f32::from(u8::from(is_down && !ui.ctx().egui_wants_keyboard_input()))
    };
    let keys = vec2(
        is_held([Key::ArrowRight, Key::D]) - is_held([Key::ArrowLeft, Key::A]),
        is_held([Key::ArrowUp, Key::W]) - is_held([Key::ArrowDown, Key::S]),
    );
    // While the past plays back, it takes a key up or down to step in: the others rewind and pan, as ever.
    if !model.is_live() && keys.y == 0.0 {
        return;
    }
    let push = stick(response).map_or(keys, |(_, push)| push);
    let turn = 0.6 * push.x;
    let percent = |share: f32| ((100.0 * share.clamp(-1.0, 1.0) / STEP_PERCENT).round() * STEP_PERCENT) as i8;
    model.send(DriveCommand::Steer([push.y + turn, push.y - turn].map(percent)));
}

pub(super) fn draw_stick(painter: &Painter, response: &Response) {
    if let Some((base, push)) = stick(response) {
        painter.circle(base, STICK_REACH, Color32::from_black_alpha(90), Stroke::new(1.5, theme::TEXT));
        painter.circle_filled(base + push * vec2(1.0, -1.0) * STICK_REACH, 14.0, theme::ACCENT);
    }
}

/// In place of the room: all that the robot's brain would know.
pub(super) fn draw_senses(painter: &Painter, robot: RobotRef) {
    let rect = painter.clip_rect();
    painter.rect_filled(rect, 0, theme::WELL);
    let area = Area::new("senses".into()).order(Order::Middle).interactable(false).pivot(Align2::CENTER_CENTER);
    area.fade_in(false).fixed_pos(rect.center()).show(painter.ctx(), |ui| {
        ui.set_width((rect.width() - 60.0).clamp(60.0, 420.0));
        theme::card().show(ui, |ui| {
            ui.heading("This is all that it senses");
            readings::show(ui, robot);
        });
    });
}
