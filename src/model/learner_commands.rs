//! Commands for one of the scene's learners, each by its place in the list.

use photovore_sim::Input;

use super::{Command, Model, Refusal};

#[derive(Clone)]
pub enum LearnerCommand {
    /// Makes it ignorant, in this run and in later ones, and keeps its curve to compare with.
    Forget(usize),
    /// Hands it to a server. With no `token`, it looks for the user's.
    #[cfg(not(target_arch = "wasm32"))]
    Connect { learner: usize, address: crate::remote::Address, token: Option<String> },
    /// Takes it back from its server.
    LearnHere(usize),
}

impl Command for LearnerCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let learners = model.playback.simulation().learners();
        match self {
            Self::Forget(learner) => {
                model.past_curves.keep(&learners[learner]);
                model.send(Input::Edits(model.scene().without_learned_state(learner)));
                Input::Forget(learner).run(model)
            }
            #[cfg(not(target_arch = "wasm32"))]
            Self::Connect { learner, address, token } => {
                let connected = model.servers.connect(&learners[learner], address, token.as_deref());
                Ok(connected.map_err(photovore_sim::scene::Problem::new)?)
            }
            Self::LearnHere(learner) => {
                model.servers.disconnect(&learners[learner].name);
                Input::Remote { learner, on: false }.run(model)
            }
        }
    }
}
