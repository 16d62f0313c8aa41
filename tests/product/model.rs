//! The playground's model, driven by commands with no UI.

use std::{sync::Arc, time::Duration};

use bevy::math::Vec2;
use photovore::{
    model::{EditCommand, FileCommand, LearnerCommand, Model, PlayCommand, Thing, ViewCommand, grab},
    platform::{Desktop, FileChoice},
};
use photovore_sim::{
    Registry,
    history::Opened,
    scene::{Named, Origin, Point, Puck, Robot, Scene},
    ticks,
};

use crate::support::Sandbox;

const SCENE: &str = "(paused: true, lamps: [(at: (1, 1))], swarms: [(brain: Merwol, count: 3)])";

fn open(folder: &Sandbox, name: &str) -> Model {
    let path = if name.contains('.') { folder.path(name) } else { name.into() };
    let desktop = Desktop::new(folder.path("data"), Arc::new(|_| FileChoice::Cancelled));
    let mut model = Model::new(Opened::open(&path, &[], &Registry::default()).unwrap(), Box::new(desktop));
    model.send(FileCommand::AdoptPath(path, Vec::new()));
    model
}

fn seek(model: &mut Model, seconds: f64) {
    model.send(PlayCommand::Seek(ticks(seconds)));
    model.advance(Duration::ZERO, Duration::MAX);
    assert_eq!(model.simulation().seconds(), seconds);
}

fn add_puck(model: &mut Model, x: f32) -> bool {
    let is_done = model.send(EditCommand::Add(vec![Puck { at: Point(x, 0.1), ..Puck::default() }.into()]));
    model.send(EditCommand::EndGesture);
    is_done
}

#[test]
fn a_drag_is_one_step_of_undo_and_the_selection_follows_its_robot() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut model = open(&folder, "a.ron");
    let (before, member) = (model.scene().clone(), Thing::Body(Origin::Member { swarm: 0, member: 1 }));
    model.send(ViewCommand::Select(vec![member]));
    let grabbed = grab(model.selection(), model.simulation());
    for step in [0.01, 0.02, 0.03] {
        assert!(model.send(EditCommand::Move { grabbed: grabbed.clone(), offset: Vec2::splat(step) }));
    }
    model.send(EditCommand::EndGesture);
    let after = model.scene().clone();
    assert_eq!((&model.selection()[..], model.document().is_unsaved()), (&[Thing::Body(Origin::Robot(0))][..], true));

    model.send(EditCommand::Undo);
    assert_eq!((model.scene(), &model.selection()[..]), (&before, &[member][..]));
    assert!(!model.can_undo() && !model.document().is_unsaved());
    model.send(EditCommand::Redo);
    assert_eq!(*model.scene(), after);
}

#[test]
fn a_refused_command_changes_nothing_and_says_why() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut model = open(&folder, "a.ron");
    assert!(!add_puck(&mut model, 50.0));
    assert!(model.messages().notice.as_ref().unwrap().text.contains("outside the arena"));
    assert!(model.scene().pucks.is_empty() && model.selection().is_empty() && !model.can_undo());
}

#[test]
fn save_and_reset_keep_an_edit_that_the_run_was_rewound_past() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut model = open(&folder, "a.ron");
    seek(&mut model, 4.0);
    add_puck(&mut model, 0.1);
    seek(&mut model, 1.0);
    assert!(model.scene().pucks.is_empty() && !model.can_undo());
    model.send(FileCommand::Save);
    assert_eq!(Scene::from_ron(&folder.read("a.ron")).unwrap().pucks.len(), 1);
    model.send(PlayCommand::Reset);
    assert_eq!((model.scene().pucks.len(), model.playback().last_tick()), (1, 0));
}

#[test]
fn unsaved_work_is_offered_at_the_next_start() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut model = open(&folder, "a.ron");
    add_puck(&mut model, 0.1);
    model.send(FileCommand::KeepDraft);

    let mut next = open(&folder, "maze");
    let draft = next.messages().notice.as_ref().unwrap().draft.clone().unwrap();
    next.send(FileCommand::RestoreDraft(draft));
    assert_eq!((next.scene(), next.document().is_unsaved()), (model.scene(), true));
}

#[test]
fn a_new_robot_brings_its_learner_and_forgetting_keeps_the_curve() {
    let folder = Sandbox::new().with("a.ron", "(arena: (size: (0.5, 0.5)))");
    let mut model = open(&folder, "a.ron");
    let robot = Robot { brain: Named::with_text("Bumper", "mine"), at: Point(0.25, 0.25), ..Robot::default() };
    assert!(model.send(EditCommand::Add(vec![robot.into()])));
    seek(&mut model, 120.0);
    let learned = model.simulation().learners()[0].curve.clone();
    model.send(LearnerCommand::Forget(0));
    assert_eq!(model.past_curves().of("mine").map(|past| &past.curve).collect::<Vec<_>>(), [&learned]);
    assert_eq!(model.simulation().learners()[0].context.updates(), 0);
}
