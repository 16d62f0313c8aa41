//! Commands for one of the scene's learners, each by its place in the list.

use photovore_sim::{Input, scene::Problem};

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
        match self {
            Self::Forget(learner) => Ok(model.setting_run_aside(|model| forget(model, learner))?),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Connect { learner, address, token } => {
                let connected =
                    model.servers.connect(&model.playback.simulation().learners()[learner], address, token.as_deref());
                Ok(connected.map_err(Problem::new)?)
            }
            Self::LearnHere(learner) => {
                model.servers.disconnect(&model.playback.simulation().learners()[learner].name);
                Input::Remote { learner, on: false }.run(model)
            }
        }
    }
}

fn forget(model: &mut Model, learner: usize) -> Result<(), Problem> {
    let (before, edits) =
        (model.simulation().learners()[learner].clone(), model.scene().without_learned_state(learner));
    model.send_to_run(Input::Forget(learner))?;
    if !edits.is_empty() {
        model.send_to_run(Input::Edits(edits))?;
    }
    model.past_curves.keep(&before);
    Ok(())
}
