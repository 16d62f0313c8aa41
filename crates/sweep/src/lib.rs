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
mod workers;

pub use factor::Factor;
pub use plan::{Plan, Settings};
pub use shard::Shard;
pub use store::Store;
pub use workers::work;

use photovore_files::write_atomically;

pub const REPORT: &str = "report.html";

/// Writes the tables and the report, and gives the number of runs in them.
pub fn publish(store: &mut Store) -> anyhow::Result<usize> {
    store.refresh()?;
    write_outputs(store)?;
    let written = store.run_count();
    // The last shard may have finished meanwhile, and just had its whole report replaced by this partial one.
    store.refresh()?;
    if store.run_count() > written && store.run_count() == store.plan().run_count() {
        write_outputs(store)?;
        return Ok(store.run_count());
    }
    Ok(written)
}

fn write_outputs(store: &Store) -> anyhow::Result<()> {
    let mut tables = tables::Tables::new(store.folder(), store.plan())?;
    let mut summary = summary::Summary::default();
    for outcome in store.outcomes() {
        let outcome = outcome?;
        tables.add(&outcome)?;
        summary.add(&outcome);
    }
    tables.finish(&summary)?;
    Ok(write_atomically(&store.folder().join(REPORT), report::html(store.plan(), &summary))?)
}
