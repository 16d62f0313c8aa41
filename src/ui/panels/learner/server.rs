//! Handing a learner to `photovore serve`.

use bevy_egui::egui::{CollapsingHeader, Grid, Key, TextEdit, Ui};

use crate::{
    remote::{Address, Status},
    ui::{Playground, theme},
};

/// What the user has typed.
pub struct Form {
    address: String,
    token: String,
    error: Option<String>,
}

impl Default for Form {
    fn default() -> Self {
        Self { address: format!("http://{}", photovore_server::USUAL_ADDRESS), token: String::new(), error: None }
    }
}

pub fn form(ui: &mut Ui, playground: &mut Playground, index: usize) {
    CollapsingHeader::new("Learn on a server").show_unindented(ui, |ui| {
        ui.weak("Run “photovore serve” with this learner's XML, and real robots can share what is learned here.");
        let form = &mut playground.panels.learner.server;
        let address = form.address.parse::<Address>();
        let is_local = address.as_ref().is_ok_and(|address| address.is_this_computer);
        let mut is_entered = false;
        Grid::new("server").num_columns(2).show(ui, |ui| {
            let token = TextEdit::singleline(&mut form.token).password(true);
            let token = token.hint_text(if is_local { "Not needed for your own server" } else { "" });
            for (name, field) in [("Address", TextEdit::singleline(&mut form.address)), ("Token", token)] {
                let label = ui.label(name);
                let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id);
                is_entered |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                form.error.take_if(|_| field.changed());
                ui.end_row();
            }
        });
        if address.as_ref().is_ok_and(Address::is_exposed) {
            ui.weak("Without https, others on the network can read the token.");
        }
        form.error.iter().for_each(|error| drop(ui.colored_label(theme::BAD, error)));
        if ui.button("Connect").clicked() || is_entered {
            let token = Some(form.token.trim().to_owned()).filter(|token| !token.is_empty());
            playground.panels.learner.server.error =
                address.and_then(|address| playground.connect(index, address, token.as_deref())).err();
        }
    });
}

pub fn status(ui: &mut Ui, playground: &Playground, index: usize) {
    let Some(connection) = playground.connection(index) else { return };
    match (&connection.status, &connection.learned) {
        (Status::Online, Some(learned)) => ui.colored_label(
            theme::GOOD,
            format!("Online: {} has learned from {} outcomes.", connection.address, learned.updates()),
        ),
        (Status::Offline(_), _) => ui.colored_label(theme::BAD, format!("Trying {} again…", connection.address)),
        _ => ui.label(format!("Connecting to {}…", connection.address)),
    };
}
