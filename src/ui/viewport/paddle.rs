//! A person's paddle in Pong follows the mouse, a finger, or the arrow keys.

use bevy_egui::egui::{Key, Response, Ui};
use photovore_sim::{
    Input,
    pong::court::{HEIGHT, Side},
};

use super::Screen;
use crate::{model::Model, view::court};

pub(super) fn handle(ui: &Ui, response: &Response, screen: &Screen, model: &mut Model, held_key: &mut i8) {
    let Some(game) = model.simulation().pong().filter(|game| game.has_person() && model.transport().is_playing) else {
        return;
    };
    let is_held = |keys: [Key; 2]| {
        !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| keys.iter().any(|&key| input.key_down(key)))
    };
    let key = i8::from(is_held([Key::ArrowUp, Key::W])) - i8::from(is_held([Key::ArrowDown, Key::S]));
    // While the past plays back, it takes a press to step in: a passing mouse must not wipe out what follows.
    let is_live = model.is_live();
    let is_moving = is_live && ui.input(|input| input.pointer.delta().y != 0.0);
    let pointer = response.interact_pointer_pos().or(response.hover_pos().filter(|_| is_moving));

    let height = match key {
        _ if key == *held_key => {
            pointer.and_then(|pointer| screen.on_plane(pointer, 0.0)).map(|at| at.y / court::scale(model.scene()).y)
        }
        0 => Some(game.paddle(Side::Left).y as f32),
        _ => Some(f32::from(key) * HEIGHT as f32),
    };
    *held_key = key;
    if let Some(height) = height {
        model.send(Input::Paddle(height.clamp(0.0, HEIGHT as f32).round()));
    }
}
