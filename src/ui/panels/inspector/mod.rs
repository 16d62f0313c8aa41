//! Inside the selected robot's head. With none selected, a key to the scene.

mod merwil;

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Label, Layout, RichText, Ui};
use egui_plot::Line;
use photovore_brain::{Interaction, LightChange, Merwil, Reading};
use photovore_image::Program;

use crate::{
    scene::Brain,
    sim::{
        TICK_S,
        brains::{Bumper, Enactive, script::Script},
        robot::RobotRef,
        sensors::Pace,
    },
    ui::{Playground, theme},
    view::look::Look,
};

pub fn show(ui: &mut Ui, playground: &mut Playground) {
    let Some(robot) = playground.selected_robot() else { return key(ui, playground) };
    let (build, brain) = (robot.build(), robot.brain());
    let program = match build.design.brain {
        Brain::Merwol => Some(Program::Merwol),
        Brain::Merwil => Some(Program::Merwil),
        _ => None,
    };
    let heading = ui.horizontal(|ui| {
        theme::badge(ui, Look::from(&build.design));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = "A HEX file for a real robot, with this one's settings";
            let export = program.filter(|_| ui.button("Export firmware…").on_hover_text(help).clicked());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(robot.name()).heading()).truncate())
            });
            export
        })
    });

    theme::card().show(ui, |ui| {
        // A fixed height keeps what is below from jumping as the sentence changes.
        ui.set_min_size([ui.available_width(), 36.0].into());
        ui.label(if build.design.hardware.is_dead() {
            "Its battery is too flat to turn its wheels.".into()
        } else {
            brain.explain(&build.settings)
        });
        brain.fault().inspect(|fault| drop(ui.colored_label(theme::BAD, fault.to_string())));
    });
    if program.is_some() || brain.enactment().is_some() {
        timeline(ui, robot);
    }
    if let Some(enactive) = brain.downcast::<Enactive<Merwil>>() {
        merwil::show(ui, &enactive.agent, brain.enactment().is_some(), &build.settings);
    } else if let Some(script) = brain.downcast::<Script>() {
        theme::section(ui, "Memory");
        ui.monospace(script.memory());
    } else if let Some(bumper) = brain.downcast::<Bumper>() {
        ui.label(format!("{} bumps so far. The Learner tab shows what it has learned.", bumper.bumps));
    }
    if brain.sensor().pace == Pace::EachInteraction {
        sensor(ui, robot, brain.sensor().reads_light.then(|| robot.lux(&playground.simulation().light())));
    }
    let [left, right] = robot.wheel_speeds_m_s().map(|speed_m_s| (1000.0 * speed_m_s).round() + 0.0);
    ui.weak(format!("Wheels: {left} mm/s left, {right} mm/s right"));
    super::about(ui, playground.scene());

    if let Some(program) = heading.inner.inner {
        let settings = build.settings;
        playground.export_firmware(program, &settings);
    }
}

/// An interaction's symbol, blue if it got brighter and orange if darker.
fn symbol(interaction: Interaction) -> RichText {
    RichText::new(interaction.symbol()).monospace().color(if interaction.outcome() == LightChange::Brighter {
        theme::GOOD
    } else {
        theme::BAD
    })
}

fn timeline(ui: &mut Ui, robot: RobotRef) {
    let enactment = robot.brain().enactment();
    let (timeline, count) = enactment.map_or((Default::default(), 0), |it| (it.timeline, it.count));
    ui.horizontal(|ui| {
        let help = "The last four interactions, in one byte. r and l are the turn; + and - are brighter and darker. The newest is on the right";
        ui.label(RichText::new("Timeline").color(theme::ACCENT)).on_hover_text(help);
        for (age, interaction) in (0..4).rev().zip(timeline.interactions()) {
            theme::card().fill(if age == 0 { theme::HIGHLIGHT } else { theme::CARD }).inner_margin(4).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.monospace(format!("{:02b}", interaction.code()));
                ui.label(if age < count { symbol(interaction) } else { RichText::new("  ").monospace() });
            });
        }
    });
}

fn sensor(ui: &mut Ui, robot: RobotRef, lux: Option<f32>) {
    let last =
        robot.recent_readings().last().map_or("no reading yet".into(), |reading| format!("{} counts", reading.0));
    let lux = lux.map(|lux| format!("{lux:.0} lux, ")).unwrap_or_default();
    theme::section(ui, &format!("Sensor: {lux}{last}"));
    let (count, step_s) =
        (robot.recent_readings().len(), f64::from(TICK_S) * f64::from(robot.build().settings.frames_per_interaction));
    let points = robot
        .recent_readings()
        .enumerate()
        .map(|(index, reading)| [(index as f64 + 1.0 - count as f64) * step_s, reading.0.into()]);
    let plot = theme::plot("sensor", 96.0);
    let plot = if count == 0 { plot.include_y(0.0).include_y(Reading::MAX.0) } else { plot };
    plot.include_x(-100.0 * step_s).include_x(0.0).x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(
        ui,
        |plot| {
            plot.line(Line::new("reading", points.collect::<Vec<_>>()).color(theme::ACCENT).width(1.5));
        },
    );
}

fn key(ui: &mut Ui, playground: &Playground) {
    ui.heading(playground.document.title());
    if !playground.scene().about.is_empty() {
        ui.label(playground.scene().about.chars().take(4000).collect::<String>());
    }
    let mut counts: BTreeMap<Look, usize> = BTreeMap::new();
    playground
        .simulation()
        .robots()
        .for_each(|robot| *counts.entry(Look::from(&robot.build().design)).or_default() += 1);
    if !counts.is_empty() {
        theme::section(ui, "Robots");
    }
    for (look, count) in &counts {
        ui.horizontal(|ui| {
            theme::badge(ui, *look);
            ui.label(format!("{count} × {}", look.label));
        });
    }
    ui.weak(if counts.is_empty() { "There are no robots yet." } else { "Click a robot to see what it is thinking." });
}
