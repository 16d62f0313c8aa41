//! What each of a robot's sensors reads, as a bar and in words.

use bevy_egui::egui::{Label, Rect, Sense, Ui, vec2};
use photovore_sim::{RobotRef, Sensed};

use crate::ui::theme;

const NAME_WIDTH: f32 = 84.0;
const WORDS_WIDTH: f32 = 92.0;

pub fn show(ui: &mut Ui, robot: RobotRef) {
    for Sensed { mount, reading, .. } in robot.sensed() {
        let share = f32::from(reading.0) / f32::from((mount.kind.full_scale)(mount).0.max(1));
        bar(ui, &mount.name, share, &(mount.kind.words)(reading));
    }
}

/// `share` is from 0 to 1.
pub fn bar(ui: &mut Ui, name: &str, share: f32, words: &str) {
    ui.horizontal(|ui| {
        ui.allocate_ui(vec2(NAME_WIDTH, 18.0), |ui| {
            ui.set_min_width(NAME_WIDTH);
            ui.add(Label::new(name).truncate());
        });
        let (rect, _) =
            ui.allocate_exact_size(vec2((ui.available_width() - WORDS_WIDTH).max(20.0), 10.0), Sense::hover());
        ui.painter().rect_filled(rect, 3, ui.visuals().widgets.inactive.bg_fill);
        let filled = vec2(rect.width() * share.clamp(0.0, 1.0), rect.height());
        ui.painter().rect_filled(Rect::from_min_size(rect.min, filled), 3, theme::ACCENT);
        ui.add(Label::new(words).truncate());
    });
}
