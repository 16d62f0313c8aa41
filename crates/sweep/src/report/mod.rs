//! `report.html`: one file with no scripts, which loads nothing.

mod figures;
mod listings;
mod plot;
mod text;
mod wording;

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use figures::MOST_CHARTS;
use photovore_sim::measure::Quantity;
use text::escape;
use wording::Wording;

use super::{
    Plan, Settings,
    summary::{Curve, Measure, Summary},
    tables,
    words::counted,
};

const STYLE: &str = include_str!("style.css");

pub fn html(plan: &Plan, summary: &Summary, warnings: &[String]) -> String {
    let (title, version, repeat) = (escape(&plan.title), escape(&plan.version), escape(&plan.repeat_command()));
    let design = design(&plan.settings, plan);
    let warnings: String = warnings.iter().map(|it| format!("<p class=\"warning\">{}</p>\n", escape(it))).collect();
    let (results, runs) = (results(plan, summary), listings::runs(plan, summary));
    let (curves, quantities) = (curves(plan, summary), quantities(plan, summary));
    // With no lamp, bumps or balls to report, the scene is about what its swarm does.
    let findings =
        if results.is_empty() { [quantities, curves].concat() } else { [results, curves, quantities].concat() };
    let files = tables::FILES.map(|name| format!("<code>{name}</code>")).join(", ");
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title} · Photovore sweep</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
{design}{warnings}{findings}<h2>Runs</h2>
<p>To watch a run in the playground, enter its command in this report's folder. With <code>--seconds S</code> added, it
opens paused at that time, ready to rewind.</p>
{runs}<h2>To repeat this sweep</h2>
<p>In this report's folder, with Photovore {version}:</p>
<p><code class="command">{repeat}</code></p>
<p>The data is beside this report, in {files}.</p>
</body>
</html>
"#
    )
}

fn design(Settings { first_seed, seeds, vary, seconds, balls }: &Settings, plan: &Plan) -> String {
    let ends = [seconds.map(|seconds| format!("{seconds} s")), balls.map(|balls| format!("{balls} balls"))];
    let length = ends.into_iter().flatten().collect::<Vec<_>>().join(" or ");
    let seeds = match *seeds as u64 - 1 {
        0 => format!("seed {first_seed}"),
        more => format!("seeds {first_seed} to {}", first_seed + more),
    };
    let conditions = match plan.condition_count() {
        1 => String::new(),
        count => format!(" in each of {count} conditions"),
    };
    let factors: String = vary
        .iter()
        .map(|factor| format!("<li><code>{}</code>: {}</li>", escape(&factor.path), escape(&factor.values.join(", "))))
        .collect();
    format!(
        "<p class=\"lead\">{} of {length}: {seeds}{conditions}.</p>\n<ul>{factors}</ul>\n",
        counted(plan.run_count(), "run")
    )
}

fn spread(plan: &Plan) -> &'static str {
    match plan.settings.seeds {
        1 => "One seed gives no confidence intervals.",
        _ => "Each figure is a mean over runs. Whiskers, bands and ranges are its 95% confidence interval.",
    }
}

fn results(plan: &Plan, summary: &Summary) -> String {
    let measures = summary.cells.iter().flat_map(|cell| cell.measures.keys());
    let measures: BTreeSet<Measure> = measures.filter(|it| !matches!(it, Measure::Of(_))).cloned().collect();
    if measures.is_empty() {
        return String::new();
    }
    let charts: String = measures
        .iter()
        .map(|it| figure_list(&figures::measure_charts(plan, summary, it), &it.wording().axis, it.wording().note))
        .collect();
    let table = listings::conditions(plan, summary, &measures);
    section("Results", spread(plan), &charts) + table.as_str()
}

fn curves(plan: &Plan, summary: &Summary) -> String {
    let all = Curve::FIXED.map(|curve| (curve.wording(), figures::curve_charts(plan, summary, &curve)));
    if all.iter().all(|(_, charts)| charts.len() <= 1) {
        let side_by_side = all.map(|(Wording { title, note, .. }, charts)| figure_list(&charts, &title, note));
        return section("Learning curves and progress", "Each line is a mean over runs.", &side_by_side.concat());
    }
    all.map(|(Wording { title, note, .. }, charts)| section(&title, note, &figure_list(&charts, &title, ""))).concat()
}

fn quantities(plan: &Plan, summary: &Summary) -> String {
    let kinds: [(&str, fn(&Quantity) -> bool); 3] = [
        ("Measures of the swarm", |it| matches!(it, Quantity::Measure(_))),
        ("Zones", |it| matches!(it, Quantity::Zone(_))),
        ("Logs and charge", Quantity::is_each_robots_own),
    ];
    let of_kind =
        |is_of_kind: fn(&Quantity) -> bool| Vec::from_iter(summary.telling.iter().filter(|it| is_of_kind(it)));
    kinds.map(|(title, is_of_kind)| quantity_section(plan, summary, title, &of_kind(is_of_kind))).concat()
}

/// Each over time, then each at the end, and a table of the ends.
fn quantity_section(plan: &Plan, summary: &Summary, title: &str, quantities: &[&Quantity]) -> String {
    let (drawn, left_out) = quantities.split_at(quantities.len().min(MOST_CHARTS));
    let measures: BTreeSet<Measure> = drawn.iter().map(|&it| Measure::Of(it.clone())).collect();
    let over_time = drawn.iter().map(|&it| Curve::Of(it.clone())).map(|curve| {
        let Wording { title, note, .. } = curve.wording();
        figure_list(&figures::curve_charts(plan, summary, &curve), &title, note)
    });
    // With one condition there is nothing to compare, and each curve ends at the table's figure.
    let compared = measures.iter().filter(|_| plan.condition_count() > 1);
    let at_end = compared.map(|it| figure_list(&figures::measure_charts(plan, summary, it), &it.wording().axis, ""));
    let mut charts: String = over_time.chain(at_end).collect();
    if !left_out.is_empty() {
        charts += &format!("<p>The report leaves out {} more. The CSV files hold all the data.</p>\n", left_out.len());
    }
    match charts.is_empty() {
        true => String::new(),
        false => section(title, spread(plan), &charts) + listings::conditions(plan, summary, &measures).as_str(),
    }
}

fn section(title: &str, note: &str, figures: &str) -> String {
    match figures {
        "" => String::new(),
        _ => format!("<h2>{title}</h2>\n<p>{note}</p>\n<div class=\"charts\">\n{figures}</div>\n"),
    }
}

fn figure_list(charts: &[String], name: &str, note: &str) -> String {
    let name = escape(name);
    let figure = |svg: &String| {
        let data = BASE64_STANDARD.encode(svg);
        let link = format!("<a download=\"{name}.svg\" href=\"data:image/svg+xml;base64,{data}\">Save as SVG</a>");
        format!("<figure>{svg}<figcaption>{note} {link}</figcaption></figure>\n")
    };
    let shown: String = charts.iter().take(MOST_CHARTS).map(figure).collect();
    match charts.len() > MOST_CHARTS {
        true => {
            format!("{shown}<p>Only the first {MOST_CHARTS} charts are drawn. The CSV files hold all the data.</p>\n")
        }
        false => shown,
    }
}
