//! Takes the shots that a recording asks for.

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    window::{PrimaryWindow, WindowOccluded},
};

use super::Playground;
use crate::{model::recording::Shot, record::Frame, view::Canvas};

pub fn plugin(app: &mut App) {
    app.add_systems(Last, shoot);
}

fn shoot(
    mut commands: Commands,
    mut playground: ResMut<Playground>,
    canvas: If<Res<Canvas>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
) {
    *is_covered = occlusions.read().last().map_or(*is_covered, |change| change.occluded);
    let wanted = playground.model.recording_mut().take_wanted_shot(window.physical_size(), *is_covered);
    let Some(Shot { number, is_of_window }) = wanted else { return };
    let shot = match is_of_window {
        true => Screenshot::primary_window(),
        false => Screenshot::image(canvas.image.clone()),
    };
    commands.spawn(shot).observe(move |mut shot: On<ScreenshotCaptured>, mut playground: ResMut<Playground>| {
        playground.model.recording_mut().receive_shot(number, Frame::from_screenshot(std::mem::take(&mut shot.image)));
    });
}
