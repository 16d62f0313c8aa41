//! The score, and who plays.

use bevy_egui::egui::{RichText, Ui};
use photovore_sim::{
    Goal,
    pong::court::Side,
    scene::{Edit, Learner, Opponent, Pong},
};

use crate::{
    model::{EditCommand, Model, PlayCommand, Speed},
    ui::theme,
    view::look,
};

const TRAINING_BALLS: u64 = 3000;
const RIVAL: &str = "rival";

pub fn show(ui: &mut Ui, model: &mut Model) {
    let (Some(game), Some(pong)) = (model.simulation().pong(), model.scene().pong.clone()) else { return };
    let (stats, [left, right]) =
        (game.paddle(Side::Right).stats, [Side::Left, Side::Right].map(|side| game.paddle(side).score));
    let games = [Side::Left, Side::Right].map(|side| game.paddle(side).games);
    let is_remote =
        game.learner(Side::Right).is_some_and(|link| model.simulation().learners()[link.learner].remote.is_some());
    theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            let opponent = match pong.opponent {
                Opponent::Scripted => "Script",
                Opponent::Person => "You",
                Opponent::Learner(_) => "Rival",
            };
            ui.label(RichText::new(format!("{opponent} {left}")).heading().color(theme::colour(look::SKY)));
            ui.heading(":");
            ui.label(RichText::new(format!("{right} Learner")).heading().color(theme::colour(look::VERMILION)));
            ui.weak(format!("  games {} : {}", games[0], games[1]));
        });
        ui.weak(match pong.opponent {
            Opponent::Person => "Move the mouse or a finger, or use the arrow keys.",
            _ if is_remote => "A server chooses where its paddle goes.",
            _ => "The bars by its paddle are each zone's chance.",
        });
    });

    ui.horizontal_wrapped(|ui| {
        if ui.add(theme::main_button("Train")).on_hover_text("Play 3,000 balls as fast as possible").clicked() {
            if pong.opponent == Opponent::Person {
                set_opponent(model, &pong, Opponent::Scripted);
            }
            model.send(PlayCommand::RunTo(Some(Goal::new(None, Some(stats.balls + TRAINING_BALLS)))));
        }
        let rival = if matches!(pong.opponent, Opponent::Learner(_)) {
            pong.opponent.clone()
        } else {
            Opponent::Learner(RIVAL.into())
        };
        for (name, help, opponent) in [
            ("Play against it", "You take the left paddle", Opponent::Person),
            ("Script", "An opponent that misses one ball in ten", Opponent::Scripted),
            ("Rival", "A second learner, which starts ignorant", rival),
        ] {
            if ui
                .add(bevy_egui::egui::Button::new(name).selected(pong.opponent == opponent))
                .on_hover_text(help)
                .clicked()
            {
                set_opponent(model, &pong, opponent);
            }
        }
    });
}

fn set_opponent(model: &mut Model, pong: &Pong, opponent: Opponent) {
    let (scene, mut edits) = (model.scene().clone(), Vec::new());
    if let (Opponent::Learner(name), Ok((_, first))) = (&opponent, scene.learner_named(&pong.learner))
        && scene.learner_named(name).is_err()
    {
        edits.push(Edit::Insert(
            scene.learners.len(),
            Learner { name: name.clone(), state: String::new(), ..first.clone() }.into(),
        ));
    }
    if opponent == Opponent::Person {
        model.send(PlayCommand::SetSpeed(Speed::REAL));
        model.send(PlayCommand::SetPlaying(true));
    }
    edits.push(Edit::Pong(Some(Pong { opponent, ..pong.clone() })));
    model.send(EditCommand::Apply(edits));
}
