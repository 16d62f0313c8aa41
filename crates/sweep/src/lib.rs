//! Many runs of one scene: every combination of some values, with every seed.
//!
//! A [`Plan`] numbers the runs. [`work`] does those that a [`Store`] lacks, and [`publish`] turns all that it holds
//! into tables and a report.

mod estimate;
mod factor;
mod plan;
mod report;
mod results;
mod shard;
mod shell;
mod store;
mod summary;
mod tables;
mod traces;
mod warnings;
mod words;
mod workers;

pub use factor::Factor;
pub use plan::{Plan, Settings};
pub use shard::Shard;
pub use store::Store;
pub use workers::work;

use photovore_files::Kind;

pub const REPORT: &str = "report.html";

/// Writes the tables and the report, and gives the report's warnings.
pub fn publish(store: &mut Store) -> anyhow::Result<Vec<String>> {
    store.refresh()?;
    let (warnings, written) = (write_outputs(store)?, store.run_count());
    // The last shard may have finished meanwhile, and just had its whole report replaced by this partial one.
    store.refresh()?;
    if store.run_count() > written && store.run_count() == store.plan().run_count() {
        return write_outputs(store);
    }
    Ok(warnings)
}

fn write_outputs(store: &Store) -> anyhow::Result<Vec<String>> {
    let mut outputs = store.plan().outputs();
    let mut tables = tables::Tables::new(&mut outputs, store.folder(), store.plan(), store.quantities())?;
    let report = outputs.create(&store.folder().join(REPORT), Kind::new("a report", "html"))?;
    let mut summary = summary::Summary::default();
    for outcome in store.outcomes() {
        let outcome = outcome?;
        tables.add(&outcome)?;
        summary.add(&outcome);
    }
    store.unstarted().try_for_each(|(run, cause)| tables.add_unstarted(run, cause))?;
    tables.finish(&summary)?;
    let warnings = warnings::all(store, &summary);
    report.fill(report::html(store.plan(), &summary, &warnings))?;
    Ok(warnings)
}
