//! The first transaction, which settles what happens to stored state when the XML has changed.

use std::{
    thread,
    time::{Duration, Instant},
};

use tokio::sync::watch;
use vsla::Learners;

use super::{
    batch::Contexts,
    live::{Limits, Live},
    slot::{self, Slot, State},
};
use crate::{
    Error, Options,
    store::{self, Store, StoreError},
    terminal::say,
};

/// A name must fit a request, and a database's index.
const CONTEXT_NAME_BYTES: usize = 256;
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub fn open(config_name: &str, learners: &Learners, options: &Options) -> Result<Contexts, Error> {
    let limits = Limits { robots: options.max_robots as usize, robot_idle_ms: u64::from(options.robot_idle_s) * 1000 };
    let mut slots: Vec<Slot> = learners.configs().iter().map(|config| Slot::new(config, limits)).collect();
    let is_served = |name: &String| slots.iter().any(|slot| slot.name == *name);
    let unservable = |cause| Err(Error::Config { config: config_name.into(), cause });
    if slots.iter().any(|slot| slot.name.len() > CONTEXT_NAME_BYTES) {
        return unservable(format!("a manager's `Id` and `Session` together are over {CONTEXT_NAME_BYTES} bytes"));
    }
    if let Some(unknown) = options.discard_changed.iter().find(|name| !is_served(name)) {
        return unservable(format!("it has no context `{unknown}` for --discard-changed"));
    }

    let (mut store, store_name) = store::choose(config_name, options)?;
    let unusable = |cause: StoreError| Error::Store { store: store_name.clone(), cause: cause.to_string() };
    let mut notes = vec![format!("learned state is in {store_name}")];
    let stored = store.create(&slots.iter().map(|slot| slot.name.as_str()).collect::<Vec<_>>()).map_err(unusable)?;
    let unserved: Vec<&String> = stored.iter().filter(|name| !is_served(name)).collect();
    for gone in &unserved {
        notes.push(format!("warning: {config_name} has no context `{gone}`: its state is kept, and is not served"));
    }

    lock_all(&mut *store, &mut slots, 2 * Duration::from_secs(options.store_timeout_s.into())).map_err(unusable)?;
    if unserved.is_empty() && slots.iter().all(|slot| matches!(slot.state, State::Empty)) {
        notes.push(format!("{store_name} was missing or empty, so learning begins from nothing"));
    }
    let mut changes = Vec::new();
    for slot in &mut slots {
        let context = &slot.name;
        match &slot.state {
            State::Live(_) => continue,
            State::Misfit { cause, holds_learning: true } if options.discard_changed.contains(context) => {
                notes.push(format!("warning: discarded what `{context}` had learned: {cause}"));
            }
            State::Misfit { cause, holds_learning: true } => {
                let (config, context, cause) = (config_name.into(), context.clone(), cause.clone());
                return Err(Error::Changed { store: store_name, config, context, cause });
            }
            State::Misfit { .. } | State::Empty | State::Unread => {}
        }
        let mut live = Live::new(slot.config.clone(), limits);
        changes.extend(live.take_change());
        slot.state = State::Live(live.into());
    }
    store.commit(&changes).map_err(unusable)?;
    notes.into_iter().for_each(say);
    Ok(Contexts { store, store_name, slots, health: watch::Sender::new(Ok(())), failure: None })
}

/// `patience` is long enough for a stalled replica to lose its locks.
fn lock_all(store: &mut dyn Store, slots: &mut [Slot], patience: Duration) -> Result<(), StoreError> {
    let mut deadline = None;
    loop {
        slot::lock(store, &mut slots.iter_mut().collect::<Vec<_>>())?;
        let Some(locked) = slots.iter().find(|slot| slot.holder.is_some()) else { return Ok(()) };
        if Instant::now() > *deadline.get_or_insert(Instant::now() + patience) {
            return Err(format!("it has `{}`, but {}", locked.name, locked.trouble().unwrap_or_default()).into());
        }
        store.commit(&[])?;
        thread::sleep(RETRY_INTERVAL);
    }
}
