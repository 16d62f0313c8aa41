//! The report's tables: the figures for each condition, and every run.

use std::collections::BTreeSet;

use photovore_sim::measure::Quantity;

use super::{text::escape, wording::Wording};
use crate::{
    Plan,
    estimate::Estimate,
    summary::{Cell, Measure, RunSummary, Summary},
    words::counted,
};

fn row(tag: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells: String = cells.into_iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect();
    format!("<tr>{cells}</tr>\n")
}

fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| row("td", cells)).collect();
    format!("<div class=\"wide\"><table>\n{}{rows}</table></div>\n", row("th", headings))
}

fn figure(measure: &Measure, Estimate { mean, interval }: Estimate) -> String {
    let (scale, decimals, unit) = match measure {
        Measure::Arrived | Measure::Returned => (100.0, 1, "%"),
        Measure::LampDistance => (1.0, 3, ""),
        Measure::ArrivalTime | Measure::Bumps => (1.0, 1, ""),
        Measure::Of(quantity) if Wording::from(quantity).is_share => (100.0, 1, "%"),
        Measure::Of(Quantity::Zone(_) | Quantity::Charge) => (1.0, 1, ""),
        Measure::Of(_) => (1.0, 3, ""),
    };
    // A log can be of any size, and negative.
    let is_extreme =
        matches!(measure, Measure::Of(Quantity::Log(_))) && mean != 0.0 && !(0.01..1e9).contains(&mean.abs());
    let number = |value: f64| if is_extreme { format!("{value:.2e}") } else { format!("{:.decimals$}", value * scale) };
    let interval = interval.map(|[low, high]| {
        let to = if low < 0.0 { " to " } else { "–" };
        format!("&nbsp;<small>({}{to}{})</small>", number(low), number(high))
    });
    format!("<span>{}{unit}{}</span>", number(mean), interval.unwrap_or_default())
}

pub fn conditions(plan: &Plan, summary: &Summary, measures: &BTreeSet<Measure>) -> String {
    let has_lamps = measures.contains(&Measure::Arrived);
    let factors = plan.settings.vary.iter().map(|factor| escape(&factor.path).replace('.', ".<wbr>"));
    let mut headings: Vec<String> = factors.chain(["Group", "Runs"].map(String::from)).collect();
    headings.extend(["Never arrived", "Median time (s)"].map(String::from).into_iter().filter(|_| has_lamps));
    headings.extend(measures.iter().map(|measure| escape(&measure.wording().title)));
    let cells = |cell: &Cell| {
        let mut cells: Vec<String> = plan.values(cell.condition).iter().map(|it| escape(&it.value)).collect();
        cells.extend([escape(&cell.name), cell.runs.to_string()]);
        if has_lamps {
            cells.push(format!("{} of {}", cell.never_arrived(), cell.robots));
            cells.push(cell.median_arrival_s().map_or("not reached".into(), |median_s| format!("{median_s:.1}")));
        }
        let estimate = |measure: &Measure| cell.measures.get(measure).map(|it| figure(measure, it.estimate()));
        cells.extend(measures.iter().map(estimate).map(Option::unwrap_or_default));
        cells
    };
    let has_any = |cell: &&Cell| measures.iter().any(|measure| cell.measures.contains_key(measure));
    table(headings, summary.cells.iter().filter(has_any).map(cells))
}

pub fn runs(plan: &Plan, summary: &Summary) -> String {
    let cells = |RunSummary { run, state_hash, score, pong, headline }: &RunSummary| {
        let result = match (pong, score.mean_lamp_distance_m, score.mean_bumps) {
            (Some(pong), ..) => format!("{} of {} returned", pong.returns, pong.balls),
            (_, None, Some(bumps)) => format!("{bumps:.1} bumps each"),
            (_, None, None) => match headline {
                Some((quantity, value)) => {
                    let (measure, estimate) =
                        (Measure::Of(quantity.clone()), Estimate { mean: f64::from(*value), interval: None });
                    format!("{}: {}", escape(&measure.wording().title), figure(&measure, estimate))
                }
                None => counted(score.robots, "robot"),
            },
            _ => format!("{} of {} arrived", score.arrived, score.robots),
        };
        let result = match score.mean_capped_arrival_s.zip(score.mean_lamp_distance_m) {
            Some((time_s, distance_m)) => {
                format!("{result}<br><small>mean {time_s:.1} s; ended {distance_m:.2} m away</small>")
            }
            None => result,
        };
        let command = format!("<code class=\"command\">{}</code>", escape(&plan.command(*run)));
        vec![run.seed.to_string(), result, format!("<code>{}</code>", escape(state_hash)), command]
    };
    let condition = |runs: &[RunSummary]| {
        let mut name = counted(runs.len(), "run");
        if !plan.settings.vary.is_empty() {
            name = escape(&format!("{name} {}", plan.describe(runs[0].run.condition)));
        }
        let is_short =
            |run: &&RunSummary| run.score.mean_lamp_distance_m.is_some() && run.score.arrived < run.score.robots;
        if let short @ 1.. = runs.iter().filter(is_short).count() {
            name += &format!(" <small>(in {short}, a robot never arrived)</small>");
        }
        let listing =
            table(["Seed", "Result", "State hash", "Command"].map(String::from).into(), runs.iter().map(cells));
        let open = if summary.runs.len() <= 30 { " open" } else { "" };
        format!("<details{open}><summary>{name}</summary>\n{listing}</details>\n")
    };
    summary.runs.chunk_by(|a, b| a.run.condition == b.run.condition).map(condition).collect()
}
