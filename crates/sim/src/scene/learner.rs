//! VSLA learners, and the Pong court. What a learner does is in its XML.

use std::sync::Arc;

use photovore_files::{Diagnostic, Source, did_you_mean};

use super::{ItemKind, Opponent, Problem, Scene, limits, table::table};

table! {
    /// All who name one learner share what it learns.
    pub struct Learner {
        /// What robots and paddles call it by.
        name: String;
        /// The file that configures it.
        xml: String;
        /// Which `Id` or `Id:Session` of that file. The first, if empty.
        context: String = String::new();
        /// A file of learned state to start from. If empty, it starts ignorant.
        state: String = String::new();
        /// An update scheme in place of the file's.
        scheme: Option<vsla::Scheme> = None;
    }
}

table! {
    pub struct Pong {
        /// The learner on the right.
        learner: String;
        /// Who plays on the left.
        opponent: Opponent = Opponent::Scripted;
        /// The ball's time from one paddle to the other. The paddles keep pace.
        crossing_s: f32 = 1.2, "s" in 0.001..=60.0;
        /// Between two learners, chance sets each return's slope and ends each rally, so that they can't repeat one.
        mixed_rallies: bool = true;
    }
}

/// What the learner's reader found in the XML that `source` holds.
pub fn xml_diagnostic(source: &Source, found: &vsla::Diagnostic) -> Diagnostic {
    source.error(found.span.clone(), &found.message)
}

impl Learner {
    /// Its configuration, if `xml` were the text of its file.
    pub(super) fn config_in(&self, xml: &str) -> Result<Arc<vsla::Config>, Problem> {
        let all = vsla::Learners::parse(xml).map_err(|found| {
            Problem::new(xml_diagnostic(&Source::new(&self.xml, xml), &found).to_string()).within("xml")
        })?;
        let config = if self.context.is_empty() { Some(all.first()) } else { all.find(&self.context) };
        config.cloned().ok_or_else(|| {
            let known: Vec<String> = all.configs().iter().map(|config| config.context_name()).collect();
            let hint = did_you_mean(&self.context, known.iter().map(String::as_str));
            Problem::new(format!("{} has no `{}`; {hint}", self.xml, self.context)).within("context")
        })
    }
}

impl Scene {
    pub fn learner_named(&self, name: &str) -> Result<(usize, &Learner), Problem> {
        self.learners.iter().enumerate().find(|(_, learner)| learner.name == name).ok_or_else(|| {
            let hint = did_you_mean(name, self.learners.iter().map(|learner| learner.name.as_str()));
            Problem::new(format!("`learners` has none named `{name}`; {hint}"))
        })
    }

    pub fn learner_config(&self, learner: &Learner) -> Result<Arc<vsla::Config>, Problem> {
        learner.config_in(self.file(&learner.xml, limits::XML).map_err(|problem| problem.within("xml"))?)
    }

    /// The learner as a run starts with it.
    pub fn learner_context(&self, learner: &Learner) -> Result<vsla::Context, Problem> {
        let mut context = vsla::Context::new(self.learner_config(learner)?);
        if let Some(scheme) = learner.scheme {
            context.set_scheme(scheme).map_err(|error| Problem::new(error.to_string()).within("scheme"))?;
        }
        if !learner.state.is_empty() {
            let state = self.file(&learner.state, limits::LEARNED_STATE).map_err(|problem| problem.within("state"))?;
            context.load(state).map_err(|error| Problem::new(format!("{}: {error}", learner.state)).within("state"))?;
        }
        Ok(context)
    }

    pub(super) fn validate_learners(&self) -> Result<(), Problem> {
        for (index, learner) in self.learners.iter().enumerate() {
            let here = |problem: Problem| problem.within_slot(ItemKind::Learner.at(index));
            if self.learner_named(&learner.name)?.0 != index {
                return Err(here(
                    Problem::new(format!("there is already a learner named `{}`", learner.name)).within("name"),
                ));
            }
            self.learner_context(learner).map_err(here)?;
        }
        let Some(pong) = &self.pong else { return Ok(()) };
        if [ItemKind::Robot, ItemKind::Swarm, ItemKind::Puck, ItemKind::Wall].iter().any(|&kind| self.count(kind) > 0) {
            return Err(
                Problem::new("the court fills the arena, so a Pong scene has no robots, pucks or walls").within("pong")
            );
        }
        pong.learners().try_for_each(|(field, name)| {
            self.learner_named(name).map(drop).map_err(|problem| problem.within(field).within("pong"))
        })
    }
}

impl Pong {
    /// The learners that play, each after the field that names it.
    pub fn learners(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let second = match &self.opponent {
            Opponent::Learner(name) => Some(("opponent", name.as_str())),
            _ => None,
        };
        std::iter::once(("learner", self.learner.as_str())).chain(second)
    }
}
