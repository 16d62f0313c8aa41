//! Recording what is done to a simulation, and going back.

use std::{fmt, sync::Arc};

use photovore_files::Diagnostic;

use super::{Run, VERSION, keyframes::Keyframes};
use crate::{
    registry::Registry,
    scene::{Edit, Override, Problem, Scene},
    simulation::{Input, Simulation, Snapshot},
    tick::seconds,
};

/// A simulation that records what is done to it, and can go back.
pub struct Playback {
    simulation: Simulation,
    run: Run,
    /// How many of the run's inputs the simulation has had.
    applied: usize,
    keyframes: Keyframes,
    takes_checkpoints: bool,
    divergence: Option<Divergence>,
}

/// A run and one moment of it, set aside so that it can be taken up again.
pub struct Bookmark {
    snapshot: Snapshot,
    run: Run,
    applied: usize,
    divergence: Option<Divergence>,
}

impl Bookmark {
    pub fn approximate_bytes(&self) -> usize {
        self.snapshot.approximate_bytes() + size_of_val(&self.run.inputs[..])
    }
}

impl From<&Bookmark> for Playback {
    fn from(Bookmark { snapshot, run, applied, divergence }: &Bookmark) -> Self {
        let (simulation, keyframes) = (Simulation::from(snapshot), Keyframes::default());
        let (run, applied, divergence) = (run.clone(), *applied, divergence.clone());
        Self { simulation, run, applied, keyframes, takes_checkpoints: true, divergence }
    }
}

/// A replay that is not the run that was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub tick: u64,
    cause: String,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the replay differs from the saved run at tick {} ({} s): {}",
            self.tick,
            seconds(self.tick),
            self.cause
        )
    }
}

impl Playback {
    pub fn new(scene: impl Into<Arc<Scene>>) -> Result<Self, Problem> {
        Self::with_registry(scene, Registry::default())
    }

    /// With brains, sensors or systems of your own.
    pub fn with_registry(scene: impl Into<Arc<Scene>>, registry: Registry) -> Result<Self, Problem> {
        Self::start(Run::new(scene.into(), &registry), registry)
    }

    /// At the start of `run`. Stepping plays it, and then carries on past its end.
    pub fn replay(run: Run, registry: &Registry) -> Result<Self, Problem> {
        let registry = registry.with_only_systems(&run.systems).map_err(|problem| problem.within("systems"))?;
        Self::start(run, registry).map_err(|problem| problem.within("scene"))
    }

    fn start(run: Run, registry: Registry) -> Result<Self, Problem> {
        let simulation = Simulation::with(run.scene.clone(), registry, run.solver)?;
        let mut playback = Self {
            simulation,
            run,
            applied: 0,
            keyframes: Keyframes::default(),
            takes_checkpoints: true,
            divergence: None,
        };
        playback.apply_recorded_inputs();
        Ok(playback)
    }

    /// Spends no time or memory on being able to go back quickly.
    #[must_use]
    pub fn forward_only(self) -> Self {
        Self { keyframes: Keyframes::none(), ..self }
    }

    /// For a run that will not be saved. Hashing a large learner each second can cost more than the run itself.
    #[must_use]
    pub fn without_checkpoints(self) -> Self {
        Self { takes_checkpoints: false, ..self }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    /// The furthest that the run has got.
    pub fn last_tick(&self) -> u64 {
        self.run.ticks
    }

    pub fn inputs(&self) -> &[(u64, Input)] {
        &self.run.inputs
    }

    /// Whether playing on would change the scene.
    pub fn has_edits_ahead(&self) -> bool {
        self.run.inputs[self.applied..].iter().any(|(_, input)| matches!(input, Input::Edits(_)))
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }

    /// One line for whoever watches a run whose physics is not today's.
    pub fn caveat(&self) -> Option<&'static str> {
        self.run.caveat()
    }

    /// The memory held for going back.
    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.bytes()
    }

    pub fn bookmark(&self) -> Bookmark {
        let (run, divergence) = (self.run.clone(), self.divergence.clone());
        Bookmark { snapshot: self.simulation.snapshot(), run, applied: self.applied, divergence }
    }

    /// The whole run so far, whichever tick is showing.
    pub fn to_run(&self) -> Run {
        let mut run = self.run.clone();
        // A checkpoint is the state before its tick's inputs.
        if self.tick() == run.ticks && run.inputs.last().is_none_or(|(tick, _)| *tick < run.ticks) {
            run.add_checkpoint(self.tick(), self.simulation.state_hash());
        }
        run
    }

    pub fn step(&mut self) {
        self.simulation.step();
        let tick = self.tick();
        if tick > self.run.ticks {
            self.run.ticks = tick;
            if self.takes_checkpoints && self.run.wants_checkpoint(tick) {
                self.run.add_checkpoint(tick, self.simulation.state_hash());
            }
        } else if let Some((agreed_tick, hash)) = self.run.checkpoint(tick)
            && hash != self.simulation.state_hash()
        {
            let versions = match self.run.simulation {
                VERSION => String::new(),
                other => format!("; it was made by version {other} of the simulation, and this is version {}", VERSION),
            };
            self.diverge(format!("they last agreed at tick {agreed_tick}{versions}"));
        }
        self.keyframes.offer(&self.simulation, self.applied);
        self.apply_recorded_inputs();
    }

    fn apply_recorded_inputs(&mut self) {
        while let Some((_, input)) =
            self.run.inputs.get(self.applied).filter(|(tick, _)| *tick <= self.simulation.tick())
        {
            self.applied += 1;
            if let Err(problem) = self.simulation.replay(input) {
                self.diverge(format!("an input was refused: {problem}"));
            }
        }
    }

    fn diverge(&mut self, cause: String) {
        self.divergence.get_or_insert(Divergence { tick: self.simulation.tick(), cause });
    }

    /// Applies an input now, and gives the edits that undo it. What had come after this tick is dropped.
    pub fn send(&mut self, input: Input) -> Result<Vec<Edit>, Problem> {
        if self.applied >= Run::MOST_INPUTS {
            return Err(Problem::new(format!(
                "this run has reached the limit of {} inputs; press Reset",
                Run::MOST_INPUTS
            )));
        }
        let (input, inverse) = self.simulation.apply_new(input)?;
        self.keyframes.drop_after(self.tick());
        self.run.branch(self.simulation.tick(), self.applied, input);
        self.applied = self.run.inputs.len();
        Ok(inverse)
    }

    /// Changes one value of the scene now. `path` and `value` are written as for `--set`, and checked in the same way.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), Diagnostic> {
        let change = Override { path: path.into(), value: value.into() };
        let edits = self.simulation.scene().edits_to_set(&change)?;
        if !edits.is_empty() {
            self.send(Input::Edits(edits)).map_err(|problem| change.refusal("the scene", &problem))?;
        }
        // An event may have changed a value that is already written so.
        let (written, running) = (self.simulation.scene(), self.simulation.scene_now());
        if !Arc::ptr_eq(written, running) && running.edits_to_set(&change).is_ok_and(|edits| !edits.is_empty()) {
            self.send(Input::Event(change.to_string())).map_err(|problem| change.refusal("the scene", &problem))?;
        }
        Ok(())
    }

    /// Goes to the nearest point at or before `tick` that needs no stepping. Then step until there.
    pub fn jump_toward(&mut self, tick: u64) {
        let keyframe = self.keyframes.at_or_before(tick);
        if (keyframe.map_or(0, |(snapshot, _)| snapshot.tick())..=tick).contains(&self.tick()) {
            return;
        }
        match keyframe {
            Some((snapshot, applied)) => {
                self.simulation.restore(snapshot);
                self.applied = applied;
            }
            None => {
                self.simulation =
                    Simulation::with(self.run.scene.clone(), self.simulation.registry().clone(), self.run.solver)
                        .expect("this scene has started before");
                self.applied = 0;
            }
        }
        self.apply_recorded_inputs();
    }

    pub fn seek(&mut self, tick: u64) {
        self.jump_toward(tick);
        (self.tick()..tick).for_each(|_| self.step());
    }

    /// Starts a new run, with the same registry and the default physics. If that fails, this one stays as it is.
    pub fn reset_to(&mut self, scene: Arc<Scene>) -> Result<(), Problem> {
        *self = Self::with_registry(scene, self.simulation.registry().clone())?;
        Ok(())
    }
}
