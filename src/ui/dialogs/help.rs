use bevy_egui::egui::{Grid, Key, KeyboardShortcut, RichText, Ui};

use crate::ui::{shortcuts::SHORTCUTS, theme};

const POINTER: [(&str, &str); 11] = [
    ("Click a robot", "Look inside it"),
    ("Click the floor", "Move the nearest lamp"),
    ("Drag a thing", "Move it"),
    ("Drag a knob", "Turn or stretch it"),
    ("Double-click", "Select a whole swarm"),
    ("Shift and drag", "Select with a box"),
    ("Drag the floor", "Pan, or orbit in 3D"),
    ("Right drag", "Pan"),
    ("Wheel or pinch", "Zoom"),
    ("Drop a file", "Open it"),
    ("1 to 9", "Pick a tool"),
];

pub fn show(ui: &mut Ui) {
    let name = |keys: KeyboardShortcut| match keys.logical_key {
        key @ (Key::Period | Key::OpenBracket | Key::CloseBracket) => key.symbol_or_name().to_owned(),
        _ => ui.ctx().format_shortcut(&keys),
    };
    let mut keys: Vec<(String, &str)> = SHORTCUTS.iter().map(|shortcut| (name(shortcut.keys), shortcut.does)).collect();
    keys.dedup_by_key(|(_, does)| *does);
    let pointer = POINTER.map(|(action, does)| (action.to_owned(), does));
    let (playing, editing) = keys.split_at(keys.iter().position(|(_, does)| *does == "Deselect").unwrap_or(0));
    ui.columns(3, |columns| {
        for (ui, (title, rows)) in
            columns.iter_mut().zip([("Mouse", &pointer[..]), ("Playing", playing), ("Editing", editing)])
        {
            theme::section(ui, title);
            Grid::new(title).spacing([14.0, 2.0]).show(ui, |ui| {
                for (action, does) in rows {
                    ui.label(RichText::new(action).strong());
                    ui.weak(*does);
                    ui.end_row();
                }
            });
        }
    });
    ui.separator();
    ui.weak("MERWOL and MERWIL are Simon Gay's robots. The learner in Pong and in the bumper robot is Bill Schreiber's design.");
}
