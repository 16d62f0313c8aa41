//! A robot's list of sensors.

use bevy_egui::egui::{CollapsingHeader, Ui};
use photovore_sim::{
    scene::{Named, SensorEntry, limits},
    sensors::{Mount, Outlook, SensorKind},
};

use super::{Editors, is_mixed, own_settings, row, show_tables};
use crate::ui::{number::MIXED, theme};

/// Lists that differ become the first one, once that is changed.
pub(super) fn show(ui: &mut Ui, editors: &mut Editors, lists: Vec<&mut Vec<SensorEntry>>, (title, help): (&str, &str)) {
    // Those that the brain comes with are shown as if they were listed, and are listed once one is changed.
    let before = if lists[0].is_empty() { default_sensors(editors) } else { lists[0].clone() };
    let mut sensors = before.clone();
    let header = CollapsingHeader::new(title).default_open(!lists[0].is_empty()).show(ui, |ui| {
        if is_mixed(&lists) {
            ui.weak(format!("The sensors are {MIXED}. These are the first robot's."));
        }
        let mut index = 0..;
        sensors.retain_mut(|sensor| {
            ui.push_id(index.next(), |ui| sensor_card(ui, editors, sensor, before.len() > 1)).inner
        });
        if sensors.len() < limits::SENSORS {
            ui.horizontal_wrapped(|ui| {
                ui.label("Add");
                ui.spacing_mut().button_padding.x = 5.0;
                for kind in editors.world.registry().sensors() {
                    if ui.button(kind.name).on_hover_text("Then drag its yellow knob to aim it").clicked() {
                        sensors.push(new_sensor(kind, &sensors));
                    }
                }
            });
        }
    });
    header.header_response.on_hover_text(help);
    editors.entered.is_changed |= sensors.len() != before.len();
    if sensors != before {
        lists.into_iter().for_each(|list| list.clone_from(&sensors));
    }
}

fn default_sensors(editors: &Editors) -> Vec<SensorEntry> {
    let design = editors.slot.and_then(|slot| editors.world.scene().design(slot));
    let mounts = design.and_then(|design| editors.world.registry().mounts(&design).ok());
    mounts.iter().flatten().map(Mount::to_entry).collect()
}

/// Named after its kind.
fn new_sensor(kind: &SensorKind, others: &[SensorEntry]) -> SensorEntry {
    let stem = kind.name.to_lowercase();
    let mut names = [stem.clone()].into_iter().chain((2_usize..).map(|number| format!("{stem}{number}")));
    let name = names.find(|name| others.iter().all(|other| other.name != *name)).unwrap_or_default();
    SensorEntry { name, kind: Named::new(kind.name), ..SensorEntry::default() }
}

/// Tells whether the sensor stays.
fn sensor_card(ui: &mut Ui, editors: &mut Editors, sensor: &mut SensorEntry, may_go: bool) -> bool {
    let card = theme::card().inner_margin(4).show(ui, |ui| {
        let mut stays = true;
        row(ui, (sensor.kind.name(), "Its kind, and the name by which a script reads it"), |ui| {
            let name = ui.allocate_ui([160.0, 24.0].into(), |ui| editors.whole_text(ui, vec![&mut sensor.name])).inner;
            stays = !(may_go && ui.small_button("✖").on_hover_text("Remove this sensor").clicked());
            name
        });
        let kind = editors.world.registry().sensor(sensor.kind.name()).ok();
        let unused: &[&str] = match kind.map(|kind| Mount::new("", kind, 0.0).outlook()) {
            Some(Outlook::Inward) => &["name", "kind", "place", "heading_deg"],
            Some(Outlook::Arc { .. }) => &["name", "kind", "place"],
            _ => &["name", "kind"],
        };
        show_tables(ui, editors, vec![sensor], unused);
        if let Some(reader) = kind.and_then(|kind| kind.settings) {
            own_settings(ui, editors, vec![&mut sensor.kind], reader);
        }
        stays
    });
    card.inner
}
