//! One transaction: catch up with the store, run the jobs, commit, and only then answer.

use std::sync::Arc;

use tokio::sync::watch;
use vsla::Config;

use super::{
    live::Live,
    slot::{self, Slot, State},
};
use crate::{
    refusal::Refusal,
    store::{Store, StoreError},
    terminal::say,
};

/// A job or a reply that is dropped tells its caller that the store is unavailable.
pub struct Job {
    pub config: Arc<Config>,
    pub work: Box<dyn FnOnce(Result<&mut Live, Refusal>) -> Reply + Send>,
}

pub type Reply = Box<dyn FnOnce()>;

/// An error if no context can be served. One that can't must not take the others out of a load balancer.
pub type Health = Result<(), Refusal>;

pub struct Contexts {
    pub store: Box<dyn Store>,
    pub store_name: String,
    pub slots: Vec<Slot>,
    pub health: watch::Sender<Health>,
    /// Why the last transaction failed.
    pub failure: Option<String>,
}

impl Contexts {
    /// Tells whether the store worked.
    pub fn run(&mut self, jobs: Vec<Job>, visits_all: bool) -> bool {
        let result = self.transact(jobs, visits_all);
        self.report(result.as_ref().err().map(StoreError::to_string));
        result.into_iter().flatten().for_each(|reply| reply());
        self.failure.is_none()
    }

    fn transact(&mut self, mut jobs: Vec<Job>, visits_all: bool) -> Result<Vec<Reply>, StoreError> {
        let is_probe = self.failure.is_some() && jobs.is_empty();
        let serves = |config: &Arc<Config>, job: &Job| Arc::ptr_eq(config, &job.config);
        let is_wanted = |slot: &&mut Slot| visits_all || jobs.iter().any(|job| serves(&slot.config, job));
        let mut slots: Vec<&mut Slot> = self.slots.iter_mut().filter(is_wanted).collect();
        let reading = slot::lock(&mut *self.store, &mut slots)?;

        let (mut replies, mut changes) = (Vec::with_capacity(jobs.len()), Vec::new());
        for slot in &mut slots {
            let config = slot.config.clone();
            let mut live = slot.live();
            if let Ok(live) = &mut live {
                live.advance(reading);
                // A full store can still be read, so only a write shows that it is back.
                if is_probe {
                    live.touch();
                }
            }
            for job in jobs.extract_if(.., |job| serves(&config, job)) {
                replies.push((job.work)(live.as_deref_mut().map_err(|refusal| refusal.clone())));
            }
            changes.extend(live.ok().and_then(Live::take_change));
        }
        // Memory is never left ahead of the store.
        self.store.commit(&changes).inspect_err(|_| slots.iter_mut().for_each(|slot| slot.state = State::Unread))?;
        Ok(replies)
    }

    /// Says each cause once, and when it has passed.
    fn report(&mut self, failure: Option<String>) {
        if failure != self.failure {
            match &failure {
                None => say(format_args!("{} is back", self.store_name)),
                Some(cause) => say(format_args!("error: cannot use {}, so calls get 503: {cause}", self.store_name)),
            }
            self.failure = failure;
        }
        if self.failure.is_some() {
            self.health.send_modify(|health| *health = Err(Refusal::STORE_FAILED));
            return;
        }
        for slot in self.slots.iter_mut().filter(|slot| slot.holder.is_some() || !matches!(slot.state, State::Unread)) {
            let trouble = slot.trouble();
            if trouble != slot.reported {
                match &trouble {
                    None => say(format_args!("`{}` is served again", slot.name)),
                    Some(cause) => say(format_args!("error: cannot serve `{}`: {cause}", slot.name)),
                }
                slot.reported = trouble;
            }
        }
        let health = self.slots.iter_mut().map(|slot| slot.live().map(drop)).reduce(Result::or).unwrap_or(Ok(()));
        // Anyone may ask for the health, so it quotes no XML.
        let health = health.map_err(|refusal| match refusal {
            Refusal::OtherConfiguration { .. } => Refusal::Unavailable("another XML has taken over the context"),
            other => other,
        });
        self.health.send_modify(|old| *old = health);
    }
}
