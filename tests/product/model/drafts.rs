use super::*;

fn offered(model: &Model) -> String {
    model.messages().notice.as_ref().unwrap().draft().unwrap().into()
}

fn puck_counts(folder: &Sandbox) -> Vec<usize> {
    let mut counts: Vec<usize> = drafts(folder).iter().map(|text| Scene::from_ron(text).unwrap().pucks.len()).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn an_edit_is_in_the_draft_after_one_frame() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut model = open(&folder, "a.ron");
    add_puck(&mut model, 0.1);
    assert!(model.is_work_at_risk());
    model.advance(Duration::ZERO, Duration::MAX);
    assert_eq!((puck_counts(&folder), model.is_work_at_risk()), (vec![1], false));
}

#[test]
fn all_that_was_entered_is_offered_at_the_next_start() {
    let folder = room();
    let mut model = trained(&folder);
    let state = learned(&model);
    type_over(&mut model, "room.xml", |xml| format!("{xml}<half typed"));
    drop(model);

    let mut next = open(&folder, "maze");
    next.send(FileCommand::RestoreDraft(offered(&next)));
    assert_eq!((learned(&next), next.document().is_unsaved()), (state, true));
    assert!(next.text_on_screen("room.xml").unwrap().ends_with("<half typed"));
    pick_a_file(&mut next, FileTask::SaveScene);
    assert_says(&folder.read("picked.ron"), &["// It learns."]);
    assert!(drafts(&folder).is_empty());
}

#[test]
fn a_second_window_cannot_harm_the_draft_of_the_first() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    let mut first = open(&folder, "a.ron");
    add_puck(&mut first, 0.1);
    wait(&mut first);

    let mut second = open(&folder, "maze");
    let id = offered(&second);
    second.send(FileCommand::RestoreDraft(id.clone()));
    assert!(add_puck(&mut second, 0.3) && add_puck(&mut second, 0.5));
    wait(&mut second);
    wait(&mut first);
    assert_eq!(puck_counts(&folder), [1, 3]);

    second.send(FileCommand::DiscardDraft(id));
    wait(&mut first);
    assert_eq!(puck_counts(&folder), [1, 3]);
}

#[test]
fn a_discarded_draft_is_one_undo_away_even_in_another_scene() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    add_puck(&mut open(&folder, "a.ron"), 0.1);
    let mut model = open(&folder, "maze");
    let kept = drafts(&folder);
    model.send(FileCommand::DiscardDraft(offered(&model)));
    model.send(FileCommand::OpenPath(folder.path("a.ron")));
    assert_eq!((kept.len(), drafts(&folder).len()), (1, 0));
    model.send(EditCommand::Undo);
    assert_eq!(drafts(&folder), kept);
}

#[test]
fn no_draft_is_deleted_to_make_room() {
    let folder = Sandbox::new().with("a.ron", SCENE);
    for _ in 0..60 {
        add_puck(&mut open(&folder, "a.ron"), 0.1);
    }
    assert_eq!(drafts(&folder).len(), 60);
}

#[test]
fn a_draft_that_cannot_be_written_is_said_at_once_and_leaving_asks_first() {
    let leavings: [fn(&Sandbox) -> FileCommand; 2] =
        [|folder| FileCommand::OpenPath(folder.path("a.ron")), |_| FileCommand::Quit];
    for leave in leavings {
        let folder = Sandbox::new().with("a.ron", SCENE).with("data", "a file where the folder should be");
        let mut model = open(&folder, "a.ron");
        add_puck(&mut model, 0.1);
        model.advance(Duration::ZERO, Duration::MAX);
        assert!(model.document().draft_failure().is_some() && model.is_work_at_risk());

        let has_left = |model: &Model| model.has_quit() || model.scene().pucks.is_empty();
        model.send(leave(&folder));
        assert!(question(&model).is_some() && !has_left(&model));
        model.send(FileCommand::GoAhead);
        assert!(has_left(&model) && model.messages().notice.is_none());
    }
}
