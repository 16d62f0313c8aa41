//! Edits of a learner's XML that leave the rest of the scene in step with it.

use std::sync::Arc;

use photovore_files::Source;

use super::{Edit, Learner, Problem, Scene, limits, xml_diagnostic};

impl Scene {
    /// Writes `scheme` into a learner's XML, and clears its override. If others use that context too, it gets a copy.
    pub fn edits_to_set_scheme(&self, learner: usize, scheme: vsla::Scheme) -> Result<Vec<Edit>, Problem> {
        let own = self.learners.get(learner).ok_or_else(|| Problem::new("there is no such learner"))?;
        scheme.validate().map_err(|error| Problem::new(error.to_string()))?;
        let (context, before) = (self.learner_config(own)?.context_name(), self.file(&own.xml, limits::XML)?);
        let text = vsla::with_scheme(before, &context, scheme)
            .map_err(|found| Problem::new(xml_diagnostic(&Source::new(&own.xml, before), &found).to_string()))?;

        let (mut edits, mut changed) = (Vec::new(), Learner { scheme: None, ..own.clone() });
        if text != before {
            let shares_context = |other: &&Learner| {
                other.xml == own.xml && self.learner_config(other).is_ok_and(|it| it.context_name() == context)
            };
            if self.learners.iter().filter(shares_context).count() > 1 {
                changed.xml = self.name_for_a_copy(&own.xml);
            }
            edits.push(Edit::File { name: changed.xml.clone(), text: Some(text.into()) });
        }
        edits.extend((changed != *own).then(|| Edit::Replace(learner, changed.into())));
        Ok(edits)
    }

    /// Writes any file. Where it is a learner's XML, an override that would hide its new scheme goes, and so does state
    /// that it can no longer start from.
    pub fn edits_to_write_file(&self, name: &str, text: Arc<str>) -> Vec<Edit> {
        let mut edits = vec![Edit::File { name: name.into(), text: Some(text.clone()) }];
        let mut learners = self.learners.clone();
        for (index, learner) in learners.iter_mut().enumerate().filter(|(_, learner)| learner.xml == name) {
            let (Ok(before), Ok(after)) = (self.learner_config(learner), learner.config_in(&text)) else { continue };
            if after.scheme() != before.scheme() {
                learner.scheme = None;
            }
            if self.files.get(&learner.state).is_some_and(|state| vsla::Context::new(after).load(state).is_err()) {
                learner.state.clear();
            }
            if *learner != self.learners[index] {
                edits.push(Edit::Replace(index, learner.clone().into()));
            }
        }
        let is_unused = |state: &&String| !state.is_empty() && learners.iter().all(|it| it.state != **state);
        let unused = self.learners.iter().map(|learner| &learner.state).filter(is_unused);
        edits.extend(unused.map(|state| Edit::File { name: state.clone(), text: None }));
        edits
    }

    /// `pong-2.xml` for `learners/pong.xml`.
    fn name_for_a_copy(&self, file: &str) -> String {
        let stem = file.rsplit(['/', '\\']).next().unwrap_or(file).trim_end_matches(".xml");
        let mut names = (2_usize..).map(|number| format!("{stem}-{number}.xml"));
        names.find(|name| !self.files.contains_key(name)).unwrap_or_default()
    }
}
