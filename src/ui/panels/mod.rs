//! The panel on the right: a tab for each file here. To add one, write its `show` and give it a row in [`TABS`].

mod about;
mod code;
mod edit;
mod form;
mod inspector;
mod learner;
mod plots;

use bevy_egui::egui::{Button, ScrollArea, Ui};
use photovore_sim::scene::Scene;

use crate::{model::Model, ui::controls::Controls};

struct Tab {
    name: &'static str,
    is_for: fn(&Scene) -> bool,
    show: fn(&mut Ui, &mut Model, &mut PanelState),
}

const TABS: &[Tab] = &[
    Tab { name: "Inspect", is_for: |scene| scene.pong.is_none(), show: |ui, model, _| inspector::show(ui, model) },
    Tab {
        name: "Learner",
        is_for: |scene| !scene.learners.is_empty(),
        show: |ui, model, state| learner::show(ui, model, &mut state.learner),
    },
    Tab { name: "Edit", is_for: |_| true, show: |ui, model, _| edit::show(ui, model) },
    Tab { name: "Plots", is_for: |scene| scene.pong.is_none(), show: |ui, model, _| plots::show(ui, model) },
    Tab { name: "Code", is_for: |_| true, show: |ui, model, state| code::show(ui, model, &mut state.code) },
];

/// What the user has typed or chosen in the tabs.
#[derive(Default)]
pub struct PanelState {
    code: code::Editor,
    learner: learner::LearnerTab,
}

pub fn show(ui: &mut Ui, model: &mut Model, controls: &mut Controls, state: &mut PanelState) {
    let tabs: Vec<&Tab> = TABS.iter().filter(|tab| (tab.is_for)(model.scene())).collect();
    let shown = tabs.iter().find(|tab| tab.name == controls.tab).unwrap_or(&tabs[0]);
    ui.columns(tabs.len(), |columns| {
        for (ui, tab) in columns.iter_mut().zip(&tabs) {
            ui.spacing_mut().button_padding.x = 0.0;
            if ui
                .add_sized([ui.available_width(), 26.0], Button::new(tab.name).selected(tab.name == shown.name))
                .clicked()
            {
                controls.tab = tab.name;
            }
        }
    });
    ui.add_space(2.0);
    ScrollArea::vertical().id_salt(shown.name).auto_shrink(false).show(ui, |ui| (shown.show)(ui, model, state));
}
