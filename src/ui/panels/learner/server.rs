//! Handing a learner to `photovore serve`.

use bevy_egui::egui::{CollapsingHeader, Grid, Key, TextEdit, Ui};

use crate::{
    model::{LearnerCommand, Model},
    remote::{Address, Connection, Status},
    ui::theme,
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

pub fn form(ui: &mut Ui, model: &mut Model, form: &mut Form, index: usize) {
    CollapsingHeader::new("Learn on a server").show_unindented(ui, |ui| {
        ui.weak("Run “photovore serve” with this learner's XML, and real robots can share what is learned here.");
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
            let connect = |address| {
                model.try_send(LearnerCommand::Connect { learner: index, address, token }).map_err(|it| it.to_string())
            };
            form.error = address.and_then(connect).err();
        }
    });
}

pub fn connection(model: &Model, index: usize) -> Option<&Connection> {
    model.servers().connection(&model.scene().learners.get(index)?.name)
}

pub fn status(ui: &mut Ui, model: &Model, index: usize) {
    let Some(connection) = connection(model, index) else { return };
    match (&connection.status, &connection.learned) {
        (Status::Online, Some(learned)) => ui.colored_label(
            theme::GOOD,
            format!("Online: {} has learned from {} outcomes.", connection.address, learned.updates()),
        ),
        (Status::Offline(_), _) => ui.colored_label(theme::BAD, format!("Trying {} again…", connection.address)),
        _ => ui.label(format!("Connecting to {}…", connection.address)),
    };
}
