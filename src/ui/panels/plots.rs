//! How each group of robots is doing over time.

use bevy_egui::egui::{Button, ScrollArea, Ui};
use egui_plot::Line;
use photovore_sim::{
    self as sim,
    measure::{Sample, Series, Statistics},
};

use crate::{
    model::{FileCommand, FileTask, Model},
    ui::theme,
    view::look::Look,
};

const KEY_ROW: f32 = 17.0;

/// Each plot's title, the top of its axis, and what it shows.
const PLOTS: [(&str, f64, fn(&Sample) -> Option<f32>); 3] = [
    ("Mean distance to the nearest lamp (m)", 0.0, |sample| sample.mean_lamp_distance_m),
    ("Have reached a lamp (%)", 100.0, |sample| Some(100.0 * sample.share_arrived)),
    ("Intentions enacted (%)", 100.0, |sample| sample.share_enacted.map(|share| 100.0 * share)),
];

fn caption(Series { build, samples, .. }: &Series) -> String {
    match samples.last().filter(|last| last.mean_lamp_distance_m.is_some()) {
        Some(last) => {
            format!("{}: {} of {} arrived by {} s", build.group, last.arrived(), last.robots, sim::seconds(last.tick))
        }
        None => build.group.clone(),
    }
}

pub fn show(ui: &mut Ui, model: &mut Model) {
    let statistics = model.simulation().statistics();
    let colour = |line: usize| theme::colour(Look::from(&*statistics.series[line].build).colour());
    ScrollArea::vertical().id_salt("groups").max_height(12.5 * KEY_ROW).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, KEY_ROW);
        statistics
            .series
            .iter()
            .enumerate()
            .for_each(|(line, series)| theme::key(ui, colour(line), line, &caption(series)));
    });
    if let left_out @ 1.. = statistics.groups_left_out() {
        let most = Statistics::MOST_GROUPS;
        ui.colored_label(theme::BAD, format!("Only {most} groups are plotted, and {left_out} more are left out."));
    }
    if statistics.series.is_empty() {
        ui.weak("The plots begin once robots have run for a second.");
    }

    let height = ((ui.available_height() - 150.0) / 3.0).clamp(90.0, 220.0);
    for (title, top, value) in PLOTS {
        theme::section(ui, title);
        let plot = theme::plot(title, height).include_x(0.0).include_x(10.0).include_y(0.0).include_y(top);
        plot.x_axis_formatter(|mark, _| format!("{} s", mark.value)).show(ui, |plot| {
            for (line, series) in statistics.series.iter().enumerate() {
                let points =
                    series.samples.iter().filter_map(|sample| Some([sim::seconds(sample.tick), value(sample)?.into()]));
                plot.line(
                    Line::new(&series.build.group, points.collect::<Vec<_>>())
                        .color(colour(line))
                        .style(theme::dashes(line))
                        .width(2.0),
                );
            }
        });
    }
    if ui.add_enabled(!statistics.series.is_empty(), Button::new("Save as CSV…")).clicked() {
        let seed = model.scene().seed;
        let (name, contents) = (format!("{}-seed-{seed}.csv", model.document().file_stem()), statistics.to_csv(seed));
        model.send(FileCommand::Ask(FileTask::Export { name, contents }));
    }
}
