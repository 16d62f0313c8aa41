//! Learners that the user has handed to a server. Nothing else ever opens a connection.

use super::Playground;
use crate::remote::{Address, Connection, Status};

impl Playground {
    /// With no `token`, it looks for the user's.
    pub fn connect(&mut self, learner: usize, address: Address, token: Option<&str>) -> Result<(), String> {
        let learner = &self.playback.simulation().learners()[learner];
        let connection = Connection::open(address, token, &learner.name, learner.context.config().clone())?;
        self.connections.retain(|other| other.learner != connection.learner);
        self.connections.push(connection);
        Ok(())
    }

    pub fn connection(&self, learner: usize) -> Option<&Connection> {
        let name = &self.simulation().learners().get(learner)?.name;
        self.connections.iter().find(|connection| connection.learner == *name)
    }

    /// False while the world must wait for an answer.
    pub(super) fn may_step(&mut self) -> bool {
        let (mut may_step, mut ended) = (true, None);
        self.connections.retain_mut(|connection| match connection.exchange(&mut self.playback) {
            Ok(is_ready) => {
                may_step &= is_ready;
                true
            }
            Err(cause) => {
                ended = Some(format!("Disconnected from {}: {cause}.", connection.address));
                false
            }
        });
        ended.into_iter().for_each(|text| self.warn(text));
        may_step
    }

    /// Why a learner that is handed to a server gets no answers.
    pub(super) fn cause_of_silence(&self, learner: usize) -> Option<&str> {
        match self.connection(learner).map(|connection| &connection.status) {
            None => Some(super::NOT_CONNECTED),
            Some(Status::Offline(cause)) => Some(cause),
            Some(Status::Connecting | Status::Online) => None,
        }
    }

    pub(super) fn disconnect(&mut self, keeps: impl Fn(&str) -> bool) {
        self.connections.retain(|connection| keeps(&connection.learner));
    }
}
