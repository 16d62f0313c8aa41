//! One transaction: catch up with the store, run the jobs, commit, and only then answer.

use std::sync::Arc;

use tokio::sync::watch;
use vsla::Config;

use super::live::{Limits, Live};
use crate::{
    refusal::Refusal,
    store::{News, Store, StoreError, Wanted},
    terminal::say,
};

/// A job or a reply that is dropped tells its caller that the store is unavailable.
pub struct Job {
    pub config: Arc<Config>,
    pub work: Box<dyn FnOnce(Result<&mut Live, Refusal>) -> Reply + Send>,
}

pub type Reply = Box<dyn FnOnce()>;

pub struct Contexts {
    pub store: Box<dyn Store>,
    pub store_name: String,
    pub slots: Vec<Slot>,
    pub limits: Limits,
    pub is_store_up: watch::Sender<bool>,
}

pub struct Slot {
    pub name: String,
    pub config: Arc<Config>,
    /// Never ahead of the store: a transaction takes it, and puts it back only after its commit.
    pub committed: Option<Live>,
}

impl Contexts {
    /// Tells whether the store worked.
    pub fn run(&mut self, jobs: Vec<Job>, visits_all: bool) -> bool {
        let result = self.transact(jobs, visits_all);
        let is_up = result.is_ok();
        if is_up != *self.is_store_up.borrow() {
            self.is_store_up.send_replace(is_up);
            match &result {
                Ok(_) => say(format_args!("{} is back", self.store_name)),
                Err(cause) => say(format_args!("error: cannot use {}, so calls get 503: {cause}", self.store_name)),
            }
        }
        result.into_iter().flatten().for_each(|reply| reply());
        is_up
    }

    fn transact(&mut self, mut jobs: Vec<Job>, visits_all: bool) -> Result<Vec<Reply>, StoreError> {
        let is_wanted = |slot: &&mut Slot| visits_all || jobs.iter().any(|job| slot.serves(job));
        let mut slots: Vec<&mut Slot> = self.slots.iter_mut().filter(is_wanted).collect();
        let begun = self.store.begin(&slots.iter().map(|slot| slot.wanted()).collect::<Vec<_>>())?;

        let (mut replies, mut changes, mut lives) = (Vec::with_capacity(jobs.len()), Vec::new(), Vec::new());
        for (slot, news) in slots.iter_mut().zip(begun.news) {
            let mut live = slot.take_up_to_date(news, self.limits);
            if let Ok(live) = &mut live {
                live.advance(begun.now_ms);
            }
            for job in jobs.extract_if(.., |job| slot.serves(job)) {
                replies.push((job.work)(live.as_mut().map_err(|refusal| refusal.clone())));
            }
            changes.extend(live.as_mut().ok().and_then(Live::take_change));
            lives.push(live.ok());
        }
        self.store.commit(&changes)?;
        slots.into_iter().zip(lives).for_each(|(slot, live)| slot.committed = live);
        Ok(replies)
    }
}

impl Slot {
    pub fn wanted(&self) -> Wanted<'_> {
        Wanted { context: &self.name, is_cached: self.committed.is_some() }
    }

    fn serves(&self, job: &Job) -> bool {
        Arc::ptr_eq(&self.config, &job.config)
    }

    fn take_up_to_date(&mut self, news: News, limits: Limits) -> Result<Live, Refusal> {
        let live = match (self.committed.take(), news) {
            (Some(live), News::Written(rows)) => live.with_rows(&rows),
            (_, News::All(rows) | News::Written(rows)) => Live::from_rows(self.config.clone(), limits, &rows),
        };
        live.map_err(|cause| Refusal::OtherConfiguration { context: self.name.clone(), cause: cause.to_string() })
    }
}
