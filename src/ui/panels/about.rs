use bevy_egui::egui::{CollapsingHeader, Ui};
use photovore_sim::scene::Scene;

/// The scene's own words on what to watch and what to try.
pub fn show(ui: &mut Ui, scene: &Scene) {
    if !scene.about.is_empty() {
        let text: String = scene.about.chars().take(4000).collect();
        CollapsingHeader::new("What to watch")
            .id_salt(&scene.name)
            .default_open(true)
            .show_unindented(ui, |ui| ui.weak(text));
    }
}
