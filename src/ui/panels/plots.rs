//! How each group of robots, and the swarm as a whole, is doing over time.

use std::collections::BTreeSet;

use bevy_egui::egui::{Button, Color32, Rect, ScrollArea, Ui, vec2};
use egui_plot::Line;
use photovore_sim::{
    self as sim,
    measure::{Measures, Quantity, Sample, Series, Statistics, Unit},
};

use crate::{
    model::{FileCommand, FileTask, Model},
    ui::theme,
    view::look::Look,
};

const KEY_ROW: f32 = 17.0;
const PLOT_HEIGHT: f32 = 120.0;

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
    key(ui, statistics);
    let is_saved = ui.add_enabled(!statistics.series.is_empty(), Button::new("Save as CSV…")).clicked();

    // What a scene's author chose to log, or to mark on the floor, comes first.
    for quantity in BTreeSet::from_iter(statistics.series.iter().flat_map(Series::quantities)) {
        let (title, top) =
            if quantity == Quantity::Charge { ("Charge (%)".into(), 100.0) } else { (quantity.to_string(), 0.0) };
        let lines = || group_lines(statistics, |series, sample| series.mean(&quantity, sample));
        plot(ui, &title, "The mean over each group's robots.", top, lines);
    }
    let latest = statistics.measures.last().map(|(_, measures)| measures);
    for (name, _) in latest.iter().flat_map(|measures| measures.zones.iter()) {
        let lines = || swarm_line(statistics, |measures| measures.zones.get(name).map(f64::from));
        plot(ui, &format!("Robots in {name}"), "Those whose centre is in the zone.", 1.0, lines);
    }
    let samples = || statistics.series.iter().flat_map(|series| &series.samples);
    let has_lamp = samples().any(|sample| sample.mean_lamp_distance_m.is_some());
    for (title, top, value) in PLOTS {
        // With no lamp, nobody can arrive.
        if has_lamp && samples().any(|sample| value(sample).is_some()) {
            plot(ui, title, "For each group.", top, || {
                group_lines(statistics, |_, sample| value(sample).map(f64::from))
            });
        }
    }
    for measure in Measures::TABLE.iter().filter(|it| latest.is_some_and(|now| it.is_telling(now.robots, now.pucks))) {
        let (unit, scale, top) = match measure.unit {
            Unit::Share => ("%", 100.0, 100.0),
            Unit::Amount(symbol) => (symbol, 1.0, 0.0),
        };
        let lines = || swarm_line(statistics, |measures| Some(scale * (measure.value)(measures)?));
        plot(ui, &format!("{} ({unit})", measure.label), measure.about, top, lines);
    }

    if is_saved {
        let seed = model.scene().seed;
        let (name, contents) = (format!("{}-seed-{seed}.csv", model.document().file_stem()), statistics.to_csv(seed));
        model.send(FileCommand::Ask(FileTask::Export { name, contents }));
    }
}

fn colour(series: &Series) -> Color32 {
    theme::colour(Look::from(&*series.build).colour())
}

fn key(ui: &mut Ui, statistics: &Statistics) {
    ScrollArea::vertical().id_salt("groups").max_height(12.5 * KEY_ROW).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, KEY_ROW);
        for (line, series) in statistics.series.iter().enumerate() {
            theme::key(ui, colour(series), line, &caption(series));
        }
    });
    if let left_out @ 1.. = statistics.groups_left_out() {
        let most = Statistics::MOST_GROUPS;
        ui.colored_label(theme::BAD, format!("Only {most} groups are plotted, and {left_out} more are left out."));
    }
    if statistics.series.is_empty() {
        ui.weak("The plots begin once robots have run for a second.");
    }
}

fn group_lines(statistics: &Statistics, value: impl Fn(&Series, &Sample) -> Option<f64>) -> Vec<Line<'static>> {
    let line = |(line, series): (usize, &Series)| {
        let points =
            series.samples.iter().filter_map(|sample| Some([sim::seconds(sample.tick), value(series, sample)?]));
        Line::new(&series.build.group, Vec::from_iter(points)).color(colour(series)).style(theme::dashes(line))
    };
    statistics.series.iter().enumerate().map(line).collect()
}

fn swarm_line(statistics: &Statistics, value: impl Fn(&Measures) -> Option<f64>) -> Vec<Line<'static>> {
    let points =
        statistics.measures.iter().filter_map(|(tick, measures)| Some([sim::seconds(*tick), value(measures)?]));
    vec![Line::new("All robots", Vec::from_iter(points)).color(theme::TEXT)]
}

/// Its axis reaches from 0 to at least `top`. `lines` is called only if it is in view.
fn plot(ui: &mut Ui, title: &str, about: &str, top: f64, lines: impl FnOnce() -> Vec<Line<'static>>) {
    theme::section(ui, title).on_hover_text(about);
    let size = vec2(ui.available_width(), PLOT_HEIGHT);
    if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
        ui.allocate_space(size);
        return;
    }
    let plot = theme::plot(title, PLOT_HEIGHT).include_x(0.0).include_x(10.0).include_y(0.0).include_y(top);
    plot.x_axis_formatter(|mark, _| format!("{} s", mark.value))
        .show(ui, |plot| lines().into_iter().for_each(|line| plot.line(line.width(2.0))));
}
