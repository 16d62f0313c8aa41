use bevy::math::Vec2;
use photovore::model::{Thing, ViewCommand, grab};
use photovore_sim::scene::{Named, Origin, Robot};

use super::*;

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
