//! A run as a file.

use photovore_files::{Diagnostic, Limit, Source};

use super::{Run, migrate::StoredRun};
use crate::{
    scene::{self, Problem, syntax},
    simulation::Input,
};

impl Run {
    pub const EXTENSION: &str = "run";
    pub const LIMIT: Limit = Limit { megabytes: 256, kind: "a saved run" };

    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        Self::LIMIT.check(&source.name, source.text.len())?;
        let stored = syntax::parse(source, Self::VERSION, |run: &StoredRun| run.version)?;
        let run = Self::try_from(stored).map_err(|problem| problem.report(source))?;
        run.validate().map_err(|problem| problem.report(source))?;
        Ok(run)
    }

    fn validate(&self) -> Result<(), Problem> {
        let disordered = |field: &str| {
            Err(Problem::new("these must be in order of tick, and not after the run's end").within(field))
        };
        // Bringing an old run up to date adds these, and must not get it refused.
        let sent = self.inputs.iter().filter(|(_, input)| !matches!(input, Input::CarryOn(_)));
        if self.scene.version > scene::VERSION {
            return Err(Problem::new("this scene is from a later version; update Photovore")
                .within("version")
                .within("scene"));
        } else if sent.count() > Self::MOST_INPUTS {
            return Err(Problem::new(format!("this passes the limit of {} inputs", Self::MOST_INPUTS)).within("inputs"));
        } else if !self.inputs.iter().map(|(tick, _)| tick).chain([&self.ticks]).is_sorted() {
            return disordered("inputs");
        } else if !self.checkpoints.iter().map(|(tick, _)| tick).chain([&self.ticks]).is_sorted() {
            return disordered("checkpoints");
        }
        self.solver.validate().map_err(|problem| problem.within("solver"))?;
        self.scene.validate().map_err(|problem| problem.within("scene"))
    }

    pub fn to_ron(&self) -> String {
        syntax::write(self, 2)
    }

    /// The text to save under `name`. A run that would be too large to open again is refused.
    pub fn to_file_text(&self, name: &str) -> Result<String, Diagnostic> {
        let text = self.to_ron();
        Self::LIMIT.check(name, text.len())?;
        Ok(text)
    }

    /// Writes the whole file or nothing.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Diagnostic> {
        use photovore_files::{Kind, Outputs};

        let path = path.as_ref();
        Outputs::default().create(path, Kind::RUN)?.fill(self.to_file_text(&path.display().to_string())?)
    }
}
