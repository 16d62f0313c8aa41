//! What a sweep runs. A condition is one value of each factor, and a run is a condition with a seed.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use photovore_files::{Diagnostic, Outputs, Source, has_extension};
use photovore_sim::{
    self as sim, Goal, Loaded, Registry, Run, Simulation,
    history::Opened,
    scene::{Folder, Override, Scene},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Factor, shell};

const MOST_RUNS: usize = 100_000;
const MOST_CONDITIONS: usize = 1000;
/// Each is a row of `robots.csv`.
const MOST_ROBOTS_IN_ALL_RUNS: usize = 20_000_000;
/// A condition that starts with none of this many seeds is a mistake, and no matter of chance.
const MOST_SEEDS_TRIED: usize = 20;

/// What the sweep's folder calls its copy of the scene.
pub(super) const SCENE_FILE: &str = "scene.ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub first_seed: u64,
    pub seeds: usize,
    pub vary: Vec<Factor>,
    /// A run stops at whichever of these two comes first.
    pub seconds: Option<f64>,
    pub balls: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Of the program that began the sweep, and of its simulation.
    pub(super) version: String,
    pub(super) title: String,
    scene_hash: String,
    #[serde(flatten)]
    pub(super) settings: Settings,
    /// With every file that any condition names.
    #[serde(skip)]
    pub(super) scene: String,
    /// What that text holds. A plan that was read from a folder is only reported on, and has neither of these.
    #[serde(skip)]
    base: Scene,
    #[serde(skip)]
    inputs: BTreeSet<PathBuf>,
}

/// In the order of the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct RunId {
    pub condition: usize,
    pub seed: u64,
}

pub(super) fn digest(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

fn version() -> String {
    format!("{} (simulation {})", env!("CARGO_PKG_VERSION"), sim::VERSION)
}

impl Plan {
    /// Starts every condition once, so that a bad value is refused before anything runs.
    pub fn new(scene: &Path, set: &[Override], settings: Settings) -> anyhow::Result<Self> {
        ensure!(!has_extension(scene, Run::EXTENSION), "{}: a sweep needs a scene, not a saved run", scene.display());
        let mut paths = set.iter().map(|it| &it.path).chain(settings.vary.iter().map(|it| &it.path));
        ensure!(paths.all(|path| path != "seed"), "a sweep's seeds come from --seeds and --first-seed");
        settings.check()?;

        let (source, folder) = Scene::source(scene)?;
        let registry = Registry::default();
        let Loaded { scene: base, paths, .. } = registry.load_unchecked(&source, &folder, set)?;
        let mut plan = Self {
            version: version(),
            title: if base.name.is_empty() { "Sweep".into() } else { base.name.clone() },
            scene_hash: String::new(),
            settings,
            scene: String::new(),
            base,
            inputs: paths.into_iter().collect(),
        };
        let mut robots = 0;
        for condition in 0..plan.condition_count() {
            let open = |changes: &[Override]| Opened::read(&source, &folder, &[set, changes].concat(), &registry);
            let opened = plan.admit(condition, open).with_context(|| plan.describe(condition))?;
            let simulation = opened.playback.simulation();
            plan.settings.goal().check(simulation).map_err(|cause| Diagnostic::new(scene.display(), cause))?;
            robots += simulation.robots().len() * plan.settings.seeds;
            ensure!(
                robots <= MOST_ROBOTS_IN_ALL_RUNS,
                "this sweep passes the limit of {MOST_ROBOTS_IN_ALL_RUNS} robots in all its runs together"
            );
        }
        plan.scene = plan.base.to_ron();
        plan.scene_hash = digest(&plan.scene);
        // With every condition's files it may pass a limit, and then no run could be opened from the folder.
        registry.load_unchecked(&Source::new(SCENE_FILE, &plan.scene), &Folder::None, &[])?;
        Ok(plan)
    }

    /// Opens a condition as `run --set` does, takes in the files that it names, and makes sure that it runs that scene.
    fn admit(
        &mut self,
        condition: usize,
        open: impl Fn(&[Override]) -> Result<Opened, Diagnostic>,
    ) -> anyhow::Result<Opened> {
        let open_seed = |offset: usize| {
            let changes = self.overrides(RunId { condition, seed: self.settings.first_seed + offset as u64 });
            open(&changes).map(|opened| (changes, opened))
        };
        let mut other_seeds = (1..self.settings.seeds.min(MOST_SEEDS_TRIED)).filter_map(|at| open_seed(at).ok());
        let (changes, opened) = open_seed(0).or_else(|error| other_seeds.next().ok_or(error))?;
        self.base.files.extend(opened.linked.clone());
        self.inputs.extend(opened.paths.iter().cloned());

        let (mut ours, alone) = (self.base.with_all(&changes)?, opened.playback.simulation().scene());
        ours.files.retain(|name, _| alone.files.contains_key(name));
        ensure!(ours == **alone, "a sweep that varies `files` must have in each value every file that the scene names");
        Ok(opened)
    }

    pub(super) fn outputs(&self) -> Outputs {
        Outputs::sparing(&self.inputs)
    }

    pub fn run_count(&self) -> usize {
        self.condition_count() * self.settings.seeds
    }

    pub(super) fn condition_count(&self) -> usize {
        self.settings.condition_count()
    }

    /// Seed by seed, so that an unfinished sweep has something on every condition.
    pub(super) fn runs(&self) -> impl Iterator<Item = RunId> {
        (0..self.settings.seeds as u64).flat_map(|offset| {
            let seed = self.settings.first_seed + offset;
            (0..self.condition_count()).map(move |condition| RunId { condition, seed })
        })
    }

    /// Its place in the tables, counted from 0, if it is one of this sweep's.
    pub(super) fn index_of(&self, run: RunId) -> Option<usize> {
        let offset = usize::try_from(run.seed.checked_sub(self.settings.first_seed)?).ok()?;
        (offset < self.settings.seeds && run.condition < self.condition_count())
            .then(|| run.condition * self.settings.seeds + offset)
    }

    /// One value for each factor. The last factor changes fastest.
    pub(super) fn values(&self, condition: usize) -> Vec<Override> {
        let mut stride = self.condition_count();
        let pick = |Factor { path, values }: &Factor| {
            stride /= values.len();
            Override { path: path.clone(), value: values[condition / stride % values.len()].clone() }
        };
        self.settings.vary.iter().map(pick).collect()
    }

    pub(super) fn describe(&self, condition: usize) -> String {
        let values: Vec<String> = self.values(condition).iter().map(Override::to_string).collect();
        if values.is_empty() { "in the scene".into() } else { format!("with {}", values.join(" and ")) }
    }

    fn overrides(&self, run: RunId) -> Vec<Override> {
        let seed = Override { path: "seed".into(), value: run.seed.to_string() };
        self.values(run.condition).into_iter().chain([seed]).collect()
    }

    pub(super) fn start(&self, run: RunId) -> anyhow::Result<Simulation> {
        let scene = self.base.with_all(&self.overrides(run))?;
        Registry::default().validate(&scene)?;
        Ok(Simulation::new(scene)?)
    }

    /// Opens a run in the playground, from the sweep's folder.
    pub(super) fn command(&self, run: RunId) -> String {
        let values = self.values(run.condition).into_iter().flat_map(|value| ["--set".into(), value.to_string()]);
        let seed = run.seed.to_string();
        shell::command(["photovore", SCENE_FILE, "--seed", &seed].map(String::from).into_iter().chain(values))
    }

    /// Does the whole sweep again, from its folder.
    pub(super) fn repeat_command(&self) -> String {
        let Settings { first_seed, seeds, vary, seconds, balls } = &self.settings;
        let options = [
            ("--seeds", Some(seeds.to_string())),
            ("--first-seed", (*first_seed != 1).then(|| first_seed.to_string())),
            ("--seconds", seconds.map(|seconds| seconds.to_string())),
            ("--balls", balls.map(|balls| balls.to_string())),
        ];
        let options = options.into_iter().chain(vary.iter().map(|factor| ("--vary", Some(factor.to_string()))));
        let words = options.chain([("--out", Some("again".into()))]).filter_map(|(name, it)| Some([name.into(), it?]));
        shell::command(["photovore", "sweep", SCENE_FILE].map(String::from).into_iter().chain(words.flatten()))
    }

    /// All that results depend on, besides the simulation. More seeds only add runs, so their number is not here.
    fn identity(&self) -> [(&str, String); 5] {
        let Settings { first_seed, seeds: _, vary, seconds, balls } = &self.settings;
        [
            ("scene (or --set)", self.scene_hash.clone()),
            ("--vary", vary.iter().map(Factor::to_string).collect::<Vec<_>>().join(" ")),
            ("--first-seed", first_seed.to_string()),
            ("--seconds", seconds.map(|seconds| seconds.to_string()).unwrap_or_default()),
            ("--balls", balls.map(|balls| balls.to_string()).unwrap_or_default()),
        ]
    }

    pub(super) fn fingerprint(&self) -> String {
        digest(&format!("{}\n{}", self.version, self.identity().map(|(_, value)| value).join("\n")))
    }

    /// The last number of [`version`].
    fn simulation_version(&self) -> &str {
        self.version.rsplit(' ').next().unwrap_or_default().trim_end_matches(')')
    }

    /// Whether this program would give the same results.
    pub(super) fn is_of_this_simulation(&self) -> bool {
        self.simulation_version() == sim::VERSION.to_string()
    }

    /// Why the results of `other` cannot be mixed with this one's, if they can't.
    pub(super) fn conflict(&self, other: &Self) -> Option<String> {
        let simulation = |plan: &Self| ("version of the simulation", plan.simulation_version().to_owned());
        let mut pairs =
            self.identity().into_iter().zip(other.identity()).chain([(simulation(self), simulation(other))]);
        let ((what, ours), (_, theirs)) = pairs.find(|(a, b)| a != b)?;
        let [ours, theirs] = [ours, theirs].map(|value| if value.is_empty() { "none".into() } else { value });
        Some(format!("results from another {what}: {theirs}, not {ours}"))
    }

    /// Completes a plan that was read from a folder.
    pub(super) fn with_scene(self, scene: String) -> anyhow::Result<Self> {
        ensure!(
            digest(&scene) == self.scene_hash,
            "its {SCENE_FILE} has been changed; move that away, and the sweep's own command writes it again"
        );
        self.settings.check()?;
        Ok(Self { scene, ..self })
    }
}

impl Settings {
    pub(super) fn goal(&self) -> Goal {
        Goal::new(self.seconds, self.balls)
    }

    fn condition_count(&self) -> usize {
        self.vary.iter().fold(1, |count, factor| count.saturating_mul(factor.values.len()))
    }

    fn check(&self) -> anyhow::Result<()> {
        let (conditions, runs) = (self.condition_count(), self.condition_count().saturating_mul(self.seeds));
        ensure!(runs > 0, "a sweep needs at least one seed");
        ensure!(conditions <= MOST_CONDITIONS, "{conditions} combinations pass the limit of {MOST_CONDITIONS}");
        ensure!(runs <= MOST_RUNS, "{runs} runs pass the limit of {MOST_RUNS} for a sweep");
        ensure!(self.first_seed.checked_add(self.seeds as u64 - 1).is_some(), "seeds end at {}", u64::MAX);
        for (index, Factor { path, .. }) in self.vary.iter().enumerate() {
            ensure!(self.vary[..index].iter().all(|other| other.path != *path), "--vary names {path} twice");
        }
        Ok(())
    }
}
