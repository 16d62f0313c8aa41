//! A VSLA learner at work, for Pong and the bumper robot alike.

mod curve;
mod frame;
mod map;
mod pong;
#[cfg(not(target_arch = "wasm32"))]
mod server;

use bevy_egui::egui::{Slider, Ui};
use photovore_sim::{
    self as sim, Goal, Input,
    learners::remote::Remote,
    pong::court::Side,
    scene::{Edit, Learner},
};
use vsla::Scheme;

use super::form;
use crate::ui::{Playground, state::Errand, theme};

const BUMPER_TRAINING_S: f64 = 1800.0;

#[derive(Default)]
pub struct State {
    index: usize,
    past_curves: Vec<curve::Past>,
    map: map::Slice,
    #[cfg(not(target_arch = "wasm32"))]
    server: server::Form,
}

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    super::about(ui, playground.scene());
    if playground.scene().pong.is_some() {
        pong::show(ui, playground);
    } else if ui.add(theme::main_button("Train")).on_hover_text("Run half an hour as fast as possible").clicked() {
        playground.transport.goal = Some(Goal::at_tick(playground.playback.tick() + sim::ticks(BUMPER_TRAINING_S)));
    }

    let (scene, state) = (playground.scene().clone(), &mut playground.panels.learner);
    state.index = state.index.min(scene.learners.len() - 1);
    if scene.learners.len() > 1 {
        form::choice(ui, &mut state.index, 0..scene.learners.len(), |&index| {
            format!("Learner: {}", scene.learners[index].name)
        });
    }
    let index = state.index;
    let learner = &playground.simulation().learners()[index];
    let is_remote = learner.remote.is_some();
    // Only the server knows which of a bumper robot's actions were rewarded.
    if scene.pong.is_some() || !is_remote {
        curve::show(ui, learner, &playground.panels.learner.past_curves, scene.pong.is_some());
    }
    if is_remote {
        return remote(ui, playground, index);
    }
    scheme(ui, playground, index);
    memory(ui, playground, index);
    #[cfg(not(target_arch = "wasm32"))]
    server::form(ui, playground, index);

    let Some(context) = playground.playback.simulation().learners().get(index).map(|learner| &learner.context) else {
        return;
    };
    if let Some(client) = client(playground, index) {
        frame::show(ui, context, client, scene.pong.is_none());
    }
    map::show(ui, context, &mut playground.panels.learner.map);
}

fn remote(ui: &mut Ui, playground: &mut Playground, index: usize) {
    let events = playground.simulation().learners()[index].remote.as_ref().map_or(0, Remote::asked);
    theme::section(ui, &format!("Learning on a server, at event {events}"));
    #[cfg(not(target_arch = "wasm32"))]
    server::status(ui, playground, index);
    if ui.button("Learn here again").on_hover_text("Disconnect. The server keeps what it has learned").clicked() {
        playground.learn_here(index);
    }
    #[cfg(not(target_arch = "wasm32"))]
    match playground.connection(index).map(|connection| connection.learned.clone()) {
        Some(learned) => learned.iter().for_each(|it| map::show(ui, it, &mut playground.panels.learner.map)),
        None => server::form(ui, playground, index),
    }
}

/// Whose frame to show: the paddle's, or the selected robot's, or the first robot's that uses this learner.
fn client(playground: &Playground, index: usize) -> Option<&vsla::Client> {
    let simulation = playground.simulation();
    let paddles =
        simulation.pong().into_iter().flat_map(|pong| [Side::Right, Side::Left].map(|side| pong.learner(side)));
    let robots = playground.selected_robot().into_iter().chain(simulation.robots()).map(|robot| robot.learner());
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

fn scheme(ui: &mut Ui, playground: &mut Playground, index: usize) {
    let before = playground.simulation().learners()[index].context.scheme();
    let mut scheme = before;
    ui.horizontal(|ui| {
        let label = ui.label("Scheme");
        let options = Scheme::ALL.map(|other| if other.name() == before.name() { before } else { other });
        form::choice(ui, &mut scheme, options, |&it| scheme_name(it).into()).labelled_by(label.id);
    });
    let rates = match &mut scheme {
        Scheme::RewardInaction { rate } | Scheme::Pursuit { rate } => vec![("Rate", rate, 0.01)],
        Scheme::RewardPenalty { reward, penalty } => {
            vec![("Reward rate", reward, 0.01), ("Penalty rate", penalty, 0.0)]
        }
        Scheme::Random => Vec::new(),
    };
    for (name, rate, least) in rates {
        ui.spacing_mut().slider_width = 150.0;
        let slider = Slider::new(rate, least..=1.0).clamping(bevy_egui::egui::SliderClamping::Edits).text(name);
        ui.add(slider).on_hover_text("How far one outcome moves the chances, from 0 to 1");
    }
    if scheme != before {
        playground.edit(vec![Edit::Replace(
            index,
            Learner { scheme: Some(scheme), ..playground.scene().learners[index].clone() }.into(),
        )]);
    }
}

fn memory(ui: &mut Ui, playground: &mut Playground, index: usize) {
    let name = playground.scene().learners[index].name.clone();
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Forget")
            .on_hover_text("Make it ignorant again, and keep this curve to compare. Rewind to get it back")
            .clicked()
        {
            playground.panels.learner.keep_curve(&playground.playback.simulation().learners()[index]);
            playground.edit(playground.scene().without_learned_state(index));
            playground.send(Input::Forget(index));
        }
        if ui.button("Save learned…").clicked() {
            playground.start_errand(Errand::SaveLearned(name.clone()));
        }
        if ui.button("Load learned…").clicked() {
            playground.start_errand(Errand::LoadLearned(name));
        }
    });
}
