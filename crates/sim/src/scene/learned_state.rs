//! The edits that give a learner a state to start from, and take it away.

use photovore_files::{Diagnostic, Source};

use super::{Edit, Learner, Scene};

impl Scene {
    /// The edits that give a learner the state in `saved`, unless that is from another configuration.
    pub fn learned_state_edits(&self, index: usize, saved: &Source) -> Result<Vec<Edit>, Diagnostic> {
        let refuse = |cause: String| Diagnostic::new(&saved.name, cause);
        let learner = &self.learners[index];
        let config = self.learner_config(learner).map_err(|problem| refuse(problem.to_string()))?;
        vsla::Context::new(config).load(&saved.text).map_err(|error| refuse(error.to_string()))?;
        // A name that differs from the last makes even the same text load again.
        let name = ["a", "b"]
            .map(|turn| format!("learned-{index}{turn}.json"))
            .into_iter()
            .find(|name| *name != learner.state);
        let state = name.unwrap_or_default();
        let mut edits = self.without_learned_state(index);
        edits.push(Edit::File { name: state.clone(), text: Some(saved.text.as_str().into()) });
        edits.push(Edit::Replace(index, Learner { state, ..learner.clone() }.into()));
        Ok(edits)
    }

    /// The edits after which a learner starts its runs ignorant.
    pub fn without_learned_state(&self, index: usize) -> Vec<Edit> {
        let learner = &self.learners[index];
        let users = self.learners.iter().filter(|other| other.state == learner.state).count();
        let unused = (users == 1).then(|| Edit::File { name: learner.state.clone(), text: None });
        let unlinked = Edit::Replace(index, Learner { state: String::new(), ..learner.clone() }.into());
        if learner.state.is_empty() { Vec::new() } else { unused.into_iter().chain([unlinked]).collect() }
    }
}
