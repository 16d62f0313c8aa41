//! The one thread that changes contexts, and the handle through which calls reach it.

mod batch;
mod clock;
mod live;
mod robot;
mod rows;
mod slot;
mod start;

use std::{
    io,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use tokio::sync::{oneshot, watch};
use vsla::{Config, Learners};

use self::batch::{Contexts, Health, Job};
pub use self::live::Live;
use crate::{Error, Options, refusal::Refusal};

/// How often every context is visited with no call, to fire timers, expire robots and find out if the store is back.
/// A call fires due timers first, so nobody sees them late.
const ROUND_INTERVAL: Duration = Duration::from_millis(500);

pub struct Updater {
    jobs: SyncSender<Job>,
    health: watch::Receiver<Health>,
}

pub struct UpdaterThread {
    handle: JoinHandle<()>,
    health: watch::Receiver<Health>,
}

/// Opens the store and checks it against the XML. The thread runs until the [`Updater`] is dropped.
pub fn start(config_name: &str, learners: &Learners, options: &Options) -> Result<(Updater, UpdaterThread), Error> {
    let contexts = start::open(config_name, learners, options)?;
    let health = contexts.health.subscribe();
    let most_jobs = options.max_connections as usize;
    let (jobs, queue) = mpsc::sync_channel(most_jobs);
    let thread = thread::Builder::new().name("updater".into());
    let handle = thread.spawn(move || work(contexts, &queue, most_jobs)).map_err(Error::System)?;
    Ok((Updater { jobs, health: health.clone() }, UpdaterThread { handle, health }))
}

impl Updater {
    /// Runs `work` on the context's latest state, and returns once what it did is durable.
    pub async fn run<T: Send + 'static>(
        &self,
        config: Arc<Config>,
        work: impl FnOnce(&mut Live) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        let work = Box::new(move |live: Result<&mut Live, Refusal>| {
            let result = live.and_then(work);
            // The client may have left.
            Box::new(move || drop(answer.send(result))) as batch::Reply
        });
        self.jobs
            .try_send(Job { config, work })
            .map_err(|_| Refusal::Unavailable("too many calls are waiting for it"))?;
        answered.await.unwrap_or(Err(Refusal::STORE_FAILED))
    }

    /// As the last transaction found it.
    pub fn health(&self) -> Health {
        self.health.borrow().clone()
    }
}

impl UpdaterThread {
    pub async fn ended(&self) {
        // Nothing satisfies this, so it returns when the thread drops the sender.
        let _ = self.health.clone().wait_for(|_| false).await;
    }

    pub fn join(self) -> io::Result<()> {
        self.handle.join().map_err(|_| io::Error::other("the thread that keeps the contexts failed"))
    }
}

/// Jobs that arrive during one commit share the next, so the cost of waiting for the disk falls as the load rises.
fn work(mut contexts: Contexts, queue: &Receiver<Job>, most_jobs: usize) {
    let mut next_round = Instant::now();
    loop {
        let first = match queue.recv_timeout(next_round.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        let jobs = first.into_iter().chain(queue.try_iter()).take(most_jobs).collect();
        let is_round = Instant::now() >= next_round;
        if !contexts.run(jobs, is_round) {
            // These have waited through one timeout already.
            queue.try_iter().take(most_jobs).for_each(drop);
        }
        if is_round {
            next_round = Instant::now() + ROUND_INTERVAL;
        }
    }
}
