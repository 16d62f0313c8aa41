//! `report.html`: one file with no scripts, which loads nothing.

mod figures;
mod listings;
mod plot;
mod text;

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use figures::{MOST_CHARTS, Wording};
use text::escape;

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
    let curves = curves(plan, summary);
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
{design}{warnings}{results}{curves}<h2>Runs</h2>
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

fn results(plan: &Plan, summary: &Summary) -> String {
    let measures: BTreeSet<Measure> = summary.cells.iter().flat_map(|cell| cell.measures.keys().copied()).collect();
    if measures.is_empty() {
        return String::new();
    }
    let charts: String = measures
        .iter()
        .map(|&it| figure_list(&figures::measure_charts(plan, summary, it), it.wording().axis, it.wording().note))
        .collect();
    let spread = match plan.settings.seeds {
        1 => "One seed gives no confidence intervals.",
        _ => "Each figure is a mean over runs. Whiskers, bands and ranges are its 95% confidence interval.",
    };
    let table = listings::conditions(plan, summary, &measures);
    section("Results", spread, &charts) + table.as_str()
}

fn curves(plan: &Plan, summary: &Summary) -> String {
    let all = Curve::ALL.map(|curve| (curve.wording(), figures::curve_charts(plan, summary, curve)));
    if all.iter().all(|(_, charts)| charts.len() <= 1) {
        let side_by_side = all.map(|(Wording { title, note, .. }, charts)| figure_list(&charts, title, note));
        return section("Learning curves and progress", "Each line is a mean over runs.", &side_by_side.concat());
    }
    all.map(|(Wording { title, note, .. }, charts)| section(title, note, &figure_list(&charts, title, ""))).concat()
}

fn section(title: &str, note: &str, figures: &str) -> String {
    match figures {
        "" => String::new(),
        _ => format!("<h2>{title}</h2>\n<p>{note}</p>\n<div class=\"charts\">\n{figures}</div>\n"),
    }
}

fn figure_list(charts: &[String], name: &str, note: &str) -> String {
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
