//! The panel on the right: a tab for each file here. To add one, write its `show` and give it a row in [`TABS`].

mod code;
mod edit;
mod form;
mod inspector;
mod learner;
mod plots;

use bevy_egui::egui::{Button, ScrollArea, Ui};
use photovore_sim::{
    Registry,
    learners::SharedLearner,
    scene::{Origin, Scene},
};

use super::{Playground, Thing};

struct Tab {
    name: &'static str,
    is_for: fn(&Scene) -> bool,
    show: fn(&mut Ui, &mut Playground),
}

const TABS: &[Tab] = &[
    Tab { name: "Inspect", is_for: |scene| scene.pong.is_none(), show: inspector::show },
    Tab { name: "Learner", is_for: |scene| !scene.learners.is_empty(), show: learner::show },
    Tab { name: "Edit", is_for: |_| true, show: edit::show },
    Tab { name: "Plots", is_for: |scene| scene.pong.is_none(), show: plots::show },
    Tab { name: "Code", is_for: |_| true, show: code::show },
];

#[derive(Default)]
pub struct Panels {
    tab: &'static str,
    code: code::Editor,
    learner: learner::State,
}

impl Panels {
    pub fn for_scene(scene: &Scene, registry: &Registry) -> Self {
        let has_script = registry.named_files(scene).next().is_some();
        let tab = if !scene.learners.is_empty() {
            "Learner"
        } else if has_script {
            "Code"
        } else {
            "Inspect"
        };
        Self { tab, ..Self::default() }
    }

    /// Leaves the inspector for the editor if it has nothing to say about what was selected.
    pub fn show_for(&mut self, selection: &[Thing]) {
        match selection {
            [Thing::Body(Origin::Robot(_) | Origin::Member { .. })] if self.tab == "Plots" => self.tab = "Inspect",
            [] | [Thing::Body(Origin::Robot(_) | Origin::Member { .. })] => {}
            _ => self.tab = "Edit",
        }
    }

    pub fn show_code(&mut self) {
        self.tab = "Code";
    }

    /// Call before the learners start again.
    pub fn keep_curves(&mut self, learners: &[SharedLearner]) {
        learners.iter().for_each(|learner| self.learner.keep_curve(learner));
    }
}

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let tabs: Vec<&Tab> = TABS.iter().filter(|tab| (tab.is_for)(playground.scene())).collect();
    let shown = tabs.iter().find(|tab| tab.name == playground.panels.tab).unwrap_or(&tabs[0]);
    ui.columns(tabs.len(), |columns| {
        for (ui, tab) in columns.iter_mut().zip(&tabs) {
            ui.spacing_mut().button_padding.x = 0.0;
            if ui
                .add_sized([ui.available_width(), 26.0], Button::new(tab.name).selected(tab.name == shown.name))
                .clicked()
            {
                playground.panels.tab = tab.name;
            }
        }
    });
    ui.add_space(2.0);
    ScrollArea::vertical().id_salt(shown.name).auto_shrink(false).show(ui, |ui| (shown.show)(ui, playground));
    // Also when another tab has just been chosen, so that no typing is left behind.
    code::apply_when_idle(ui.ctx(), playground);
}

/// The scene's own words on what to watch and what to try.
fn about(ui: &mut Ui, scene: &Scene) {
    if !scene.about.is_empty() {
        let text: String = scene.about.chars().take(4000).collect();
        bevy_egui::egui::CollapsingHeader::new("What to watch")
            .id_salt(&scene.name)
            .default_open(true)
            .show_unindented(ui, |ui| ui.weak(text));
    }
}
