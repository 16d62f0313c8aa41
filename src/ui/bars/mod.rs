//! The bars along the top, the bottom and the left.

mod menu;
mod transport;

use bevy_egui::egui::{Button, ScrollArea, TextWrapMode, Ui};

use crate::ui::controls::{Controls, Tool};

pub use menu::menu;
pub use transport::transport;

pub fn tools(ui: &mut Ui, controls: &mut Controls) {
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        for (tool, key, name, help) in Tool::TABLE {
            if tool == Tool::Robot {
                ui.add_space(4.0);
                ui.vertical_centered(|ui| ui.weak("Add"));
            } else if tool == Tool::Torch {
                ui.separator();
            }
            let button = ui.add_sized(
                [ui.available_width(), 34.0],
                Button::new(name).wrap_mode(TextWrapMode::Extend).selected(controls.tool == tool),
            );
            if button.on_hover_text(format!("{help} ({})", key.name())).clicked() {
                controls.tool = tool;
            }
        }
    });
}
