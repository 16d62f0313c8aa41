//! Brings a run from an earlier format up to date, so that it still shows what its author saw.

use std::{collections::BTreeSet, sync::Arc};

use serde::Deserialize;

use super::{Run, VERSION};
use crate::{
    brains::script::{self, OldScripts},
    light::LEAF_LAMPS,
    physics::Solver,
    scene::{Edit, Item, ItemKind, Learner, Named, Opponent, Pong, Problem, Scene, limits},
    simulation::Input,
    state_list::StateHash,
};

/// The physics of every run that was saved in version 1 of the format.
const SOLVER_OF_VERSION_1: Solver = Solver {
    contact_reuse_m: 0.004,
    substeps: 1,
    passes: 3,
    passes_for_few: 1,
    hardness: 1.0,
    most_steps: 1,
    saves_remainders: false,
};

/// A run's file, of any version.
#[derive(Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub(super) struct StoredRun {
    pub version: u32,
    simulation: u32,
    ticks: u64,
    /// From version 2.
    solver: Option<Solver>,
    #[serde(default)]
    systems: Vec<String>,
    scene: Arc<Scene>,
    inputs: Vec<(u64, Input)>,
    checkpoints: Vec<(u64, StateHash)>,
}

impl TryFrom<StoredRun> for Run {
    type Error = Problem;

    fn try_from(stored: StoredRun) -> Result<Self, Problem> {
        let StoredRun { version, simulation, ticks, solver, systems, scene, inputs, checkpoints } = stored;
        let solver = if version == 1 { Some(SOLVER_OF_VERSION_1) } else { solver };
        let solver = solver.ok_or_else(|| Problem::new("the field `solver` is missing"))?;
        let mut run =
            Self { simulation, ticks, solver, systems, inputs, checkpoints, ..Self::new(scene, &Default::default()) };
        if version == 1 {
            // They hashed other values. Those that are taken from now on are this simulation's.
            run.checkpoints.clear();
            run.simulation = VERSION;
            run.light_may_differ = ever_has_a_cluster_of_lamps(&run);
        }
        if version <= 2 {
            keep_rallies_plain(&mut run);
            spell_out_what_learners_lost_and_kept(&mut run);
            run.scripts_may_differ = bring_scripts_up_to_date(&mut run) && version == 1;
        }
        Ok(run)
    }
}

fn edits(inputs: &[(u64, Input)]) -> impl Iterator<Item = &Edit> {
    inputs.iter().flat_map(|(_, input)| match input {
        Input::Edits(edits) => &edits[..],
        _ => &[],
    })
}

fn edits_mut(inputs: &mut [(u64, Input)]) -> impl Iterator<Item = &mut Edit> {
    inputs.iter_mut().flat_map(|(_, input)| match input {
        Input::Edits(edits) => &mut edits[..],
        _ => &mut [],
    })
}

/// Version 1 summed large, distant clusters of lamps wrongly, and no setting can repeat that.
fn ever_has_a_cluster_of_lamps(run: &Run) -> bool {
    let has_cluster = |scene: &Scene| {
        let on_robots = scene.robots.iter().filter(|robot| robot.lamp.is_some()).map(|_| 1);
        let on_swarms = scene.swarms.iter().filter(|swarm| swarm.lamp.is_some()).map(|swarm| swarm.count.into());
        scene.lamps.len() as u64 + on_robots.chain(on_swarms).sum::<u64>() > LEAF_LAMPS as u64
    };
    let mut scene = (*run.scene).clone();
    has_cluster(&scene) || edits(&run.inputs).any(|edit| scene.apply(edit.clone()).is_some() && has_cluster(&scene))
}

/// Tells whether one may now go on where it stopped. In a later version than 1, the checkpoints would say so.
fn bring_scripts_up_to_date(run: &mut Run) -> bool {
    let edited = edits(&run.inputs).filter_map(|edit| match edit {
        Edit::Insert(_, item) | Edit::Replace(_, item) => match item {
            Item::Robot(robot) => Some(&robot.brain),
            Item::Swarm(swarm) => Some(&swarm.brain),
            _ => None,
        },
        Edit::Detach { robot, .. } => Some(&robot.brain),
        _ => None,
    });
    let brains = run.scene.brains().map(|(_, brain)| brain).chain(edited);
    let scripted = brains.filter(|brain| brain.name() == script::KIND.name);
    let names: BTreeSet<String> = scripted.filter_map(Named::text).map(String::from).collect();

    let written = edits_mut(&mut run.inputs).filter_map(|edit| match edit {
        Edit::File { name, text } => Some((&*name, text.as_mut()?)),
        _ => None,
    });
    let files = Arc::make_mut(&mut run.scene).files.iter_mut().chain(written);
    let mut scripts = OldScripts::new();
    files.filter(|(name, _)| names.contains(*name)).for_each(|(_, text)| scripts.bring_up_to_date(text));
    scripts.may_go_further
}

/// Two learners played by the same rules as anyone else.
fn keep_rallies_plain(run: &mut Run) {
    let edited = edits_mut(&mut run.inputs).filter_map(|edit| match edit {
        Edit::Pong(pong) => pong.as_mut(),
        _ => None,
    });
    let has_two_learners = |pong: &&mut Pong| matches!(pong.opponent, Opponent::Learner(_));
    for pong in Arc::make_mut(&mut run.scene).pong.iter_mut().chain(edited).filter(has_two_learners) {
        pong.mixed_rallies = false;
    }
}

/// Any change to its XML made a learner a new one. Its pending choices outlived Forget and a load, and its curve a load.
fn spell_out_what_learners_lost_and_kept(run: &mut Run) {
    let mut scene = (*run.scene).clone();
    for (tick, mut input) in std::mem::take(&mut run.inputs) {
        let mut carrying_on = Vec::new();
        match &mut input {
            Input::Forget(index) => carrying_on.push(*index),
            Input::Edits(edits) => {
                let before = Vec::from_iter(sources(&scene));
                edits.iter().for_each(|edit| drop(scene.apply(edit.clone())));
                for (index, (after, learner)) in sources(&scene).zip(&scene.learners).enumerate() {
                    let Some(before) = before.iter().find(|before| before.name == after.name) else { continue };
                    if before.xml != after.xml {
                        edits.push(Edit::Remove(ItemKind::Learner.at(index)));
                        edits.push(Edit::Insert(index, learner.clone().into()));
                    } else if before.state != after.state {
                        carrying_on.push(index);
                    }
                }
            }
            _ => {}
        }
        run.inputs.push((tick, input));
        run.inputs.extend(carrying_on.into_iter().map(|index| (tick, Input::CarryOn(index))));
    }
}

/// What a learner is made from.
struct Sources {
    name: String,
    /// Which context, of what text.
    xml: (String, Option<Arc<str>>),
    /// The file's name and text.
    state: (String, Option<Arc<str>>),
}

fn sources(scene: &Scene) -> impl Iterator<Item = Sources> {
    scene.learners.iter().take(limits::LEARNERS).map(|Learner { name, xml, context, state, .. }| Sources {
        name: name.clone(),
        xml: (context.clone(), scene.files.get(xml).cloned()),
        state: (state.clone(), scene.files.get(state).cloned()),
    })
}
