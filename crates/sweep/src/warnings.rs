//! What a reader of the results must know. The report and the terminal say the same.

use super::{Store, summary::Summary, tables, words::counted};

/// The table lists the rest.
const MOST_UNSTARTED_NAMED: usize = 5;
/// `photovore run` lists all of one run's.
const MOST_EVENTS_NAMED: usize = 5;

pub fn all(store: &Store, summary: &Summary) -> Vec<String> {
    let plan = store.plan();
    let (tried, planned) = (store.run_count(), plan.run_count());
    let mut warnings = Vec::new();
    if !plan.is_of_this_simulation() {
        warnings.push(format!(
            "These results are from Photovore {}, whose physics differs from this version's. The report's commands \
             repeat them only in that one. The changelog says which results to run again.",
            plan.version
        ));
    }
    if tried < planned {
        warnings.push(format!("Unfinished: the report covers {tried} of the {planned} runs."));
    }
    if let unstarted @ 1.. = store.unstarted().count() {
        let (runs, table) = (counted(unstarted, "run"), tables::UNSTARTED);
        warnings.push(format!("The figures leave out {runs} that could not start. {table} lists each."));
        let named = store.unstarted().take(MOST_UNSTARTED_NAMED);
        warnings
            .extend(named.map(|(run, cause)| format!("Seed {} {}: {cause}", run.seed, plan.describe(run.condition))));
    }
    let faults = || summary.runs.iter().map(|run| run.score.faults).filter(|&robots| robots > 0);
    if let robots @ 1.. = faults().sum() {
        let (robots, runs) = (counted(robots, "robot"), counted(faults().count(), "run"));
        warnings.push(format!("A script stopped on {robots} in {runs}. robots.csv says why."));
    }
    for (sentence, runs) in summary.refused_events.iter().take(MOST_EVENTS_NAMED) {
        let (count, seed, condition) = (counted(runs.len(), "run"), runs[0].seed, plan.describe(runs[0].condition));
        warnings.push(format!("In {count}, first with seed {seed} {condition}: {sentence}"));
    }
    if let more @ 1.. = summary.refused_events.len().saturating_sub(MOST_EVENTS_NAMED) {
        warnings.push(format!("Events were refused in {}. `photovore run` names them.", counted(more, "other way")));
    }
    if let runs @ 1.. = summary.unmeasured_runs {
        warnings.push(format!(
            "The swarm's measures, zones, charge and logs leave out {}, from a release that did not record them. \
             A new --out does those again.",
            counted(runs, "run")
        ));
    }
    if let groups @ 1.. = summary.groups_without_curves.len() {
        warnings.push(format!("The charts over time and curves.csv leave out {}.", counted(groups, "group")));
    }
    warnings
}
