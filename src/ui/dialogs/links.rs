//! Making a share link, and opening one.

use bevy_egui::egui::{Key, Label, RichText, TextEdit, Ui};
use photovore_sim::scene::link;

use crate::{
    model::{FileCommand, Model, ViewCommand},
    ui::theme,
};

/// What the user has typed in the two dialogs.
#[derive(Default)]
pub struct Links {
    site: Option<String>,
    pasted: String,
}

pub(super) fn share(ui: &mut Ui, model: &mut Model, links: &mut Links, fragment: &str) {
    ui.label("The link holds the whole scene and its seed, so everyone who opens it gets the same run from the start.");
    let site = links.site.get_or_insert_with(|| model.platform().site());
    ui.horizontal(|ui| {
        let name = ui.label("Web page");
        let field = TextEdit::singleline(site).hint_text("The address of your copy of the web build");
        ui.add(field.desired_width(f32::INFINITY)).labelled_by(name.id);
    });
    if site.trim().is_empty() {
        ui.weak("With no address, the link opens only through File, Open link.");
    }
    let text = link::at_site(site, fragment);
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(&text).monospace()).truncate().show_tooltip_when_elided(false));
    });
    if ui.add(theme::main_button("Copy link")).clicked() {
        model.send(ViewCommand::Tell(format!("Copied a link of {} characters.", text.len())));
        model.send(ViewCommand::CloseDialog);
        ui.ctx().copy_text(text);
    }
}

pub(super) fn open(ui: &mut Ui, model: &mut Model, links: &mut Links) {
    let field = TextEdit::singleline(&mut links.pasted).hint_text("Paste a share link");
    let field = ui.add(field.desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    if ui.add_enabled(!links.pasted.is_empty(), theme::main_button("Open")).clicked() || is_entered {
        let text = std::mem::take(&mut links.pasted);
        model.send(FileCommand::OpenLink(text));
    }
}
