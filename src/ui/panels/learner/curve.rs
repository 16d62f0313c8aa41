//! The learning curve, over those of earlier tries.

use bevy_egui::egui::Ui;
use egui_plot::Line;
use photovore_sim::learners::{Curve, SharedLearner};
use vsla::Scheme;

use super::scheme_name;
use crate::{model::PastCurves, ui::theme, view::look};

fn label(scheme: Scheme) -> String {
    match scheme {
        Scheme::RewardInaction { rate } | Scheme::Pursuit { rate } => format!("{} {rate}", scheme_name(scheme)),
        Scheme::RewardPenalty { reward, penalty } => format!("{} {reward}, {penalty}", scheme_name(scheme)),
        Scheme::Random => scheme_name(scheme).into(),
    }
}

/// Trials and percent. Each point averages about 50 trials or more, since fewer would show mostly luck.
fn smoothed(curve: &Curve) -> Vec<[f64; 2]> {
    let bins: Vec<(u64, f64)> = curve.points().collect();
    let window = bins.first().map_or(1, |(trials, _)| 50_u64.div_ceil(*trials) as usize);
    let point = |end: usize| {
        let recent = &bins[(end + 1).saturating_sub(window)..=end];
        [bins[end].0 as f64, 100.0 * recent.iter().map(|(_, share)| share).sum::<f64>() / recent.len() as f64]
    };
    (0..bins.len()).map(point).collect()
}

pub fn show(ui: &mut Ui, learner: &SharedLearner, past: &PastCurves, is_pong: bool) {
    let (what, trials) = if is_pong { ("Balls returned", "balls") } else { ("Got clear", "bumps") };
    let latest =
        smoothed(&learner.curve).last().map_or(String::new(), |[_, percent]| format!(": {percent:.0}% lately"));
    theme::section(ui, &format!("{what}{latest}, after {} {trials}", learner.curve.trials()));

    let past = past.of(&learner.name);
    let now = (
        format!(
            "Now: {}",
            if learner.remote.is_some() { "the server".into() } else { label(learner.context.scheme()) }
        ),
        &learner.curve,
    );
    let lines: Vec<(String, &Curve)> =
        [now].into_iter().chain(past.map(|past| (format!("Before: {}", label(past.scheme)), &past.curve))).collect();
    let colours = [theme::ACCENT, theme::GOOD, theme::colour(look::GREEN), theme::FAINT];
    let plot = theme::plot("curve", 120.0).include_x(0.0).include_x(50.0).include_y(0.0).include_y(100.0);
    plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).show(ui, |plot| {
        for (line, (name, curve)) in lines.iter().enumerate().rev() {
            plot.line(Line::new(name, smoothed(curve)).color(colours[line]).style(theme::dashes(line)).width(2.0));
        }
    });
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 17.0);
        lines
            .iter()
            .enumerate()
            .filter(|_| lines.len() > 1)
            .for_each(|(line, (name, _))| theme::key(ui, colours[line], line, name));
    });
}
