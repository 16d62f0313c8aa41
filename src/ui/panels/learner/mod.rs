//! A VSLA learner at work, for Pong and the bumper robot alike.

mod curve;
mod frame;
mod map;
mod pong;
#[cfg(not(target_arch = "wasm32"))]
mod server;

use bevy_egui::egui::{Slider, SliderClamping, Ui};
use photovore_sim::{self as sim, Goal, learners::remote::Remote, pong::court::Side};
use vsla::Scheme;

use super::form;
use crate::{
    model::{EditCommand, FileCommand, FileTask, LearnerCommand, Model, NumberRule, PlayCommand},
    ui::{
        number::{Entered, NumberField},
        theme,
    },
};

const BUMPER_TRAINING_S: f64 = 1800.0;

#[derive(Default)]
pub struct LearnerTab {
    index: usize,
    map: map::Slice,
    #[cfg(not(target_arch = "wasm32"))]
    server: server::Form,
}

pub fn show(ui: &mut Ui, model: &mut Model, state: &mut LearnerTab) {
    super::about::show(ui, model.scene());
    if model.scene().pong.is_some() {
        pong::show(ui, model);
    } else if ui.add(theme::main_button("Train")).on_hover_text("Run half an hour as fast as possible").clicked() {
        model.send(PlayCommand::RunTo(Some(Goal::at_tick(model.playback().tick() + sim::ticks(BUMPER_TRAINING_S)))));
    }

    let scene = model.scene().clone();
    state.index = state.index.min(scene.learners.len() - 1);
    if scene.learners.len() > 1 {
        form::choice(ui, &mut state.index, 0..scene.learners.len(), |&index| {
            format!("Learner: {}", scene.learners[index].name)
        });
    }
    let index = state.index;
    let learner = &model.simulation().learners()[index];
    let is_remote = learner.remote.is_some();
    // Only the server knows which of a bumper robot's actions were rewarded.
    if scene.pong.is_some() || !is_remote {
        curve::show(ui, learner, model.past_curves(), scene.pong.is_some());
    }
    if is_remote {
        return remote(ui, model, state, index);
    }
    scheme(ui, model, index);
    memory(ui, model, index);
    #[cfg(not(target_arch = "wasm32"))]
    server::form(ui, model, &mut state.server, index);

    let Some(context) = model.simulation().learners().get(index).map(|learner| &learner.context) else {
        return;
    };
    if let Some(client) = client(model, index) {
        frame::show(ui, context, client, scene.pong.is_none());
    }
    map::show(ui, context, &mut state.map);
}

#[cfg_attr(target_arch = "wasm32", expect(unused_variables, reason = "a browser connects to no server"))]
fn remote(ui: &mut Ui, model: &mut Model, state: &mut LearnerTab, index: usize) {
    let events = model.simulation().learners()[index].remote.as_ref().map_or(0, Remote::asked);
    theme::section(ui, &format!("Learning on a server, at event {events}"));
    #[cfg(not(target_arch = "wasm32"))]
    server::status(ui, model, index);
    if ui.button("Learn here again").on_hover_text("Disconnect. The server keeps what it has learned").clicked() {
        model.send(LearnerCommand::LearnHere(index));
    }
    #[cfg(not(target_arch = "wasm32"))]
    match server::connection(model, index).map(|connection| connection.learned.clone()) {
        Some(learned) => learned.iter().for_each(|it| map::show(ui, it, &mut state.map)),
        None => server::form(ui, model, &mut state.server, index),
    }
}

/// Whose frame to show: the paddle's, or the selected robot's, or the first robot's that uses this learner.
fn client(model: &Model, index: usize) -> Option<&vsla::Client> {
    let simulation = model.simulation();
    let paddles =
        simulation.pong().into_iter().flat_map(|pong| [Side::Right, Side::Left].map(|side| pong.learner(side)));
    let robots = model.selected_robot().into_iter().chain(simulation.robots()).map(|robot| robot.learner());
    paddles.chain(robots).flatten().find(|link| link.learner == index).map(|link| &link.client)
}

fn scheme_name(scheme: Scheme) -> &'static str {
    match scheme {
        Scheme::RewardInaction { .. } => "Reward-inaction",
        Scheme::RewardPenalty { .. } => "Reward-penalty",
        Scheme::Pursuit { .. } => "Pursuit",
        Scheme::Random => "Random choice",
    }
}

fn scheme(ui: &mut Ui, model: &mut Model, index: usize) {
    let before = model.simulation().learners()[index].context.scheme();
    let mut scheme = before;
    ui.horizontal(|ui| {
        let label = ui.label("Scheme");
        let options = Scheme::ALL.map(|other| if other.name() == before.name() { before } else { other });
        form::choice(ui, &mut scheme, options, |&it| scheme_name(it).into()).labelled_by(label.id);
    });
    let mut entered = Entered { is_changed: scheme != before, ..Entered::default() };
    let rates = match &mut scheme {
        Scheme::RewardInaction { rate } | Scheme::Pursuit { rate } => vec![("Rate", rate, 0.01)],
        Scheme::RewardPenalty { reward, penalty } => {
            vec![("Reward rate", reward, 0.01), ("Penalty rate", penalty, 0.0)]
        }
        Scheme::Random => Vec::new(),
    };
    for (name, rate, least) in rates {
        ui.spacing_mut().slider_width = 150.0;
        ui.horizontal(|ui| {
            let help = "How far one outcome moves the chances, from 0 to 1";
            let slider = Slider::new(rate, least..=1.0).clamping(SliderClamping::Edits).show_value(false);
            entered.is_changed |= ui.add(slider).on_hover_text(help).changed();
            let field = NumberField::new(NumberRule { unit: "", range: least..=1.0, is_whole: false }, 0.005);
            let id = (model.scenes_opened(), index);
            let (response, number) = ui.push_id(id, |ui| field.show(ui, *rate, &mut entered)).inner;
            *rate = number.unwrap_or(*rate);
            response.labelled_by(ui.label(name).id).on_hover_text(help);
        });
    }
    let edits = if scheme == before { Ok(Vec::new()) } else { model.scene().edits_to_set_scheme(index, scheme) };
    let edits = edits.map_err(|problem| entered.mistake = Some(problem.to_string())).unwrap_or_default();
    entered.send(model, EditCommand::Apply(edits));
}

fn memory(ui: &mut Ui, model: &mut Model, index: usize) {
    let name = model.scene().learners[index].name.clone();
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Forget")
            .on_hover_text("Make it ignorant again, and keep this curve to compare. Undo brings it back")
            .clicked()
        {
            model.send(LearnerCommand::Forget(index));
        }
        if ui.button("Save learned…").clicked() {
            model.send(FileCommand::Ask(FileTask::SaveLearned(name.clone())));
        }
        if ui.button("Load learned…").clicked() {
            model.send(FileCommand::Ask(FileTask::LoadLearned(name)));
        }
    });
}
