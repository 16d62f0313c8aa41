//! The properties of what is selected, or of the scene.

use std::{collections::BTreeSet, sync::Arc};

use bevy_egui::egui::{Button, Ui};
use photovore_sim::{
    Input,
    scene::{Edit, Event, Item, ItemKind, Origin, Slot},
};

use super::form;
use crate::{
    model::{EditCommand, Model, PlayCommand, Thing, ViewCommand},
    ui::theme,
};

pub fn show(ui: &mut Ui, model: &mut Model) {
    let mut items = model.selection().items(model.simulation());
    let Some(kind) = items.first().map(Item::kind) else { return scene(ui, model) };
    let is_alike = items.iter().all(|item| item.kind() == kind);
    let subject = model.subjects_shown();
    ui.horizontal(|ui| {
        ui.heading(match (items.len(), is_alike) {
            (1, _) => format!("{kind:?}"),
            (count, true) => format!("{count} {}", kind.list_name()),
            (count, false) => format!("{count} things"),
        });
        if ui.button("Back to the scene").on_hover_text("Deselect (Esc)").clicked() {
            model.send(ViewCommand::Select(Vec::new()));
        }
    });
    if actions(ui, model) || model.subjects_shown() != subject {
        return;
    }
    ui.separator();
    if !is_alike {
        ui.weak("To change their properties, keep one kind:");
        for &kind in ItemKind::ALL.iter().filter(|&&kind| items.iter().any(|item| item.kind() == kind)) {
            if ui.button(format!("Only the {}", kind.list_name())).clicked() {
                let kept = model.selection().iter().zip(&items).filter(|(_, item)| item.kind() == kind);
                model.send(ViewCommand::Select(kept.map(|(thing, _)| *thing).collect()));
            }
        }
        return;
    }

    changed_by_events(ui, model);
    let entered = ui.push_id(kind, |ui| form::show(ui, items.iter_mut().map(Item::table).collect(), model)).inner;
    entered.send(model, EditCommand::Change(items));
}

fn changed_by_events(ui: &mut Ui, model: &mut Model) {
    let (written, running) = (model.scene().clone(), model.simulation().scene_now().clone());
    if Arc::ptr_eq(&written, &running) {
        return;
    }
    let slots = BTreeSet::from_iter(model.selection().iter().map(|thing| thing.slot()));
    let is_changed = |slot: &Slot| running.item(*slot).is_some_and(|now| Some(now) != written.item(*slot));
    let mut changed = slots.into_iter().filter(is_changed).peekable();
    if changed.peek().is_none() {
        return;
    }
    ui.weak("An event has changed this. The fields show it as it is written.");
    if ui.button("Put it back").on_hover_text("Make it as it is written again, from now on").clicked() {
        changed.filter_map(|slot| Input::as_written(&written, slot)).for_each(|input| _ = model.send(input));
    }
}

/// Tells whether one was used.
fn actions(ui: &mut Ui, model: &mut Model) -> bool {
    let buttons = [
        ("⟲ Turn", "15° to the left (Q)", EditCommand::Turn(15.0)),
        ("⟳ Turn", "15° to the right (E)", EditCommand::Turn(-15.0)),
        ("Duplicate", "Ctrl+D", EditCommand::Duplicate),
        ("Delete", "Delete", EditCommand::Delete),
    ];
    let mut used = false;
    ui.horizontal(|ui| {
        let can_turn =
            model.selection().iter().any(|thing| !matches!(thing.slot().kind, ItemKind::Event | ItemKind::Zone));
        for (name, help, command) in
            buttons.into_iter().filter(|(.., it)| can_turn || !matches!(it, EditCommand::Turn(_)))
        {
            if ui.button(name).on_hover_text(help).clicked() {
                model.send(command);
                used = true;
            }
        }
    });
    if let [thing @ Thing::Body(Origin::Member { .. })] = model.selection()[..] {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Changes apply to this robot alone.");
            if ui.button("Edit its swarm").clicked() {
                used = model.send(ViewCommand::Select(vec![Thing::Entry(thing.slot())]));
            }
        });
    }
    used
}

fn scene(ui: &mut Ui, model: &mut Model) {
    let scene = model.scene().clone();
    ui.heading("Scene");
    let mut setup = scene.setup();
    let entered = ui.push_id("setup", |ui| form::show(ui, vec![&mut setup], model)).inner;
    let is_reseeded = setup.seed != scene.seed;
    let edit = (setup != scene.setup()).then(|| Edit::Setup(Box::new(setup)));
    if entered.send(model, EditCommand::Apply(Vec::from_iter(edit))) && is_reseeded {
        model.send(PlayCommand::Reset);
    }

    if let Some(mut pong) = scene.pong.clone() {
        theme::section(ui, "Pong");
        let entered = form::show(ui, vec![&mut pong], model);
        let edit = (Some(&pong) != scene.pong.as_ref()).then_some(Edit::Pong(Some(pong)));
        entered.send(model, EditCommand::Apply(Vec::from_iter(edit)));
        return events(ui, model);
    }
    if !scene.swarms.is_empty() {
        theme::section(ui, "Swarms");
    }
    for (index, swarm) in scene.swarms.iter().enumerate().take(50) {
        let count = (swarm.count as usize).saturating_sub(swarm.without.len());
        if ui
            .button(format!("{count} × {} {}", model.registry().brain_label(&swarm.brain), swarm.name).trim_end())
            .clicked()
        {
            model.send(ViewCommand::Select(vec![Thing::Entry(ItemKind::Swarm.at(index))]));
        }
    }
    events(ui, model);
    ui.add_space(4.0);
    ui.weak("Click a robot, lamp, wall, puck or zone to edit it.");
}

fn events(ui: &mut Ui, model: &mut Model) {
    let scene = model.scene().clone();
    theme::section(ui, "Events");
    for (index, event) in scene.events_by_time().into_iter().take(100) {
        if ui.add(Button::new(event.to_string()).truncate()).clicked() {
            model.send(ViewCommand::Select(vec![Thing::Entry(ItemKind::Event.at(index))]));
        }
    }
    if ui.button("Add an event").on_hover_text("Set any value of the scene at a given time").clicked() {
        // One that changes nothing yet, and shows how to write another.
        let set = match scene.lamps.first() {
            Some(lamp) => format!("lamps.0.candela={}", lamp.candela),
            None => format!("arena.ambient_lux={}", scene.arena.ambient_lux),
        };
        let at_s = (model.simulation().seconds() as f32 / 10.0).floor() * 10.0 + 30.0;
        model.send(EditCommand::Add(vec![Event { at_s, set }.into()]));
    }
}
