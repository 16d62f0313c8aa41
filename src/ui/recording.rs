//! The Record button, its dialog, and what shows during an export.

use bevy::math::UVec2;
use bevy_egui::egui::{
    Button, CentralPanel, DragValue, Frame, Grid, Image, Key, Panel, ProgressBar, RichText, TextEdit, TextureId, Ui,
    vec2,
};
use photovore_sim as sim;

use crate::{
    model::{
        Dialog, FileCommand, FileTask, Model, ViewCommand,
        recording::{Footage, RecordingOptions},
    },
    record::{Format, Spec},
    ui::theme,
};

pub fn button(ui: &mut Ui, model: &mut Model, options: &mut RecordingOptions) {
    if let Some(video_s) = model.recording().video_s() {
        let text = RichText::new(format!("⏹ Stop  {video_s:.1} s")).color(theme::WELL);
        if ui.add_sized([112.0, 26.0], Button::new(text).fill(theme::BAD)).on_hover_text("Save the video").clicked() {
            model.send(FileCommand::StopRecording);
        }
    } else if ui.button("Record…").on_hover_text("Make a video or a picture").clicked() {
        options.stretch_s = [0.0, sim::seconds(model.playback().last_tick())];
        model.send(ViewCommand::Show(Dialog::Record));
    }
}

pub fn dialog(ui: &mut Ui, model: &mut Model, options: &mut RecordingOptions) {
    let run_s = sim::seconds(model.playback().last_tick());
    ui.horizontal_wrapped(|ui| {
        for (footage, name) in
            [(Footage::Live, "Live"), (Footage::Stretch, "From the timeline"), (Footage::Still, "Still")]
        {
            ui.selectable_value(&mut options.footage, footage, name);
        }
    });
    let (about, start) = match options.footage {
        Footage::Live => {
            ("Films what you do until you press Stop. A slow computer slows down and drops nothing.", "Start recording")
        }
        Footage::Stretch => ("Films part of this run again, with your edits, from the present camera.", "Export video"),
        Footage::Still => ("Saves this moment as a PNG.", "Save picture"),
    };
    ui.weak(about);
    ui.add_space(4.0);
    Grid::new("recording").min_col_width(70.0).show(ui, |ui| fields(ui, options, run_s));
    ui.add_space(8.0);

    let length = (options.footage == Footage::Stretch).then(|| options.replay(0).1 as f64 / f64::from(options.fps));
    let spec = model.recording().spec(options, model.viewpoint());
    ui.horizontal_wrapped(|ui| {
        let is_clicked = ui.add_enabled(spec.is_ok(), theme::main_button(start)).clicked();
        match spec {
            Ok(_) if is_clicked => {
                model.send(ViewCommand::CloseDialog);
                model.send(FileCommand::Ask(FileTask::Record(options.clone())));
            }
            Ok(spec) => {
                let (UVec2 { x, y }, length) =
                    (spec.stored_size_px(), length.map(|seconds| format!(", {seconds:.1} s")));
                ui.weak(format!("{x} × {y} pixels{}", length.unwrap_or_default()));
            }
            Err(cause) => drop(ui.colored_label(theme::BAD, cause)),
        }
    });
}

fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(contents);
    ui.end_row();
}

fn fields(ui: &mut Ui, options: &mut RecordingOptions, run_s: f64) {
    if options.footage != Footage::Still {
        row(ui, "Format", |ui| {
            for format in [Format::Mp4, Format::Gif] {
                if ui.selectable_value(&mut options.video, format, format.extension().to_uppercase()).changed() {
                    options.fps = format.default_fps();
                }
            }
            ui.add(DragValue::new(&mut options.fps).range(options.video.fps_range()).suffix(" frames a second"));
        });
    }
    if options.footage == Footage::Stretch {
        row(ui, "Stretch", |ui| {
            let [from_s, to_s] = &mut options.stretch_s;
            ui.add(DragValue::new(from_s).range(0.0..=*to_s).max_decimals(1).prefix("from ").suffix(" s"));
            ui.add(DragValue::new(to_s).range(*from_s..=run_s).max_decimals(1).prefix("to ").suffix(" s"));
            ui.add(DragValue::new(&mut options.speed).range(0.1..=10_000.0).speed(0.1).prefix("speed ").suffix("×"));
        });
    }
    if options.is_export() {
        row(ui, "Size", |ui| {
            for side in options.size_px.as_mut() {
                ui.add(DragValue::new(side).range(Spec::SIDE_PX));
            }
            for (name, size) in [("Small", [640, 360]), ("HD", [1280, 720]), ("Full HD", [1920, 1080])] {
                ui.selectable_value(&mut options.size_px, size.into(), name);
            }
        });
    }
    row(ui, "Caption", |ui| {
        drop(ui.add(TextEdit::singleline(&mut options.labels.caption).hint_text("None").desired_width(320.0)))
    });
    row(ui, "Show", |ui| {
        ui.checkbox(&mut options.labels.has_clock, "Clock");
        ui.checkbox(&mut options.labels.has_scales, "Scales")
            .on_hover_text("A key to the light and, in 2D, a scale bar");
        if options.footage != Footage::Stretch {
            ui.checkbox(&mut options.has_panels, "Panels and labels");
        }
    });
}

/// Takes the whole window, so that nothing can change the run while it is being filmed.
pub fn export_progress(ui: &mut Ui, model: &mut Model, canvas: Option<TextureId>) {
    let Some((done, frames)) = model.recording().progress() else { return };
    Panel::bottom("export").frame(theme::bar()).show(ui, |ui| {
        ui.horizontal(|ui| {
            let stop = ui.button("Stop").on_hover_text("Save the frames so far");
            if stop.clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
                model.send(FileCommand::StopRecording);
            }
            ui.label(format!("Exporting frame {} of {frames}", frames.min(done + 1)));
            ui.add(ProgressBar::new(done as f32 / frames as f32).fill(theme::ACCENT).desired_height(8.0));
        });
    });
    CentralPanel::default().frame(Frame::NONE.inner_margin(16)).show(ui, |ui| {
        if let (Some(canvas), size) = (canvas, model.viewpoint().size_px.as_vec2()) {
            ui.centered_and_justified(|ui| ui.add(Image::new((canvas, vec2(size.x, size.y))).shrink_to_fit()));
        }
    });
}
