//! Inside the selected robot's head. With none selected, a key to the scene.

mod figures;

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};
use egui_plot::Line;
use photovore_sim::{
    RobotRef, TICK_S,
    brains::{Cadence, Detail},
    sensors::light,
};

use crate::{
    model::{DriveCommand, FileCommand, Model},
    ui::{readings, theme},
    view::look::Look,
};

/// In the key.
const MOST_LOOKS: usize = 40;

pub fn show(ui: &mut Ui, model: &mut Model) {
    let Some(robot) = model.selected_robot() else { return key(ui, model) };
    let build = robot.build();
    let heading = ui.horizontal(|ui| {
        theme::badge(ui, Look::from(build));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = "A HEX file for a real robot, with this one's settings";
            let export = build.kind.firmware.filter(|_| ui.button("Export firmware…").on_hover_text(help).clicked());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(robot.name()).heading()).truncate())
            });
            export
        })
    });

    theme::card().show(ui, |ui| {
        // A fixed height keeps what is below from jumping as the sentence changes.
        ui.set_min_size([ui.available_width(), 36.0].into());
        ui.label(robot.explain());
        if let Some(fault) = robot.brain().fault() {
            ui.colored_label(theme::BAD, fault.to_string());
        }
    });
    robot.details().into_iter().for_each(|it| detail(ui, it));
    if robot.logs().next().is_some() {
        theme::section(ui, "Log");
    }
    for (name, number) in robot.logs() {
        ui.monospace(format!("{name}: {}", number as f32));
    }
    if let Some(percent) = robot.charge_percent() {
        theme::section(ui, "Battery");
        readings::bar(ui, &format!("{:.2} W in", robot.intake_w()), percent / 100.0, &format!("{percent:.0}%"));
    }
    if build.sensors.len() > 1 || !build.design.sensors.is_empty() {
        theme::section(ui, "Sensors");
        readings::show(ui, robot);
    }
    if robot.cadence() == Cadence::EachInteraction {
        first_sensor(ui, robot, model);
    }
    let [left, right] = robot.wheel_speeds_m_s().map(|speed_m_s| (1000.0 * speed_m_s).round() + 0.0);
    ui.weak(format!("Wheels: {left} mm/s left, {right} mm/s right"));
    let help = "Take its wheels, and find out how little it senses (T)";
    let takes_over = robot.steering().is_none() && ui.button("Drive it yourself").on_hover_text(help).clicked();
    super::about::show(ui, model.scene());

    if heading.inner.inner.is_some() {
        model.send(FileCommand::ExportFirmware);
    } else if takes_over {
        model.send(DriveCommand::TakeOver);
    }
}

fn detail(ui: &mut Ui, detail: Detail) {
    match detail {
        Detail::Sentence(text) => {
            ui.label(text);
        }
        Detail::Listing { title, text } => {
            theme::section(ui, title);
            ui.monospace(text);
        }
        Detail::Figure(figure) => figures::show(ui, &*figure),
    }
}

fn first_sensor(ui: &mut Ui, robot: RobotRef, model: &Model) {
    let Some(mount) = robot.build().sensors.first() else { return };
    let title = if robot.build().design.sensors.is_empty() {
        let last = robot.recent_readings().last().map_or("no reading yet".into(), mount.kind.words);
        let lux = mount.is(&light::KIND).then(|| format!("{:.0} lux, ", robot.lux(&model.simulation().light())));
        format!("Sensor: {}{last}", lux.unwrap_or_default())
    } else {
        format!("What {} has read", mount.name)
    };
    theme::section(ui, &title);
    let (count, step_s) = (
        robot.recent_readings().len(),
        f64::from(TICK_S) * f64::from(robot.build().config.program.frames_per_interaction),
    );
    let points = robot
        .recent_readings()
        .enumerate()
        .map(|(index, reading)| [(index as f64 + 1.0 - count as f64) * step_s, reading.0.into()]);
    let plot = theme::plot("sensor", 96.0);
    let plot = if count == 0 || !mount.is(&light::KIND) {
        plot.include_y(0.0).include_y((mount.kind.full_scale)(mount).0)
    } else {
        plot
    };
    plot.include_x(-100.0 * step_s).include_x(0.0).x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(
        ui,
        |plot| {
            plot.line(Line::new("reading", points.collect::<Vec<_>>()).color(theme::ACCENT).width(1.5));
        },
    );
}

fn key(ui: &mut Ui, model: &Model) {
    ui.heading(model.document().title());
    if !model.scene().about.is_empty() {
        ui.label(model.scene().about.chars().take(4000).collect::<String>());
    }
    // Robots with a colour of their own go by their own name too.
    let mut counts: BTreeMap<Look, (usize, RobotRef)> = BTreeMap::new();
    model.simulation().robots().for_each(|robot| counts.entry(Look::from(robot.build())).or_insert((0, robot)).0 += 1);
    if !counts.is_empty() {
        theme::section(ui, "Robots");
    }
    for (look, (count, first)) in counts.iter().take(MOST_LOOKS) {
        ui.horizontal(|ui| {
            theme::badge(ui, *look);
            ui.label(match first.build().design.colour {
                Some(_) if *count == 1 => first.name(),
                Some(_) => format!("{count} × {}", first.build().group),
                None => format!("{count} × {}", look.label),
            });
        });
    }
    ui.weak(if counts.is_empty() { "There are no robots yet." } else { "Click a robot to see what it is thinking." });
}
