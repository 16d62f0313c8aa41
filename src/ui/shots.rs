//! Takes the shots that a recording asks for.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    window::{ExitSystems, PrimaryWindow},
};

use super::Playground;
use crate::{model::recording::Shot, record::Frame, view::Canvas};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (shoot, save_on_exit.after(ExitSystems)));
}

fn shoot(
    mut commands: Commands,
    mut playground: ResMut<Playground>,
    canvas: If<Res<Canvas>>,
    window: Single<&Window, With<PrimaryWindow>>,
) {
    let wanted = playground.model.recording_mut().take_wanted_shot(window.physical_size());
    let Some(Shot { number, is_of_window }) = wanted else { return };
    let shot = match is_of_window {
        true => Screenshot::primary_window(),
        false => Screenshot::image(canvas.image.clone()),
    };
    commands.spawn(shot).observe(move |mut shot: On<ScreenshotCaptured>, mut playground: ResMut<Playground>| {
        playground.model.recording_mut().receive_shot(number, Frame::from_screenshot(std::mem::take(&mut shot.image)));
    });
}

fn save_on_exit(mut exits: MessageReader<AppExit>, mut playground: ResMut<Playground>) {
    if exits.read().next().is_some()
        && let Err(error) = playground.model.recording_mut().end_now()
    {
        error!("{error}");
    }
}
