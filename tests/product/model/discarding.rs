//! Whatever drops a later part of the run, or what was learned, is one undo away.

use photovore::model::Holdup;
use photovore_sim::Input;

use super::*;

/// The moment on screen, the end of the run and the curve.
fn run_of(model: &Model) -> impl PartialEq + std::fmt::Debug + use<> {
    let curve = model.simulation().learners()[0].curve.clone();
    (model.simulation().state_hash(), model.playback().last_tick(), curve, model.document().latest().clone())
}

#[test]
fn undo_brings_back_the_run_as_it_was_and_redo_the_change() {
    let changes: [(f64, fn(&mut Model)); 7] = [
        (TRAINING_S, |model| assert!(model.send(PlayCommand::Reset))),
        (TRAINING_S, |model| assert!(model.send(LearnerCommand::Forget(0)))),
        (TRAINING_S, |model| pick_a_file(model, FileTask::LoadLearned("room".into()))),
        (TRAINING_S, |model| {
            type_over(model, "room.xml", |xml| xml.replace(r#"EventDepth="1""#, r#"EventDepth="2""#));
            assert!(model.send(Typing::ApplyAnyway { file: "room.xml".into() }));
        }),
        (5.0, |model| assert!(add_puck(model, 0.5))),
        (5.0, |model| assert!(model.send(Input::Torch(Some(Point(0.1, 0.1)))))),
        (5.0, |model| assert!(model.send(PlayCommand::Reset))),
    ];
    for (index, (seconds, change)) in changes.into_iter().enumerate() {
        let folder = room();
        folder.succeeds("run room.ron --seconds 30 --state picked.json");
        let mut model = trained(&folder);
        let (state, last_hash) = (learned(&model), model.simulation().state_hash());
        seek(&mut model, seconds);
        let before = run_of(&model);
        change(&mut model);
        let after = run_of(&model);
        assert_ne!(after, before, "change {index}");

        model.send(EditCommand::Undo);
        assert_eq!(run_of(&model), before, "change {index}");
        model.send(EditCommand::Redo);
        assert_eq!(run_of(&model), after, "change {index}");
        model.send(EditCommand::Undo);
        seek(&mut model, 0.0);
        seek(&mut model, TRAINING_S);
        assert_eq!((learned(&model), model.simulation().state_hash()), (state, last_hash), "change {index}");
    }
}

#[test]
fn an_undo_while_rewound_can_be_taken_back_with_the_later_run() {
    let folder = room();
    let mut model = open(&folder, "room.ron");
    add_puck(&mut model, 0.5);
    seek(&mut model, 20.0);
    seek(&mut model, 5.0);
    model.send(EditCommand::Undo);
    assert_eq!((model.scene().pucks.len(), model.playback().last_tick()), (0, ticks(5.0)));
    model.send(EditCommand::Redo);
    assert_eq!((model.scene().pucks.len(), model.playback().last_tick()), (1, ticks(20.0)));
}

#[test]
fn a_free_edit_keeps_the_learning_and_another_waits_to_be_agreed_to() {
    let folder = room();
    let mut model = trained(&folder);
    let state = learned(&model);
    type_over(&mut model, "room.xml", |xml| xml.replace(r#"Rate="0.9""#, r#" Rate="0.5""#));
    wait(&mut model);
    assert_eq!(model.simulation().learners()[0].context.scheme(), vsla::Scheme::Pursuit { rate: 0.5 });
    assert_eq!(learned(&model), state);

    type_over(&mut model, "room.xml", |xml| xml.replace(r#"EventDepth="1""#, r#"EventDepth="2""#));
    model.send(FileCommand::Save);
    for model in [model, open(&folder, "room.ron")] {
        let holdup = model.holdup("room.xml", &model.document().unapplied()["room.xml"]);
        assert!(matches!(holdup, Some(Holdup::WouldErase(names)) if names == ["room"]));
        assert_eq!(learned(&model), state);
    }
}
