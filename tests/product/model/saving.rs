use photovore::model::{Thing, ViewCommand};
use photovore_sim::scene::{Edit, Item, Origin, limits};

use super::*;
use crate::support::{repository, utf16};

#[test]
fn saving_with_no_edit_leaves_every_file_byte_for_byte_the_same() {
    let typed = ROOM.replace("room.xml", "built-in/learners/bumper.xml");
    let ways = [typed.clone().into_bytes(), format!("\u{feff}{}", typed.replace('\n', "\r\n")).into(), utf16(&typed)];
    for bytes in ways {
        let folder = room().with("room.ron", &bytes);
        let mut model = open(&folder, "room.ron");
        seek(&mut model, 2.0);
        model.send(FileCommand::Save);
        pick_a_file(&mut model, FileTask::SaveScene);
        for name in ["room.ron", "picked.ron"] {
            assert_eq!(fs::read(folder.path(name)).unwrap(), bytes, "{name}");
        }
    }

    let folder = Sandbox::new();
    folder.shell(&format!("cp -R '{}'/. .", repository("scenes").display()));
    for scene in photovore_sim::scene::built_in::SCENES {
        let name = format!("{}.ron", scene.name);
        let mut model = open(&folder, &name);
        pick_a_file(&mut model, FileTask::SaveScene);
        assert_eq!(folder.read("picked.ron"), folder.read(&name));
    }
}

#[test]
fn changing_one_value_changes_only_its_text_in_any_encoding() {
    for encode in [|text: &str| text.replace('\n', "\r\n").into_bytes(), utf16] {
        let folder = room().with("room.ron", encode(ROOM));
        let mut model = open(&folder, "room.ron");
        model.send(ViewCommand::Select(vec![Thing::Body(Origin::Robot(0))]));
        let mut robot = model.scene().robots[0].clone();
        robot.at.1 = 0.45;
        model.send(Typing::Value(EditCommand::Change(vec![Item::from(robot)])));
        model.send(FileCommand::Save);
        assert_eq!(fs::read(folder.path("room.ron")).unwrap(), encode(&ROOM.replace("(0.3, 0.3)", "(0.3, 0.45)")));
    }
}

#[test]
fn a_script_beside_the_scene_is_saved_to_its_own_file() {
    let folder = room();
    let mut model = open(&folder, "room.ron");
    type_over(&mut model, "rest.rhai", |_| "left = 7;".into());
    model.send(FileCommand::Save);
    wait(&mut model);
    assert_eq!((folder.read("room.ron").as_str(), folder.read("rest.rhai").as_str()), (ROOM, "left = 7;"));
    assert!(model.can_undo() && !model.document().is_unsaved(), "its own save is no reason to reload");
}

#[test]
fn save_asks_before_it_replaces_a_change_made_outside() {
    let typo = ROOM.replace("paused", "pawsed");
    for (name, theirs, is_noticed) in
        [("room.ron", &*typo, true), ("room.ron", &typo, false), ("rest.rhai", "1;", false)]
    {
        let folder = room();
        let mut model = open(&folder, "room.ron");
        add_puck(&mut model, 0.5);
        type_over(&mut model, "rest.rhai", |_| "left = 7;".into());
        fs::write(folder.path(name), theirs).unwrap();
        if is_noticed {
            wait(&mut model);
        }
        let files = || ["room.ron", "rest.rhai"].map(|name| folder.read(name));
        let before = files();
        model.send(FileCommand::Save);
        assert_says(question(&model).unwrap(), &[name]);
        model.send(ViewCommand::CloseDialog);
        model.send(FileCommand::GoAhead);
        assert_eq!(files(), before);

        model.send(FileCommand::Save);
        model.send(FileCommand::GoAhead);
        assert_eq!(open(&folder, "room.ron").scene(), model.scene());
    }
}

#[test]
fn a_comment_that_was_added_outside_stays_and_so_do_the_edits_here() {
    let folder = room();
    let mut model = open(&folder, "room.ron");
    add_puck(&mut model, 0.5);
    fs::write(folder.path("room.ron"), format!("// For class 7b.\n{ROOM}")).unwrap();
    wait(&mut model);
    model.send(FileCommand::Save);
    assert_says(&folder.read("room.ron"), &["// For class 7b.", "// It learns.", "pucks"]);
}

#[test]
fn xml_with_a_mistake_is_saved_and_comes_back_to_be_mended() {
    let folder = room();
    let mut model = open(&folder, "room.ron");
    let good = model.scene().clone();
    type_over(&mut model, "room.xml", |xml| xml.replace("</Events>", "</Evens>"));
    model.send(FileCommand::Save);
    assert_says(&folder.fails("run room.ron"), &["room.xml", "Evens"]);

    let mut model = open(&folder, "room.ron");
    assert!(model.text_on_screen("room.xml").unwrap().contains("</Evens>") && *model.scene() == good);
    type_over(&mut model, "room.xml", |xml| xml.replace("</Evens>", "</Events>"));
    model.send(FileCommand::Save);
    assert_eq!(Scene::open(folder.path("room.ron"), &[]).unwrap().scene, *good);
}

#[test]
fn save_keeps_the_training_and_reset_then_starts_from_it() {
    let folder = room();
    let mut model = trained(&folder);
    let state = learned(&model);
    seek(&mut model, 1.0);
    model.send(FileCommand::Save);
    assert_eq!(learned(&open(&folder, "room.ron")), state);
    model.send(PlayCommand::Reset);
    assert_eq!((learned(&model), model.document().is_unsaved()), (state, false));
}

#[test]
fn training_is_saved_to_the_state_file_that_the_scene_names() {
    let scene = ROOM.replace(r#"xml: "room.xml""#, r#"xml: "room.xml", state: "room.json""#);
    let folder = room();
    folder.succeeds("run room.ron --seconds 10 --state room.json");
    let folder = folder.with("room.ron", &scene);
    let (mut first, mut second) = (trained(&folder), trained(&folder));
    seek(&mut second, 2.0 * TRAINING_S);
    first.send(FileCommand::Save);
    second.send(FileCommand::Save);
    assert_says(question(&second).unwrap(), &["room.json"]);
    assert_eq!((folder.read("room.ron"), folder.read("room.json")), (scene, learned(&first)));
}

#[test]
fn a_scene_that_would_be_too_large_to_open_is_not_saved_over_its_file() {
    let folder = room();
    let mut model = open(&folder, "room.ron");
    let text = Some("x".repeat(limits::SCENE_WITHOUT_STATE.bytes()).into());
    assert!(model.send(EditCommand::Apply(vec![Edit::File { name: "notes.txt".into(), text }])));
    model.send(FileCommand::Save);
    assert!(matches!(model.messages().dialog, Some(Dialog::Message { .. })) && model.document().is_unsaved());
    assert!(folder.read("room.ron") == ROOM);
}

#[cfg(unix)]
#[test]
fn no_export_replaces_the_scene_or_a_read_only_file() {
    for setup in ["ln -s room.ron picked.csv", "echo mine >picked.csv; chmod a-w picked.csv"] {
        let folder = room();
        folder.shell(setup);
        let (before, mut model) = (folder.read("picked.csv"), open(&folder, "room.ron"));
        pick_a_file(&mut model, FileTask::Export { name: "a.csv".into(), contents: b"a,b".to_vec() });
        assert!(matches!(model.messages().dialog, Some(Dialog::Message { .. })));
        assert_eq!(folder.read("picked.csv"), before);
    }
}
