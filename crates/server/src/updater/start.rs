//! The first transaction, which settles what happens to stored state when the XML has changed.

use tokio::sync::watch;
use vsla::Learners;

use super::{
    batch::{Contexts, Slot},
    live::{Limits, Live},
    rows,
};
use crate::{
    Error, Options,
    store::{self, News, StoreError},
    terminal::say,
};

/// A name must fit a request, and a database's index.
const CONTEXT_NAME_BYTES: usize = 256;

pub fn open(config_name: &str, learners: &Learners, options: &Options) -> Result<Contexts, Error> {
    let slots = learners.configs().iter();
    let mut slots: Vec<Slot> =
        slots.map(|config| Slot { name: config.context_name(), config: config.clone(), committed: None }).collect();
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
    for gone in store.contexts().map_err(unusable)?.iter().filter(|name| !is_served(name)) {
        notes.push(format!("warning: {config_name} has no context `{gone}`: its state is kept, and is not served"));
    }

    let limits = Limits { robots: options.max_robots as usize, robot_idle_ms: u64::from(options.robot_idle_s) * 1000 };
    let begun = store.begin(&slots.iter().map(Slot::wanted).collect::<Vec<_>>()).map_err(unusable)?;
    let mut changes = Vec::new();
    for (slot, News::All(rows) | News::Written(rows)) in slots.iter_mut().zip(begun.news) {
        let context = &slot.name;
        let mut live = match Live::from_rows(slot.config.clone(), limits, &rows) {
            Ok(live) => live,
            Err(_) if !rows::hold_learning(&rows) => Live::new(slot.config.clone(), limits),
            Err(cause) if options.discard_changed.contains(context) => {
                notes.push(format!("warning: discarded what `{context}` had learned: {cause}"));
                Live::new(slot.config.clone(), limits)
            }
            Err(cause) => {
                let (config, context, cause) = (config_name.into(), context.clone(), cause.to_string());
                return Err(Error::Changed { store: store_name, config, context, cause });
            }
        };
        changes.extend(live.take_change());
        slot.committed = Some(live);
    }
    store.commit(&changes).map_err(unusable)?;
    notes.into_iter().for_each(say);
    Ok(Contexts { store, store_name, slots, limits, is_store_up: watch::Sender::new(true) })
}
