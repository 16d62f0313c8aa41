//! What every brain is.

use photovore_brain::Pulses;

use super::{BrainConfig, BrainIo, Detail, Fault};
use crate::{learners::Reason, state_list::StateList};

/// One robot's brain. It must be `Clone`, which is how it gets into a snapshot.
pub trait Brain: CloneBrain + Send + Sync {
    /// The pulses to send until it next decides. With none, the wheels stand still.
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses>;

    /// Lists what its later decisions depend on, and what it counts as a result, for the state hash.
    fn list_state(&self, list: &mut StateList);

    /// One sentence on why it is doing what it does.
    fn explain(&self, config: &BrainConfig) -> String;

    /// The rest of its inspector.
    fn inspect(&self, _config: &BrainConfig) -> Vec<Detail> {
        Vec::new()
    }

    /// Takes its learner's advice. Gives new pulses if it acts on that at once.
    fn obey(&mut self, _advice: &Advice, _config: &BrainConfig) -> Option<Pulses> {
        None
    }

    /// How often it has run into something, if it counts that.
    fn bumps(&self) -> Option<u64> {
        None
    }

    /// Why it has stopped for good, if it has.
    fn fault(&self) -> Option<&Fault> {
        None
    }

    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// What a learner tells a robot to do.
pub struct Advice<'a> {
    pub strategy: &'a vsla::Strategy,
    pub reason: &'a Reason,
    pub context: &'a vsla::Context,
    pub now_ms: u64,
}

pub trait CloneBrain {
    fn boxed_clone(&self) -> Box<dyn Brain>;
}

impl<T: Brain + Clone + 'static> CloneBrain for T {
    fn boxed_clone(&self) -> Box<dyn Brain> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Brain> {
    fn clone(&self) -> Self {
        (**self).boxed_clone()
    }
}
