//! The strips at the top of the viewport: the tool's options, the first-run hint, and news of all kinds.

use bevy_egui::egui::{Align2, Area, Context, Order, Rect, RichText, Stroke, Ui, vec2};
use photovore_sim::{TICKS_PER_SECOND, scene::Event};

use crate::{
    model::{DriveCommand, EditCommand, FileCommand, Model, Notice, Offer},
    ui::{
        controls::{Controls, Tool},
        theme,
    },
};

pub(super) fn show(context: &Context, viewport: Rect, model: &mut Model, controls: &mut Controls) {
    let mut top = viewport.top() + 10.0;
    let has_dialog = model.messages().dialog.is_some();
    let mut strip = |id: &'static str, is_problem: bool, contents: &mut dyn FnMut(&mut Ui)| {
        // News of what was done in a dialog must show above it.
        let order = if id == "notice" && has_dialog { Order::Tooltip } else { Order::Middle };
        let area = Area::new(id.into()).order(order).pivot(Align2::CENTER_TOP).fixed_pos([viewport.center().x, top]);
        let frame = theme::card().stroke(Stroke::new(1.0, if is_problem { theme::BAD } else { theme::HIGHLIGHT }));
        let shown = area.fade_in(false).show(context, |ui| {
            ui.set_max_width(viewport.width() - 40.0);
            frame.inner_margin(vec2(10.0, 4.0)).show(ui, |ui| ui.horizontal_wrapped(contents));
        });
        top = shown.response.rect.bottom() + 6.0;
    };

    let tool = controls.tool;
    if let Some(name) = model.driven_robot().map(|robot| robot.name()) {
        strip("driving", false, &mut |ui| {
            ui.label(match model.is_live() {
                true => format!("You are {name:.24}. Steer with the arrow keys, or press and drag."),
                false => format!("Here a person drove {name:.24}."),
            });
            ui.checkbox(&mut controls.hides_room, "Hide the room").on_hover_text("See only what its sensors read");
            if ui.button("Give it back").on_hover_text("Its brain carries on (T)").clicked() {
                model.send(DriveCommand::GiveBack);
            }
        });
    } else if let Some((.., help)) =
        Tool::TABLE.into_iter().find(|(own, ..)| *own == tool && tool != Tool::Move && model.scene().pong.is_none())
    {
        strip("tool", false, &mut |ui| {
            ui.label(format!("{help}."));
            if !matches!(tool, Tool::Robot | Tool::Swarm) {
                return;
            }
            for brain in model.registry().brain_choices(model.scene()) {
                let Ok(kind) = model.registry().brain(brain.name()) else { continue };
                let help = kind.label_of(&brain);
                ui.selectable_value(&mut controls.brain, brain, kind.label).on_hover_text(help);
            }
        });
    } else if controls.shows_hint && model.scene().pong.is_none() {
        strip("hint", false, &mut |ui| {
            ui.label("Drag a lamp, and the robots will follow. Click a robot to see why.");
            controls.shows_hint &= !ui.button("Got it").clicked();
        });
    }

    if let Some(caveat) = model.playback().caveat() {
        strip("caveat", false, &mut |ui| {
            ui.label(format!("{caveat} Reset starts it again with today's."));
        });
    }

    if let Some(refusal) = model.simulation().refused_events().last() {
        strip("event", true, &mut |ui| {
            ui.colored_label(theme::BAD, format!("{refusal:.300}"));
        });
    } else if let Some(event) = recent_event(model) {
        strip("event", false, &mut |ui| {
            ui.label(event.to_string());
        });
    }

    if let Some(fault) = faults(model) {
        strip("faults", true, &mut |ui| {
            ui.label(RichText::new(&fault).color(theme::BAD));
            if ui.button("Show the script").clicked() {
                controls.shows_panels = true;
                controls.tab = "Code";
            }
        });
    }

    let is_code_in_view = controls.shows_tab("Code");
    if let Some(file) = model.document().unapplied().keys().next().filter(|_| !is_code_in_view) {
        strip("unapplied", false, &mut |ui| {
            ui.label(format!("What was typed in {file} has not taken effect."));
            if ui.button("Show why").clicked() {
                (controls.shows_panels, controls.tab) = (true, "Code");
            }
        });
    }

    if let Some(cause) = model.simulation().learners().iter().find_map(|learner| model.offline_cause(learner)) {
        let cause: String = cause.chars().take(400).collect();
        strip("offline", true, &mut |ui| {
            ui.colored_label(theme::BAD, format!("Offline, so the last actions are repeated: {cause}"));
        });
    }

    if let Some(failure) = model.document().draft_failure().map(ToString::to_string) {
        strip("draft", true, &mut |ui| {
            ui.colored_label(theme::BAD, format!("Your changes can't be kept in a draft, so save them. {failure}"));
        });
    }

    if let Some(Notice { text, is_problem, offer, .. }) = model.messages().notice.clone() {
        strip("notice", is_problem, &mut |ui| {
            ui.label(&text);
            match &offer {
                Some(Offer::Restore(id)) if ui.add(theme::main_button("Restore")).clicked() => {
                    model.send(FileCommand::RestoreDraft(id.clone()));
                }
                Some(Offer::Undo) if ui.add(theme::main_button("Bring it back")).clicked() => {
                    model.send(EditCommand::Undo);
                }
                _ => {}
            }
        });
    }
}

/// So that nothing seems to change by itself.
fn recent_event(model: &Model) -> Option<&Event> {
    let (now, shown_ticks) = (model.playback().tick(), 4 * TICKS_PER_SECOND);
    let recent = model.scene().events.iter().filter(|event| event.tick() < now && now <= event.tick() + shown_ticks);
    recent.max_by_key(|event| event.tick())
}

fn faults(model: &Model) -> Option<String> {
    // The strip leads to the brain's file. With no such brain, a swarm is spared a search in each frame.
    model.registry().named_files(model.scene()).next()?;
    let mut stopped = model.simulation().robots().filter_map(|robot| Some((robot, robot.brain().fault()?)));
    let (robot, fault) = stopped.next()?;
    let fault: String = fault.to_string().chars().take(200).collect();
    Some(match stopped.count() {
        0 => format!("{} has stopped: {fault}", robot.name()),
        others => format!("{} robots have stopped: {fault}", others + 1),
    })
}
