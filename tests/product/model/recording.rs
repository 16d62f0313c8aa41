//! What a window's recording does when the window is covered, or goes away.

use bevy::math::UVec2;
use photovore::{
    model::recording::{RecordingOptions, Shot},
    record::Frame,
};

use super::*;
use crate::record::probe;

const WINDOW_PX: UVec2 = UVec2::new(64, 48);

/// Gives the number of shots that were asked for.
fn film(model: &mut Model, frames: usize, is_covered: bool) -> usize {
    let mut draw = || {
        model.advance(Duration::from_millis(40), Duration::MAX);
        let Shot { number, .. } = model.recording_mut().take_wanted_shot(WINDOW_PX, is_covered)?;
        let frame = Frame { size_px: WINDOW_PX, rgba: vec![200; 4 * WINDOW_PX.element_product() as usize] };
        model.recording_mut().receive_shot(number, Ok(frame));
        Some(())
    };
    (0..frames).filter_map(|_| draw()).count()
}

#[test]
fn it_waits_while_the_window_is_covered_and_is_kept_when_the_program_ends() {
    let folder = Sandbox::new();
    let mut model = open(&folder, "merwol");
    film(&mut model, 1, false);
    pick_a_file(&mut model, FileTask::Record(RecordingOptions { has_panels: true, ..RecordingOptions::default() }));
    let before = film(&mut model, 20, false);
    assert_eq!(film(&mut model, 1, true), 0);
    let tick = model.playback().tick();
    assert_eq!((film(&mut model, 1000, true), model.playback().tick()), (0, tick));
    let after = film(&mut model, 20, false);
    drop(model);
    assert!(before > 0 && after > 0);
    assert_says(&probe(&folder.path("picked.mp4")), &[&format!("h264 64 48 {} ", before + after)]);
}
