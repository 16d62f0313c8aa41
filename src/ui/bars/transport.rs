//! Play, pause, speed and the timeline.

use bevy_egui::egui::{Align, ComboBox, Layout, RichText, Shape, Slider, Stroke, Ui, WidgetInfo, lerp, pos2, vec2};
use photovore_sim::{self as sim, Goal, Input, scene::Event};

use crate::{
    model::{Model, PlayCommand, Speed, recording::RecordingOptions},
    ui::{recording, theme},
};

const LOOK_AHEAD_TICKS: u64 = 600 * sim::TICKS_PER_SECOND;

pub fn transport(ui: &mut Ui, model: &mut Model, recording_options: &mut RecordingOptions) {
    ui.horizontal(|ui| {
        let name = if model.transport().is_playing { "⏸ Pause" } else { "▶ Play" };
        if ui.add_sized([84.0, 26.0], theme::main_button(name)).on_hover_text("Space").clicked() {
            model.send(PlayCommand::SetPlaying(!model.transport().is_playing));
            model.send(PlayCommand::RunTo(None));
        }
        if ui.button("Step").on_hover_text("One interaction (.)").clicked() {
            model.send(PlayCommand::StepInteraction);
        }
        if ui.button("Reset").on_hover_text("Start again, keeping your edits (R)").clicked() {
            model.send(PlayCommand::Reset);
        }
        let mut chosen = model.transport().speed;
        let speeds = ComboBox::from_id_salt("speed")
            .width(112.0)
            .height(400.0)
            .selected_text(format!("Speed {}", chosen.label()));
        speeds.show_ui(ui, |ui| Speed::STEPS.map(|speed| ui.selectable_value(&mut chosen, speed, speed.label())));
        model.send(PlayCommand::SetSpeed(chosen));
        let transport = model.transport();
        if transport.is_playing && transport.speed > Speed::REAL && transport.measured < 0.8 * transport.speed.0 {
            ui.add_sized(
                [52.0, 20.0],
                bevy_egui::egui::Label::new(RichText::new(format!("{:.0}×", transport.measured)).weak()),
            )
            .on_hover_text("The speed that this computer reaches");
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            recording::button(ui, model, recording_options);
            ui.monospace(format!("{} / {}", clock(model.playback().tick()), clock(model.playback().last_tick())));
            timeline(ui, model);
        });
    });
}

fn timeline(ui: &mut Ui, model: &mut Model) {
    let (playback, last_tick) = (model.playback(), model.playback().last_tick());
    // It reaches on to the events that are near enough to wait for.
    let events = &model.scene().events;
    let end = events.iter().map(Event::tick).filter(|&at| at <= last_tick + LOOK_AHEAD_TICKS).fold(last_tick, u64::max);
    let mut tick = match model.transport().goal {
        Some(Goal { tick: Some(tick), .. }) => tick.min(end),
        _ => playback.tick(),
    };
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
    let slider = ui.add_enabled(end > 0, Slider::new(&mut tick, 0..=end.max(1)).show_value(false).smart_aim(false));
    slider.widget_info(|| WidgetInfo::slider(true, sim::seconds(tick), "Timeline"));

    // A notch for each moment at which the scene was changed.
    let (rail, inputs) = (slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0)), playback.inputs());
    let x_of = |tick: u64| lerp(rail.x_range(), tick as f32 / end.max(1) as f32);
    for (at, _) in inputs.iter().step_by(inputs.len() / 500 + 1).filter(|(_, input)| matches!(input, Input::Edits(_))) {
        let ends = [rail.top(), rail.top() + 5.0].map(|y| pos2(x_of(*at), y));
        ui.painter().line_segment(ends, Stroke::new(1.5, theme::ACCENT));
    }
    // And a diamond for each event, which is filled once it has happened.
    let mut pointed_at = Vec::new();
    for event in events.iter().filter(|event| event.tick() <= end) {
        let centre = pos2(x_of(event.tick()), rail.center().y);
        let corners = [[0.0, -6.5], [5.0, 0.0], [0.0, 6.5], [-5.0, 0.0]].map(|[x, y]| centre + vec2(x, y));
        let fill = if event.tick() < playback.tick() { theme::GOOD } else { theme::WELL };
        ui.painter().add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.5, theme::GOOD)));
        if slider.hover_pos().is_some_and(|pointer| (pointer.x - centre.x).abs() < 8.0) && pointed_at.len() < 8 {
            pointed_at.push(event.to_string());
        }
    }
    let help = match pointed_at.is_empty() {
        true => "Drag to rewind. Change something, and the run goes on from there".into(),
        false => pointed_at.join("\n"),
    };
    if slider.on_hover_text(help).changed() {
        model.send(PlayCommand::Seek(tick));
    }
}

fn clock(tick: u64) -> String {
    let (seconds, tenths) = (tick / sim::TICKS_PER_SECOND, tick % sim::TICKS_PER_SECOND * 10 / sim::TICKS_PER_SECOND);
    match seconds / 3600 {
        0 => format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}
