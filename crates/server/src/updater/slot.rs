//! What this server knows of each context, and how it catches up with the store.

use std::{mem, sync::Arc, time::Instant};

use vsla::Config;

use super::{
    clock::Reading,
    live::{Limits, Live},
    rows,
};
use crate::{
    refusal::Refusal,
    store::{News, Store, StoreError},
};

pub struct Slot {
    pub name: String,
    pub config: Arc<Config>,
    pub limits: Limits,
    pub state: State,
    /// Who kept it from the last transaction.
    pub holder: Option<String>,
    /// Why the operator was last told that it can't be served.
    pub reported: Option<String>,
}

pub enum State {
    Unread,
    Live(Box<Live>),
    /// The store holds nothing for it. Only a start takes that for a new context.
    Empty,
    Misfit {
        cause: String,
        holds_learning: bool,
    },
}

/// Begins a transaction in which no slot is [`State::Unread`], unless it has a holder.
pub fn lock(store: &mut dyn Store, slots: &mut [&mut Slot]) -> Result<Reading, StoreError> {
    let reading = begin(store, slots)?;
    if !slots.iter().any(|slot| slot.needs_reading()) {
        return Ok(reading);
    }
    // A large context takes long to read, and no other replica should wait for that.
    store.commit(&[])?;
    slots.iter_mut().try_for_each(|slot| slot.read(store))?;
    let reading = begin(store, slots)?;
    // If it has gone stale again, only the lock ensures an end.
    slots.iter_mut().try_for_each(|slot| slot.read(store))?;
    Ok(reading)
}

fn begin(store: &mut dyn Store, slots: &mut [&mut Slot]) -> Result<Reading, StoreError> {
    let asked = Instant::now();
    let begun = store.begin(&slots.iter().map(|slot| slot.name.as_str()).collect::<Vec<_>>())?;
    let reading = Reading { store_ms: begun.now_ms, asked, answered: Instant::now() };
    slots.iter_mut().zip(begun.news).for_each(|(slot, news)| slot.hear(news));
    Ok(reading)
}

impl Slot {
    pub fn new(config: &Arc<Config>, limits: Limits) -> Self {
        let (name, config) = (config.context_name(), config.clone());
        Self { name, config, limits, state: State::Unread, holder: None, reported: None }
    }

    /// The context, or else what to tell its callers.
    pub fn live(&mut self) -> Result<&mut Live, Refusal> {
        match &mut self.state {
            _ if self.holder.is_some() => Err(Refusal::Unavailable("another session has locked the context")),
            State::Live(live) => Ok(live),
            State::Unread => Err(Refusal::STORE_FAILED),
            State::Empty => Err(Refusal::Unavailable("it has lost the context")),
            State::Misfit { cause, .. } => {
                Err(Refusal::OtherConfiguration { context: self.name.clone(), cause: cause.clone() })
            }
        }
    }

    /// Why it can't be served, for the operator.
    pub fn trouble(&self) -> Option<String> {
        match (&self.holder, &self.state) {
            (Some(holder), _) => Some(format!("it is locked by PostgreSQL's {holder}")),
            (_, State::Unread | State::Live(_)) => None,
            (_, State::Empty) => Some("the store has lost it: restore a backup, or restart to begin it anew".into()),
            (_, State::Misfit { cause, .. }) => Some(format!("another XML has taken it over: {cause}")),
        }
    }

    fn needs_reading(&self) -> bool {
        matches!(self.state, State::Unread) && self.holder.is_none()
    }

    fn hear(&mut self, news: News) {
        self.holder = None;
        match news {
            News::Locked(holder) => self.holder = Some(holder),
            News::Missing => self.state = State::Empty,
            News::Stale => self.state = State::Unread,
            News::Written(rows) if rows.is_empty() => {}
            News::Written(rows) => {
                self.state = match mem::replace(&mut self.state, State::Unread) {
                    State::Live(mut live) => live.amend(&rows).map_or(State::Unread, |()| State::Live(live)),
                    // Another XML's state stays so until all of it is replaced, which makes it stale.
                    misfit @ State::Misfit { .. } => misfit,
                    State::Unread | State::Empty => State::Unread,
                }
            }
        }
    }

    fn read(&mut self, store: &mut dyn Store) -> Result<(), StoreError> {
        if self.needs_reading() {
            let rows = store.read(&self.name)?;
            self.state = match Live::from_rows(self.config.clone(), self.limits, &rows) {
                _ if rows.is_empty() => State::Empty,
                Ok(live) => State::Live(live.into()),
                Err(cause) => State::Misfit { cause: cause.to_string(), holds_learning: rows::hold_learning(&rows) },
            };
        }
        Ok(())
    }
}
