use std::sync::Arc;

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};
use photovore_sim::scene::{Arena, Lamp, Point, Scene, Size};

use crate::{
    model::{Dialog, EditCommand, FileCommand, FileTask, Model, ViewCommand},
    ui::{controls::Controls, theme},
    view::Mode,
};

pub fn menu(ui: &mut Ui, model: &mut Model, controls: &mut Controls) {
    ui.horizontal(|ui| {
        if ui.available_width() > 900.0 {
            ui.label(RichText::new("Photovore").heading().color(theme::ACCENT));
            ui.add_space(6.0);
        }
        if ui.button("Gallery").on_hover_text("Scenes to start from (G)").clicked() {
            model.send(ViewCommand::ShowGallery);
        }
        ui.menu_button("File", |ui| file_menu(ui, model));
        let rewound = "Nothing to take back here";
        if ui.add_enabled(model.can_undo(), Button::new("Undo")).on_disabled_hover_text(rewound).clicked() {
            model.send(EditCommand::Undo);
        }
        if ui.add_enabled(model.can_redo(), Button::new("Redo")).clicked() {
            model.send(EditCommand::Redo);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Help").on_hover_text("The mouse and the keyboard (H)").clicked() {
                model.send(ViewCommand::Show(Dialog::Help));
            }
            ui.toggle_value(&mut controls.shows_panels, "Panel").on_hover_text("Show or hide the panel on the right");
            ui.separator();
            cameras(ui, model);
            ui.separator();
            let unsaved = if model.document().is_unsaved() { "  (not saved)" } else { "" };
            ui.centered_and_justified(|ui| {
                ui.add(Label::new(RichText::new(model.document().title() + unsaved).weak()).truncate())
            });
        });
    });
}

fn file_menu(ui: &mut Ui, model: &mut Model) {
    let entries: [(&str, &str, fn(&mut Model) -> bool); 7] = [
        ("New scene", "An empty floor with one lamp", |it| it.send(FileCommand::OpenScene(blank_scene()))),
        ("Open…", "A scene or a saved run. You can also drop one on the window", |it| {
            it.send(FileCommand::Ask(FileTask::Open))
        }),
        ("Save", "The scene, with every edit", |it| it.send(FileCommand::Save)),
        ("Save as…", "The scene, in a new file", |it| it.send(FileCommand::Ask(FileTask::SaveScene))),
        ("Save run…", "All that has happened since the last reset, to replay exactly", |it| {
            it.send(FileCommand::SaveRun)
        }),
        ("Share…", "A link that holds this scene and its seed", |it| it.send(ViewCommand::ShowShareLink)),
        ("Open link…", "A scene that someone has shared", |it| it.send(ViewCommand::Show(Dialog::OpenLink))),
    ];
    for (name, help, action) in entries {
        if ui.button(name).on_hover_text(help).clicked() {
            action(model);
        }
    }
}

fn blank_scene() -> Arc<Scene> {
    Arc::new(Scene {
        about: "Pick Robot, Swarm, Lamp, Wall or Puck on the left, then click or drag on the floor.".into(),
        arena: Arena { size: Size(2.4, 1.6), ..Arena::default() },
        lamps: vec![Lamp { at: Point(1.2, 0.8), ..Lamp::default() }],
        ..Scene::default()
    })
}

/// From right to left.
fn cameras(ui: &mut Ui, model: &mut Model) {
    if ui.button("Fit").on_hover_text("Show the whole arena (F)").clicked() {
        model.send(ViewCommand::Fit);
    }
    let robot = model.selected_robot().map(|robot| (robot.origin(), robot.build().design.hardware.length));
    let (span_m, mut viewpoint) = (model.viewpoint().lens(model.simulation()).span_m, model.viewpoint().clone());
    let (is_following, is_inside) = (viewpoint.followed.is_some(), viewpoint.mode == Mode::Eye);
    let mut robot_camera = |name: &str, help: &str, is_on: bool| {
        let button = ui.add_enabled(is_on || robot.is_some(), Button::new(name).selected(is_on));
        button.on_hover_text(help).on_disabled_hover_text("Click a robot first").clicked()
    };
    if robot_camera("Eye", "Look through the selected robot's sensor", is_inside) {
        viewpoint.mode = if is_inside { Mode::Orbit } else { Mode::Eye };
        viewpoint.followed = robot.map(|(origin, _)| origin).filter(|_| !is_inside);
    }
    if robot_camera("Follow", "Keep the selected robot in the middle", is_following && !is_inside) {
        viewpoint.followed = robot.map(|(origin, _)| origin).filter(|_| !is_following || is_inside);
        viewpoint.framing = robot
            .filter(|_| viewpoint.followed.is_some())
            .map(|(_, length_m)| (Default::default(), span_m.min(8.0 * length_m)));
        viewpoint.mode = viewpoint.mode.min(Mode::Orbit);
    }
    for (name, mode) in [("3D", Mode::Orbit), ("2D", Mode::Flat)] {
        if ui.add(Button::new(name).selected(viewpoint.mode == mode)).on_hover_text("Switch with V").clicked() {
            viewpoint.followed.take_if(|_| is_inside);
            viewpoint.mode = mode;
        }
    }
    model.send(ViewCommand::Look(viewpoint));
}
