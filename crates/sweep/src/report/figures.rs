//! Which chart shows what. The first factor runs along x or across panels, and all else is told apart by colour.

use std::collections::BTreeMap;

use photovore_sim::scene::{self, Override};

use super::{
    plot::{Across, COLOURS, Chart, MOST_LABELS, Series, are_numbers},
    wording::Wording,
};
use crate::{
    Plan,
    estimate::Estimate,
    summary::{Cell, Curve, Measure, Summary},
};

/// For one measure or curve. The CSV files hold the rest.
pub const MOST_CHARTS: usize = 24;

/// Some cells' data, each filed under a level and the name of a series.
struct Layout<'a, T> {
    /// The first factor. With none, the groups are the levels.
    factor: &'a str,
    levels: Vec<String>,
    names: Vec<String>,
    data: BTreeMap<(usize, usize), T>,
}

fn place_in(list: &mut Vec<String>, name: String) -> usize {
    list.iter().position(|it| *it == name).unwrap_or_else(|| {
        list.push(name);
        list.len() - 1
    })
}

/// The last word of a factor's path, if no other factor ends in the same word.
fn short_name<'a>(plan: &Plan, path: &'a str) -> &'a str {
    fn last_word(path: &str) -> Option<&str> {
        path.rsplit('.').next().filter(|it| it.starts_with(char::is_alphabetic))
    }
    let is_unique = plan.settings.vary.iter().filter(|other| last_word(&other.path) == last_word(path)).count() == 1;
    last_word(path).filter(|_| is_unique).unwrap_or(path)
}

fn label(plan: &Plan, Override { path, value }: &Override) -> String {
    format!("{} = {value}", short_name(plan, path))
}

fn axis_label(plan: &Plan, path: &str) -> String {
    let name = short_name(plan, path);
    scene::unit_of(path).map_or(name.into(), |unit| format!("{name} ({unit})"))
}

impl<'a, T> Layout<'a, T> {
    fn new(plan: &'a Plan, summary: &Summary, data: impl Fn(&Cell) -> Option<T>) -> Self {
        // Groups of robots with no data still take a place, so that each keeps its colour from chart to chart.
        let is_about_robots = summary.cells.iter().any(|cell| cell.robots > 0 && data(cell).is_some());
        let cells = summary.cells.iter().map(|cell| (cell, data(cell)));
        let cells: Vec<_> = cells.filter(|(cell, data)| data.is_some() || is_about_robots && cell.robots > 0).collect();
        let has_groups = cells.windows(2).any(|pair| pair[0].0.condition == pair[1].0.condition);
        let factor = plan.settings.vary.first().map_or("", |factor| &factor.path);
        let mut layout = Self { factor, levels: Vec::new(), names: Vec::new(), data: BTreeMap::new() };
        for (cell, data) in cells {
            let (level, name) = match &plan.values(cell.condition)[..] {
                [] => (cell.name.clone(), Vec::new()),
                [first, others @ ..] => {
                    let group = has_groups.then(|| cell.name.clone());
                    (first.value.clone(), group.into_iter().chain(others.iter().map(|it| label(plan, it))).collect())
                }
            };
            let place = (place_in(&mut layout.levels, level), place_in(&mut layout.names, name.join(", ")));
            layout.data.extend(data.map(|data| (place, data)));
        }
        layout
    }

    fn level_label(&self, plan: &Plan, level: usize) -> String {
        let value = self.levels[level].clone();
        if self.factor.is_empty() { value } else { label(plan, &Override { path: self.factor.into(), value }) }
    }
}

/// The lowest and the highest of zero, the means and their intervals.
fn extent<'a>(estimates: impl Iterator<Item = &'a Estimate>) -> [f64; 2] {
    let intervals = estimates.map(|it| it.interval.unwrap_or([it.mean; 2]));
    intervals.fold([0.0; 2], |[least, most], [low, high]| [least.min(low), most.max(high)])
}

/// As many series to a chart as there are colours.
fn in_charts(series: impl Iterator<Item = Series>) -> Vec<Vec<Series>> {
    let mut charts: BTreeMap<usize, Vec<Series>> = BTreeMap::new();
    for series in series.filter(|series| !series.points.is_empty()) {
        charts.entry(series.style / COLOURS.len()).or_default().push(series);
    }
    charts.into_values().collect()
}

/// One more than [`MOST_CHARTS`], if there are too many.
pub fn measure_charts(plan: &Plan, summary: &Summary, measure: &Measure) -> Vec<String> {
    let layout = Layout::new(plan, summary, |cell| Some(cell.measures.get(measure)?.estimate()));
    let &Wording { ref axis, is_share, .. } = &measure.wording();
    let (layout, x_label, y_extent) = (&layout, &axis_label(plan, layout.factor), extent(layout.data.values()));
    // A number that has no label can be guessed from its neighbours, and a name can't.
    let levels_in_a_chart = if are_numbers(&layout.levels) { layout.levels.len().max(1) } else { MOST_LABELS };
    let charts = layout.levels.chunks(levels_in_a_chart).enumerate().flat_map(|(chunk, levels)| {
        let series = layout.names.iter().enumerate().map(|(style, name)| {
            let point = |at: usize| Some((at as f64, *layout.data.get(&(chunk * levels_in_a_chart + at, style))?));
            Series { name: name.clone(), style, points: (0..levels.len()).filter_map(point).collect() }
        });
        in_charts(series).into_iter().map(move |series| {
            let x = Across::Levels(levels);
            Chart { title: String::new(), x_label, x, y_label: axis, y_extent, y_is_share: is_share, series }.svg()
        })
    });
    charts.take(MOST_CHARTS + 1).collect()
}

/// One more than [`MOST_CHARTS`], if there are too many.
pub fn curve_charts(plan: &Plan, summary: &Summary, curve: &Curve) -> Vec<String> {
    let layout = &Layout::new(plan, summary, |cell| Some(cell.curve(curve)).filter(|points| !points.is_empty()));
    let series = |name: String, style: usize, place: (usize, usize)| Series {
        name,
        style,
        points: layout.data.get(&place).cloned().unwrap_or_default(),
    };
    let levels = 0..layout.levels.len();
    let panels: Vec<(String, Vec<Series>)> = if let [only] = &layout.names[..] {
        let all = levels.map(|level| series(layout.level_label(plan, level), level, (level, 0)));
        in_charts(all).into_iter().map(|chart| (only.clone(), chart)).collect()
    } else {
        let panel = |level| {
            let all = layout.names.iter().enumerate().map(|(style, name)| series(name.clone(), style, (level, style)));
            in_charts(all).into_iter().map(move |chart| (layout.level_label(plan, level), chart))
        };
        levels.flat_map(panel).collect()
    };

    let &Wording { ref axis, is_share, .. } = &curve.wording();
    let points = || layout.data.values().flatten();
    let (x_most, y_extent) = (points().map(|(x, _)| *x).fold(0.0, f64::max), extent(points().map(|(_, y)| y)));
    let x_label = if *curve == Curve::Learning { "Trials" } else { "Time (s)" };
    let chart = |(title, series)| {
        Chart { title, x_label, x: Across::UpTo(x_most), y_label: axis, y_extent, y_is_share: is_share, series }.svg()
    };
    panels.into_iter().take(MOST_CHARTS + 1).map(chart).collect()
}
