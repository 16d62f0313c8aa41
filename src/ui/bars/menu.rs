use std::sync::Arc;

use bevy_egui::egui::{Align, Button, Label, Layout, RichText, Ui};
use photovore_sim::scene::{Arena, Lamp, Point, Scene, Size};

use crate::{
    ui::{Playground, dialogs::Dialog, shortcuts, state::Errand, theme},
    view::Mode,
};

pub fn menu(ui: &mut Ui, playground: &mut Playground) {
    ui.horizontal(|ui| {
        if ui.available_width() > 900.0 {
            ui.label(RichText::new("Photovore").heading().color(theme::ACCENT));
            ui.add_space(6.0);
        }
        if ui.button("Gallery").on_hover_text("Scenes to start from (G)").clicked() {
            shortcuts::open_gallery(playground);
        }
        ui.menu_button("File", |ui| file_menu(ui, playground));
        let rewound = "Nothing to take back here";
        if ui.add_enabled(playground.can_undo(), Button::new("Undo")).on_disabled_hover_text(rewound).clicked() {
            playground.undo();
        }
        if ui.add_enabled(playground.can_redo(), Button::new("Redo")).clicked() {
            playground.redo();
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Help").on_hover_text("The mouse and the keyboard (H)").clicked() {
                playground.dialog = Some(Dialog::Help);
            }
            ui.toggle_value(&mut playground.shows_panels, "Panel").on_hover_text("Show or hide the panel on the right");
            ui.separator();
            cameras(ui, playground);
            ui.separator();
            let unsaved = if playground.document.is_unsaved() { "  (not saved)" } else { "" };
            ui.centered_and_justified(|ui| {
                ui.add(Label::new(RichText::new(playground.document.title() + unsaved).weak()).truncate())
            });
        });
    });
}

fn file_menu(ui: &mut Ui, playground: &mut Playground) {
    let entries: [(&str, &str, fn(&mut Playground)); 7] = [
        ("New scene", "An empty floor with one lamp", |it| it.open_scene(blank_scene())),
        ("Open…", "A scene or a saved run. You can also drop one on the window", |it| it.start_errand(Errand::Open)),
        ("Save", "The scene, with every edit", Playground::save),
        ("Save as…", "The scene, in a new file", |it| it.start_errand(Errand::SaveScene)),
        ("Save run…", "All that has happened since the last reset, to replay exactly", Playground::save_run),
        ("Share…", "A link that holds this scene and its seed", Playground::share),
        ("Open link…", "A scene that someone has shared", |it| it.dialog = Some(Dialog::OpenLink)),
    ];
    for (name, help, action) in entries {
        if ui.button(name).on_hover_text(help).clicked() {
            action(playground);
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
fn cameras(ui: &mut Ui, playground: &mut Playground) {
    if ui.button("Fit").on_hover_text("Show the whole arena (F)").clicked() {
        shortcuts::fit(playground);
    }
    let robot = playground.selected_robot().map(|robot| (robot.origin(), robot.build().design.hardware.length));
    let (span_m, viewpoint) = (playground.viewpoint.lens(playground.simulation()).span_m, &mut playground.viewpoint);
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
}
