//! Making a share link, and opening one.

use std::sync::Arc;

use bevy_egui::egui::{Key, Label, RichText, TextEdit, Ui};
use photovore_sim::{
    history::Opened,
    scene::{Folder, link},
};

use super::Dialog;
use crate::ui::{Playground, theme};

/// What the user has typed in the two dialogs.
#[derive(Default)]
pub struct Links {
    site: Option<String>,
    pasted: String,
}

impl Playground {
    pub(in crate::ui) fn share(&mut self) {
        match link::write("", self.document.latest()) {
            Ok(fragment) => self.dialog = Some(Dialog::Share { fragment: Arc::from(fragment) }),
            Err(error) => self.fail("This scene can't be shared by a link", error),
        }
    }

    /// If that fails, what is open stays as it is.
    pub fn open_link(&mut self, text: &str) {
        match link::read(text).and_then(|source| Opened::read(&source, &Folder::None, &[], self.registry())) {
            Ok(opened) => self.open(opened),
            Err(error) => self.fail("This link can't be opened", error),
        }
    }
}

pub(super) fn share(ui: &mut Ui, playground: &mut Playground, fragment: &str) {
    ui.label("The link holds the whole scene and its seed, so everyone who opens it gets the same run from the start.");
    let site = playground.links.site.get_or_insert_with(|| playground.platform.site());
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
        playground.tell(format!("Copied a link of {} characters.", text.len()));
        playground.dialog = None;
        ui.ctx().copy_text(text);
    }
}

pub(super) fn open(ui: &mut Ui, playground: &mut Playground) {
    let field = TextEdit::singleline(&mut playground.links.pasted).hint_text("Paste a share link");
    let field = ui.add(field.desired_width(f32::INFINITY));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    if ui.add_enabled(!playground.links.pasted.is_empty(), theme::main_button("Open")).clicked() || is_entered {
        let text = std::mem::take(&mut playground.links.pasted);
        playground.open_link(&text);
    }
}
