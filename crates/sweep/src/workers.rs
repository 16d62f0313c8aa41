//! Threads that take runs from one queue. A run shares nothing with any other.

use std::{
    sync::{
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Context;
use photovore_files::interrupt;

use super::{
    Plan, Shard, Store,
    plan::RunId,
    results::{RunResult, Unstarted},
};

/// A kill loses no more finished work than this.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const REPORT_EVERY: Duration = Duration::from_millis(200);
/// Progress is counted in these parts of a run, so that a few long runs still show some.
const PARTS: u64 = 100;

struct Queue {
    plan: Plan,
    runs: Vec<RunId>,
    next: AtomicUsize,
    parts_done: AtomicU64,
    stopped: AtomicBool,
}

/// Does the shard's runs that the store lacks, and gives their number. `progress` is told the share done.
///
/// An interrupt ends it early, with every finished run saved.
pub fn work(store: &mut Store, shard: Shard, threads: usize, mut progress: impl FnMut(f64)) -> anyhow::Result<usize> {
    let (plan, before) = (store.plan().clone(), store.run_count());
    let is_due = |&run: &RunId| plan.index_of(run).is_some_and(|index| shard.has(index)) && !store.has(run);
    let runs = plan.runs().filter(is_due).collect();
    let queue = &Queue { plan, runs, next: 0.into(), parts_done: 0.into(), stopped: false.into() };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let started = (0..threads.min(queue.runs.len())).try_for_each(move |_| {
            let sender = sender.clone();
            let worker = move || std::iter::from_fn(|| queue.do_next()).try_for_each(|line| sender.send(line));
            thread::Builder::new().spawn_scoped(scope, worker).map(drop).context("cannot start; lower --threads")
        });
        let share_done = || queue.parts_done.load(Relaxed) as f64 / (PARTS * queue.runs.len().max(1) as u64) as f64;
        let result = started.and_then(|()| save_all(store, &receiver, || progress(share_done())));
        queue.stopped.store(true, Relaxed);
        result
    })?;
    Ok(store.run_count() - before)
}

fn save_all(
    store: &mut Store,
    lines: &Receiver<anyhow::Result<String>>,
    mut report: impl FnMut(),
) -> anyhow::Result<()> {
    let (mut unsaved, mut saved_at) = (String::new(), None::<Instant>);
    loop {
        let end = match lines.recv_timeout(REPORT_EVERY) {
            Ok(Ok(line)) => {
                unsaved.extend([&line, "\n"]);
                None
            }
            Ok(Err(error)) => Some(Err(error)),
            Err(RecvTimeoutError::Disconnected) => Some(Ok(())),
            Err(RecvTimeoutError::Timeout) => None,
        };
        if !unsaved.is_empty() && (end.is_some() || saved_at.is_none_or(|at| at.elapsed() >= SAVE_EVERY)) {
            store.save(&std::mem::take(&mut unsaved))?;
            saved_at = Some(Instant::now());
        }
        match end {
            Some(result) => return result,
            None => report(),
        }
    }
}

impl Queue {
    /// An outcome as a line of JSON, or None when there is no more to do.
    fn do_next(&self) -> Option<anyhow::Result<String>> {
        let run = *self.runs.get(self.next.fetch_add(1, Relaxed)).filter(|_| !interrupt::is_asked())?;
        let mut simulation = match self.plan.start(run) {
            Ok(simulation) => simulation,
            Err(error) => {
                self.parts_done.fetch_add(PARTS, Relaxed);
                return Some(serde_json::to_string(&Unstarted { run, cause: error.to_string() }).map_err(Into::into));
            }
        };
        let (goal, at_start) = (self.plan.settings.goal(), simulation.measures());
        for part in 1..=PARTS {
            while goal.progress(&simulation, PARTS) < part {
                if self.stopped.load(Relaxed) || interrupt::is_asked() {
                    return None;
                }
                simulation.step();
            }
            self.parts_done.fetch_add(1, Relaxed);
        }
        Some(serde_json::to_string(&RunResult::of(run, &at_start, &simulation)).map_err(Into::into))
    }
}
