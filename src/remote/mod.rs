//! Carries a world's questions to a learner service, and its answers back as inputs. No call here waits for the network.
//!
//! An answer that is on its way holds the world back, never the caller, so a run is the same at any speed.

mod address;
mod caller;
mod workers;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, mpsc},
};

use caller::Caller;
use photovore_sim::{Input, Playback, learners::remote::Question};
use vsla::{Config, Context, StrategyId};
use workers::{Call, News};

pub use address::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Connecting,
    Online,
    /// With the cause. It keeps trying.
    Offline(String),
}

/// One of a scene's learners, served from elsewhere. Dropping it ends its threads.
pub struct Connection {
    pub address: Address,
    /// The learner's name in the scene.
    pub learner: String,
    pub status: Status,
    /// What the server had learned when it was last asked.
    pub learned: Option<Context>,
    config: Arc<Config>,
    calls: mpsc::Sender<Call>,
    news: Mutex<mpsc::Receiver<News>>,
    /// Counts the unbroken stretches of events. See [`Self::start_afresh`].
    stint: u64,
    /// Oldest first, each with its answer once that has come.
    sent: VecDeque<(Question, Option<Option<StrategyId>>)>,
    next_question: u64,
    last_tick: u64,
}

impl Connection {
    /// `config` is the learner's own, which the server's must match. With no `token`, it looks for the user's.
    pub fn open(address: Address, token: Option<&str>, learner: &str, config: Arc<Config>) -> Result<Self, String> {
        let caller = Caller::new(&address, token, config.clone())?;
        let (calls, news) = workers::start(caller);
        Ok(Self {
            address,
            learner: learner.into(),
            status: Status::Connecting,
            learned: None,
            config,
            calls,
            news: Mutex::new(news),
            stint: 0,
            sent: VecDeque::new(),
            next_question: 0,
            last_tick: u64::MAX,
        })
    }

    /// Call before each step. Tells whether the world may take it. After an error, the connection is of no more use.
    pub fn exchange(&mut self, playback: &mut Playback) -> Result<bool, String> {
        self.read_news();
        // The past has its answers.
        if playback.tick() < playback.last_tick() {
            return Ok(true);
        }
        let learners = playback.simulation().learners();
        let learner = learners.iter().position(|it| it.name == self.learner).ok_or("its learner was removed")?;
        let config = learners[learner].context.config();
        if !Arc::ptr_eq(config, &self.config) {
            let before = std::mem::replace(&mut self.config, config.clone());
            if !before.means_the_same_as(config) || before.context_name() != config.context_name() {
                return Err("its learner's XML was changed".into());
            }
        }
        let is_new_run = std::mem::replace(&mut self.last_tick, playback.tick()) > playback.tick();
        let Some(remote) = &learners[learner].remote else {
            self.start_afresh();
            self.next_question = 0;
            playback.send(Input::Remote { learner, on: true }).map_err(|problem| problem.cause)?;
            return Ok(self.status != Status::Connecting);
        };

        if is_new_run {
            self.start_afresh();
        } else if self.status == Status::Online {
            for question in remote.latest_questions().iter().filter(|question| question.number >= self.next_question) {
                self.calls.send(Call { stint: self.stint, question: question.clone() }).map_err(|it| it.to_string())?;
                self.sent.push_back((question.clone(), None));
            }
        }
        self.next_question = remote.asked();

        let mut answers = Vec::new();
        while let Some((Question { asker, number, .. }, answer)) = self.sent.pop_front_if(|sent| sent.1.is_some()) {
            let action = answer.flatten().filter(|_| remote.awaits(asker, number));
            answers.extend(action.map(|action| Input::Answer { learner, asker, action }));
        }
        answers.into_iter().try_for_each(|answer| playback.send(answer).map(drop)).map_err(|problem| problem.cause)?;
        let is_due = self.sent.front().is_some_and(|(question, _)| playback.tick() >= question.deadline_tick());
        Ok(self.status != Status::Connecting && !is_due)
    }

    fn read_news(&mut self) {
        while let Some(news) = self.news.get_mut().ok().and_then(|news| news.try_recv().ok()) {
            match news {
                News::Learned(Ok(learned)) => (self.status, self.learned) = (Status::Online, Some(learned)),
                News::Answer { stint, .. } if stint != self.stint => {}
                News::Answer { action: Ok(action), .. } => {
                    self.sent.iter_mut().filter(|sent| sent.1.is_none()).take(1).for_each(|sent| sent.1 = Some(action));
                }
                News::Learned(Err(cause)) | News::Answer { action: Err(cause), .. } => {
                    self.status = Status::Offline(cause);
                    self.start_afresh();
                }
            }
        }
    }

    /// Has each robot say that it was interrupted. After a gap or a rewind, the server would otherwise credit its last
    /// choice with what followed some other action.
    fn start_afresh(&mut self) {
        self.stint += 1;
        self.sent.clear();
    }
}
