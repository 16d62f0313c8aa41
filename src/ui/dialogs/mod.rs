//! What covers the window until it is closed.

mod gallery;
mod help;
mod links;

use bevy_egui::egui::{Align, Color32, Context, Label, Layout, Modal, RichText, ScrollArea, Ui};
use links::Links;

use super::{recording, theme};
use crate::model::{Dialog, FileCommand, FileTask, Model, ViewCommand, recording::RecordingOptions};

pub use gallery::Card;

/// What the user has typed or chosen in them.
#[derive(Default)]
pub struct DialogState {
    links: Links,
    pub recording: RecordingOptions,
}

pub fn show(context: &Context, model: &mut Model, cards: &[Card], state: &mut DialogState) {
    let Some(dialog) = model.messages().dialog.clone() else { return };
    let (title, width) = match &dialog {
        Dialog::Gallery { .. } => ("Choose a scene", 1120.0_f32),
        Dialog::Help => ("How to play", 860.0),
        Dialog::Record => ("Record", 480.0),
        Dialog::Share { .. } => ("Share this scene", 560.0),
        Dialog::OpenLink => ("Open a link", 560.0),
        Dialog::Message { title, .. } => (title.as_str(), 720.0),
        Dialog::Question { title, .. } => (title.as_str(), 560.0),
    };
    let frame = theme::side().corner_radius(10).inner_margin(16).stroke(context.global_style().visuals.window_stroke);
    let room = context.content_rect().size();
    let modal = Modal::new(title.to_owned().into()).frame(frame).backdrop_color(Color32::from_black_alpha(190)).show(
        context,
        |ui| {
            ui.set_width(width.min(room.x - 64.0));
            ui.horizontal(|ui| {
                ui.heading(title);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.button("Close").clicked() {
                        ui.close();
                    }
                });
            });
            let height = room.y - 130.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| match &dialog {
                Dialog::Gallery { drafts } => gallery::show(ui, model, cards, drafts),
                Dialog::Help => help::show(ui),
                Dialog::Record => recording::dialog(ui, model, &mut state.recording),
                Dialog::Share { fragment } => links::share(ui, model, &mut state.links, fragment),
                Dialog::OpenLink => links::open(ui, model, &mut state.links),
                Dialog::Message { detail, .. } => message(ui, detail),
                Dialog::Question { detail, go_ahead, .. } => question(ui, model, detail, go_ahead),
            });
        },
    );
    if modal.should_close() {
        model.send(ViewCommand::CloseDialog);
    }
}

fn message(ui: &mut Ui, detail: &str) {
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(detail.trim_end()).monospace()).selectable(true));
    });
}

fn question(ui: &mut Ui, model: &mut Model, detail: &str, go_ahead: &str) {
    ui.label(detail);
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if ui.add(theme::main_button("Save mine as…")).clicked() {
            model.send(ViewCommand::CloseDialog);
            model.send(FileCommand::Ask(FileTask::SaveScene));
        }
        if ui.button(go_ahead).clicked() {
            model.send(FileCommand::GoAhead);
        }
    });
}
