//! The Record button, its dialog, and what shows during an export.

use std::ops::RangeInclusive;

use bevy::math::UVec2;
use bevy_egui::egui::{
    Button, CentralPanel, Frame, Grid, Image, Key, Panel, ProgressBar, RichText, TextEdit, TextureId, Ui, vec2,
};
use photovore_sim::{self as sim, scene::table::as_reals};

use crate::{
    model::{
        Dialog, FileCommand, FileTask, Model, NumberRule, Typing, ViewCommand,
        recording::{Footage, RecordingOptions},
    },
    record::{Format, Spec},
    ui::{
        number::{Entered, NumberField},
        theme,
    },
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
    // A number that is still being typed counts, but stays out of the options until its field is left.
    let (mut shown, mut entered) = (options.clone(), Entered::default());
    Grid::new("recording").min_col_width(70.0).show(ui, |ui| fields(ui, &mut shown, &mut entered, run_s));
    if entered.is_changed || !entered.is_typed {
        options.clone_from(&shown);
    }
    let options = &shown;
    ui.add_space(8.0);

    let length = (options.footage == Footage::Stretch).then(|| options.replay(0).1 as f64 / f64::from(options.fps));
    let spec = entered.mistake.clone().map_or_else(|| model.recording().spec(options, model.viewpoint()), Err);
    if entered.is_typed || entered.is_changed {
        model.send(Typing::Cancel);
    }
    if let Some(mistake) = entered.mistake {
        model.send(Typing::Mistake(mistake));
    }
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

fn whole(ui: &mut Ui, number: &mut u32, unit: &str, range: RangeInclusive<u32>, entered: &mut Entered) {
    let field = NumberField::new(NumberRule { unit, range: as_reals(range), is_whole: true }, 0.25);
    *number = field.show(ui, f64::from(*number), entered).1.map_or(*number, |number| number as u32);
}

fn fields(ui: &mut Ui, options: &mut RecordingOptions, entered: &mut Entered, run_s: f64) {
    if options.footage != Footage::Still {
        row(ui, "Format", |ui| {
            for format in [Format::Mp4, Format::Gif] {
                if ui.selectable_value(&mut options.video, format, format.extension().to_uppercase()).changed() {
                    options.fps = format.default_fps();
                }
            }
            whole(ui, &mut options.fps, "frames a second", options.video.fps_range(), entered);
        });
    }
    if options.footage == Footage::Stretch {
        row(ui, "Stretch", |ui| {
            let [from_s, to_s] = &mut options.stretch_s;
            let (from_range, to_range) = (0.0..=*to_s, *from_s..=run_s);
            for (number, prefix, unit, range) in [
                (from_s, "from ", "s", from_range),
                (to_s, "to ", "s", to_range),
                (&mut options.speed, "speed ", "×", 0.1..=10_000.0),
            ] {
                let field =
                    NumberField { prefix, ..NumberField::new(NumberRule { unit, range, is_whole: false }, 0.1) };
                *number = field.show(ui, *number, entered).1.unwrap_or(*number);
            }
        });
    }
    if options.is_export() {
        row(ui, "Size", |ui| {
            for side in options.size_px.as_mut() {
                whole(ui, side, "", Spec::SIDE_PX, entered);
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
