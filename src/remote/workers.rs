//! The two threads of a connection: one sends events in order, and one watches what the server has learned.

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use bevy::platform::time::Instant;
use photovore_sim::learners::remote::Question;
use vsla::{Context, StrategyId};

use super::Caller;

const WATCH_INTERVAL: Duration = Duration::from_secs(1);

pub struct Call {
    pub stint: u64,
    pub question: Question,
}

pub enum News {
    /// One for each call, up to the first of a stint that fails.
    Answer {
        stint: u64,
        action: Result<Option<StrategyId>, String>,
    },
    Learned(Result<Context, String>),
}

pub fn start(caller: Caller) -> (mpsc::Sender<Call>, mpsc::Receiver<News>) {
    let ((calls, queue), (answers, news)) = (mpsc::channel(), mpsc::channel());
    let caller = Arc::new(caller);
    let (watcher, sightings) = (caller.clone(), answers.clone());
    thread::spawn(move || {
        let (mut failed_stint, mut last_stints) = (None, BTreeMap::new());
        for Call { stint, question } in queue {
            if failed_stint != Some(stint) {
                let was_interrupted = last_stints.insert(question.asker, stint) != Some(stint);
                let action = caller.tell(question, was_interrupted);
                failed_stint = action.is_err().then_some(stint);
                if answers.send(News::Answer { stint, action }).is_err() {
                    return;
                }
            }
        }
    });
    thread::spawn(move || {
        loop {
            let (started, learned) = (Instant::now(), watcher.learned());
            // A large state is fetched less often, so that watching it never keeps the server busy.
            let rest = if learned.is_ok() { WATCH_INTERVAL.max(5 * started.elapsed()) } else { WATCH_INTERVAL };
            if sightings.send(News::Learned(learned)).is_err() {
                return;
            }
            thread::sleep(rest);
        }
    });
    (calls, news)
}
