//! Learners that the user has handed to a server. Nothing else ever opens a connection.

use photovore_sim::{Playback, learners::SharedLearner};

use crate::remote::{Address, Connection, Status};

#[derive(Default)]
pub struct Servers {
    connections: Vec<Connection>,
    /// Why a connection has ended, until the user has been told.
    loss: Option<String>,
}

impl Servers {
    pub fn connection(&self, learner: &str) -> Option<&Connection> {
        self.connections.iter().find(|connection| connection.learner == learner)
    }

    pub(super) fn connect(
        &mut self,
        learner: &SharedLearner,
        address: Address,
        token: Option<&str>,
    ) -> Result<(), String> {
        let connection = Connection::open(address, token, &learner.name, learner.context.config().clone())?;
        self.disconnect(&learner.name);
        self.connections.push(connection);
        Ok(())
    }

    pub(super) fn disconnect(&mut self, learner: &str) {
        self.connections.retain(|connection| connection.learner != learner);
    }

    /// Carries questions and answers. False while the world must wait for one.
    pub(super) fn exchange(&mut self, playback: &mut Playback) -> bool {
        let mut may_step = true;
        self.connections.retain_mut(|connection| match connection.exchange(playback) {
            Ok(is_ready) => {
                may_step &= is_ready;
                true
            }
            Err(cause) => {
                self.loss = Some(format!("Disconnected from {}: {cause}.", connection.address));
                false
            }
        });
        may_step
    }

    pub(super) fn take_loss(&mut self) -> Option<String> {
        self.loss.take()
    }

    /// Why a learner that is handed to a server gets no answers.
    pub(super) fn cause_of_silence(&self, learner: &str) -> Option<&str> {
        match self.connection(learner).map(|connection| &connection.status) {
            None => Some(super::NOT_CONNECTED),
            Some(Status::Offline(cause)) => Some(cause),
            Some(Status::Connecting | Status::Online) => None,
        }
    }
}
