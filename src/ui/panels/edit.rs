//! The properties of what is selected, or of the scene.

use bevy_egui::egui::Ui;
use photovore_sim::scene::{Edit, ItemKind, Origin};

use super::form;
use crate::ui::{Playground, Thing, theme};

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let mut items = playground.selected_items();
    let Some(before) = items.first().cloned() else { return scene(ui, playground) };
    let kind = before.kind();
    let is_alike = items.iter().all(|item| item.kind() == kind);
    ui.horizontal(|ui| {
        ui.heading(match (items.len(), is_alike) {
            (1, _) => format!("{kind:?}"),
            (count, true) => format!("{count} {}", kind.list_name()),
            (count, false) => format!("{count} things"),
        });
        if ui.button("Back to the scene").on_hover_text("Deselect (Esc)").clicked() {
            playground.selection.clear();
        }
    });
    if actions(ui, playground) || playground.selection.len() != items.len() {
        return;
    }
    ui.separator();
    if !is_alike {
        ui.weak("To change their properties, keep one kind:");
        for &kind in ItemKind::ALL.iter().filter(|&&kind| items.iter().any(|item| item.kind() == kind)) {
            if ui.button(format!("Only the {}", kind.list_name())).clicked() {
                playground.selection = playground
                    .selection
                    .iter()
                    .zip(&items)
                    .filter(|(_, item)| item.kind() == kind)
                    .map(|(thing, _)| *thing)
                    .collect();
            }
        }
        return;
    }

    let mut after = before.clone();
    ui.push_id(kind, |ui| form::show(ui, after.table(), playground.simulation()));
    if after != before {
        items.iter_mut().for_each(|item| form::copy_changes(before.clone().table(), after.table(), item.table()));
        let mut edits = playground.registry().prerequisites(playground.scene(), &after);
        edits.extend(playground.replacements(items));
        playground.edit(edits);
    }
}

/// Tells whether one was used.
fn actions(ui: &mut Ui, playground: &mut Playground) -> bool {
    let buttons: [(&str, &str, fn(&mut Playground)); 4] = [
        ("⟲ Turn", "15° to the left (Q)", |it| it.rotate_selection(15.0)),
        ("⟳ Turn", "15° to the right (E)", |it| it.rotate_selection(-15.0)),
        ("Duplicate", "Ctrl+D", Playground::duplicate_selection),
        ("Delete", "Delete", Playground::delete_selection),
    ];
    let row = ui.horizontal(|ui| {
        buttons.map(|(name, help, action)| ui.button(name).on_hover_text(help).clicked().then_some(action))
    });
    let mut used = row.inner.into_iter().flatten().map(|action| action(playground)).count() > 0;
    if let [thing @ Thing::Body(Origin::Member { .. })] = playground.selection[..] {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Changes apply to this robot alone.");
            if ui.button("Edit its swarm").clicked() {
                (playground.selection, used) = (vec![Thing::Entry(thing.slot())], true);
            }
        });
    }
    used
}

fn scene(ui: &mut Ui, playground: &mut Playground) {
    let scene = playground.scene().clone();
    ui.heading("Scene");
    let mut setup = scene.setup();
    form::show(ui, &mut setup, playground.simulation());
    let is_reseeded = setup.seed != scene.seed;
    if setup != scene.setup() && playground.edit(vec![Edit::Setup(Box::new(setup))]) && is_reseeded {
        playground.reset();
    }

    if let Some(mut pong) = scene.pong.clone() {
        theme::section(ui, "Pong");
        form::show(ui, &mut pong, playground.simulation());
        if Some(&pong) != scene.pong.as_ref() {
            playground.edit(vec![Edit::Pong(Some(pong))]);
        }
        return;
    }
    if !scene.swarms.is_empty() {
        theme::section(ui, "Swarms");
    }
    for (index, swarm) in scene.swarms.iter().enumerate().take(50) {
        let count = (swarm.count as usize).saturating_sub(swarm.without.len());
        if ui
            .button(format!("{count} × {} {}", playground.registry().brain_label(&swarm.brain), swarm.name).trim_end())
            .clicked()
        {
            playground.selection = vec![Thing::Entry(ItemKind::Swarm.at(index))];
        }
    }
    ui.add_space(4.0);
    ui.weak("Click a robot, lamp, wall or puck to edit it.");
}
