//! A sweep's folder: its plan, its scene, and the finished runs.
//!
//! Runs are saved in batches, each a whole file named by its hash. So a kill leaves nothing half written, damage is
//! noticed, and any number of shards can share a folder without locks.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, bail, ensure};
use photovore_files::{Kind, Limit, Source, has_extension};
use photovore_sim::{measure::Quantity, scene::limits};
use serde::Deserialize;

use super::{
    Plan, REPORT,
    plan::{RunId, SCENE_FILE, digest},
    results::RunResult,
    tables,
};

const PLAN_FILE: &str = "sweep.json";
const PLAN_LIMIT: Limit = Limit { megabytes: 4, kind: "a sweep's plan" };
const BATCHES: &str = "results";
const BATCH_EXTENSION: &str = "jsonl";

pub struct Store {
    folder: PathBuf,
    plan: Plan,
    batches: BTreeSet<Arc<Path>>,
    runs: BTreeMap<RunId, Line>,
    quantities: BTreeSet<Quantity>,
}

/// Where a run is. Outcomes stay on disk, since together they may not fit in memory.
struct Line {
    batch: Arc<Path>,
    start: u64,
    bytes: usize,
    label: Label,
}

/// What a line starts with: a [`RunResult`] has a hash, and an `Unstarted` has a cause.
#[derive(Deserialize)]
struct Label {
    run: RunId,
    state_hash: Option<String>,
    cause: Option<String>,
    /// Emptied into the store's own set.
    quantities: Option<BTreeSet<Quantity>>,
}

impl Store {
    /// Makes the folder, or carries on with the one that is there if it holds the same sweep.
    pub fn create(folder: &Path, mut plan: Plan) -> anyhow::Result<Self> {
        let name = folder.display();
        // The plan is written first and looked for last, since other shards may be starting too.
        let in_the_way = [SCENE_FILE, REPORT, BATCHES].iter().chain(&tables::FILES).find(|it| folder.join(it).exists());
        if folder.join(PLAN_FILE).exists() {
            let before = read_plan(folder)?;
            if let Some(conflict) = plan.conflict(&before) {
                bail!("{name} holds {conflict}; choose another --out");
            }
            plan.version = before.version;
            let seeds = before.settings.seeds;
            ensure!(
                plan.settings.seeds >= seeds,
                "{name} holds a sweep of {seeds} seeds, which can grow but not shrink"
            );
            if folder.join(SCENE_FILE).exists() {
                read_whole_plan(folder)?;
            }
        } else if let Some(file) = in_the_way {
            bail!("{name} is not a sweep's folder, and its {file} would be overwritten; choose another --out");
        }
        let make = |folder: &Path| fs::create_dir_all(folder).with_context(|| format!("{name}: cannot be made"));
        make(folder)?;
        let mut outputs = plan.outputs();
        let plan_text = serde_json::to_string_pretty(&plan)? + "\n";
        outputs.create(&folder.join(PLAN_FILE), Kind::new(PLAN_LIMIT.kind, "json"))?.fill(plan_text)?;
        // One that is there is the same, and may be this sweep's input.
        if !folder.join(SCENE_FILE).exists() {
            outputs.create(&folder.join(SCENE_FILE), Kind::SCENE)?.fill(&plan.scene)?;
        }
        make(&folder.join(BATCHES))?;
        Self::read(folder, plan)
    }

    /// Gathers the runs of other folders into one, which may be among them.
    pub fn merge(shards: &[PathBuf], folder: &Path) -> anyhow::Result<Self> {
        let shards: Vec<Self> =
            shards.iter().map(|shard| Self::read(shard, read_whole_plan(shard)?)).collect::<Result<_, _>>()?;
        let largest =
            shards.iter().rev().max_by_key(|it| it.plan.settings.seeds).context("there is nothing to merge")?;
        for shard in &shards {
            if let Some(conflict) = largest.plan.conflict(&shard.plan) {
                bail!(
                    "{} cannot be merged with {}: it holds {conflict}",
                    shard.folder.display(),
                    largest.folder.display()
                );
            }
        }
        let mut store = Self::create(folder, largest.plan.clone())?;
        for batch in shards.iter().flat_map(|shard| &shard.batches) {
            store.add_batch(&read_batch(batch)?)?;
        }
        Ok(store)
    }

    fn read(folder: &Path, plan: Plan) -> anyhow::Result<Self> {
        let mut store = Self {
            folder: folder.into(),
            plan,
            batches: BTreeSet::new(),
            runs: BTreeMap::new(),
            quantities: BTreeSet::new(),
        };
        store.refresh()?;
        Ok(store)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// With those that could not start.
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// All that some run has a value of. The tables need them for their headings, before any run is read.
    pub(super) fn quantities(&self) -> &BTreeSet<Quantity> {
        &self.quantities
    }

    pub(super) fn has(&self, run: RunId) -> bool {
        self.runs.contains_key(&run)
    }

    /// Takes in the batches that other shards have saved.
    pub(super) fn refresh(&mut self) -> anyhow::Result<()> {
        let folder = self.folder.join(BATCHES);
        for entry in fs::read_dir(&folder).with_context(|| format!("{}: cannot be read", folder.display()))? {
            let path: Arc<Path> = entry?.path().into();
            if has_extension(&path, BATCH_EXTENSION) && !self.batches.contains(&path) {
                self.index(&path, &read_batch(&path)?).with_context(|| path.display().to_string())?;
            }
        }
        Ok(())
    }

    /// Each of `lines` is a [`RunResult`] or an `Unstarted` as JSON, and ends in a newline.
    pub(super) fn save(&mut self, lines: &str) -> anyhow::Result<()> {
        self.add_batch(&format!("{{\"sweep\":\"{}\"}}\n{lines}", self.plan.fingerprint()))
    }

    fn add_batch(&mut self, text: &str) -> anyhow::Result<()> {
        let path: Arc<Path> = self.folder.join(BATCHES).join(digest(text)).with_extension(BATCH_EXTENSION).into();
        if !self.batches.contains(&path) {
            self.index(&path, text)?;
            self.plan.outputs().create(&path, Kind::new("a sweep's results", BATCH_EXTENSION))?.fill(text)?;
        }
        Ok(())
    }

    fn index(&mut self, batch: &Arc<Path>, text: &str) -> anyhow::Result<()> {
        #[derive(Deserialize)]
        struct Heading {
            sweep: String,
        }
        let (heading, lines) = text.split_once('\n').unwrap_or_default();
        let Heading { sweep } = serde_json::from_str(heading)?;
        ensure!(sweep == self.plan.fingerprint(), "these results are from another sweep; move the file away");
        let mut start = heading.len() as u64 + 1;
        for line in lines.split_inclusive('\n') {
            let mut label: Label = serde_json::from_str(line)?;
            let run = label.run;
            ensure!(self.plan.index_of(run).is_some(), "seed {} is not in this sweep; raise --seeds", run.seed);
            let known = self.runs.get(&run).map(|line| &line.label);
            ensure!(
                known.is_none_or(|known| known.state_hash == label.state_hash),
                "seed {} {} has two different results, so the programs that made them differ",
                run.seed,
                self.plan.describe(run.condition)
            );
            // Of two results of one run, that with measures is kept, whichever is read first.
            if known.is_none_or(|known| known.quantities.is_none()) {
                self.quantities.extend(label.quantities.iter_mut().flat_map(std::mem::take));
                self.runs.insert(run, Line { batch: batch.clone(), start, bytes: line.len(), label });
            }
            start += line.len() as u64;
        }
        self.batches.insert(batch.clone());
        Ok(())
    }

    /// Condition by condition, then seed by seed.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = anyhow::Result<RunResult>> {
        let finished = self.runs.values().filter(|line| line.label.cause.is_none());
        finished.map(|line| line.read().with_context(|| format!("{}: cannot be read", line.batch.display())))
    }

    /// Each run that could not start, and why, in the same order.
    pub(super) fn unstarted(&self) -> impl Iterator<Item = (RunId, &str)> {
        self.runs.values().filter_map(|Line { label, .. }| Some((label.run, label.cause.as_deref()?)))
    }
}

impl Line {
    fn read(&self) -> anyhow::Result<RunResult> {
        let (mut file, mut json) = (File::open(&self.batch)?, vec![0; self.bytes]);
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

fn read_plan(folder: &Path) -> anyhow::Result<Plan> {
    let Source { name, text, .. } = Source::read(&folder.join(PLAN_FILE), PLAN_LIMIT)?;
    serde_json::from_str(&text).with_context(|| format!("{name}: this is not a sweep's plan"))
}

fn read_whole_plan(folder: &Path) -> anyhow::Result<Plan> {
    let (plan, scene) = (read_plan(folder)?, Source::read(&folder.join(SCENE_FILE), limits::SCENE)?);
    plan.with_scene(scene.text).with_context(|| folder.display().to_string())
}

fn read_batch(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| format!("{}: cannot be read", path.display()))?;
    let text = String::from_utf8(bytes).ok().filter(|text| path.file_stem().is_some_and(|stem| *stem == *digest(text)));
    text.with_context(|| {
        format!("{}: this file is damaged; delete it, and its runs will be done again", path.display())
    })
}
