//! The brains that the editor offers, and what a scene needs before it can use one.

use crate::{
    files::has_extension,
    scene::{Brain, Edit, Item, Learner, Scene, built_in},
};

const NEW_SCRIPT: &str = "my-brain.rhai";
const NEW_LEARNER: &str = "bumper";

pub fn brain_choices(scene: &Scene) -> Vec<Brain> {
    let or_new = |mut names: Vec<&str>, new, brain: fn(String) -> Brain| {
        names.extend(names.is_empty().then_some(new));
        names.into_iter().map(|name| brain(name.into())).collect::<Vec<_>>()
    };
    let scripts = scene.files.keys().map(String::as_str).filter(|name| has_extension(name, "rhai")).take(20).collect();
    let learners = scene.learners.iter().map(|learner| learner.name.as_str()).collect();
    [
        Brain::SELF_CONTAINED.to_vec(),
        or_new(scripts, NEW_SCRIPT, Brain::Script),
        or_new(learners, NEW_LEARNER, Brain::Bumper),
    ]
    .concat()
}

/// The edits that add a robot's or swarm's script or learner, from a template, if the scene lacks it.
pub fn prerequisites(scene: &Scene, item: &Item) -> Vec<Edit> {
    let brain = match item {
        Item::Robot(robot) => &robot.brain,
        Item::Swarm(swarm) => &swarm.brain,
        _ => return Vec::new(),
    };
    let file = |name: &str, template| {
        let missing = !scene.files.contains_key(name);
        missing.then(|| Edit::File { name: name.into(), text: built_in::file(template).ok().map(Into::into) })
    };
    match brain {
        Brain::Script(name) => file(name, "scripts/merwol.rhai").into_iter().collect(),
        Brain::Bumper(name) if scene.learner_named(name).is_err() => {
            let learner = Learner { name: name.clone(), xml: "bumper.xml".into(), ..Learner::default() };
            file(&learner.xml, "learners/bumper.xml")
                .into_iter()
                .chain([Edit::Insert(scene.learners.len(), learner.into())])
                .collect()
        }
        _ => Vec::new(),
    }
}
