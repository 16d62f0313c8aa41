//! The playground's model, driven by commands with no UI.

mod discarding;
mod drafts;
mod editing;
mod numbers;
mod opening;
mod random_use;
mod recording;
mod saving;

use std::{fs, sync::Arc, time::Duration};

use photovore::{
    model::{Dialog, EditCommand, FileCommand, FileTask, LearnerCommand, Model, Opening, PlayCommand, Typing},
    platform::{Desktop, FileChoice, FileRequest},
};
use photovore_sim::{
    Registry,
    scene::{Point, Puck, Scene},
    ticks,
};

use crate::support::{Sandbox, assert_says, read};

const SCENE: &str = "(paused: true, lamps: [(at: (1, 1))], swarms: [(brain: Merwol, count: 3)])";

/// A robot that bumps often, and one that stands still.
const ROOM: &str = r#"// A small room.
(
    paused: true,
    arena: (size: (0.6, 0.6)),
    robots: [
        (brain: Bumper("room"), at: (0.3, 0.3)), // It learns.
        (brain: Script("rest.rhai"), at: (0.08, 0.08)),
    ],
    learners: [(name: "room", xml: "room.xml")],
)
"#;
/// Long enough for more than 50 updates.
const TRAINING_S: f64 = 400.0;

fn room() -> Sandbox {
    let xml = read("scenes/learners/bumper.xml");
    Sandbox::new().with("room.ron", ROOM).with("rest.rhai", "left = 0;\n").with("room.xml", xml)
}

/// A window in which each file dialog picks `picked`, with the extension that is asked for.
fn open(folder: &Sandbox, name: &str) -> Model {
    let (path, picked) = (if name.contains('.') { folder.path(name) } else { name.into() }, folder.path("picked"));
    let dialogs = move |request: &FileRequest| {
        FileChoice::Chosen(picked.with_extension(match request {
            FileRequest::Open { extensions, .. } => extensions[0],
            FileRequest::Save { name } => name.rsplit('.').next().unwrap(),
        }))
    };
    let opening = Opening::open(&path, &[], &Registry::default()).unwrap_or_else(|error| panic!("{error}"));
    Model::new(opening, Box::new(Desktop::new(folder.path("data"), Arc::new(dialogs))))
}

fn seek(model: &mut Model, seconds: f64) {
    model.send(PlayCommand::Seek(ticks(seconds)));
    model.advance(Duration::ZERO, Duration::MAX);
    assert_eq!(model.playback().tick(), ticks(seconds));
}

/// Long enough for all that a paused playground does by itself.
fn wait(model: &mut Model) {
    model.advance(Duration::from_secs(3600), Duration::MAX);
}

fn pick_a_file(model: &mut Model, task: FileTask) {
    model.send(FileCommand::Ask(task));
    while model.is_waiting_for_a_file() {
        model.advance(Duration::ZERO, Duration::MAX);
    }
}

fn add_puck(model: &mut Model, x: f32) -> bool {
    let is_done = model.send(EditCommand::Add(vec![Puck { at: Point(x, 0.1), ..Puck::default() }.into()]));
    model.send(EditCommand::EndGesture);
    is_done
}

fn type_over(model: &mut Model, file: &str, change: impl FnOnce(&str) -> String) {
    let text = change(model.text_on_screen(file).unwrap()).into();
    model.send(Typing::Text { file: file.into(), text });
}

fn learned(model: &Model) -> String {
    model.simulation().learners()[0].context.save()
}

fn trained(folder: &Sandbox) -> Model {
    let mut model = open(folder, "room.ron");
    seek(&mut model, TRAINING_S);
    assert!(model.simulation().learners()[0].context.updates() >= 50 && model.document().is_unsaved());
    model
}

/// The text of each.
fn drafts(folder: &Sandbox) -> Vec<String> {
    let files = fs::read_dir(folder.path("data")).into_iter().flatten();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

fn question(model: &Model) -> Option<&str> {
    let Some(Dialog::Question { detail, .. }) = &model.messages().dialog else { return None };
    Some(detail)
}
