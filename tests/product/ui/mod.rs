//! The playground's UI, driven by label and by pointer with no renderer.

mod creatures;
mod driving;
mod editing;
mod events;
mod files;
mod learning;
mod own_brain;
mod playing;
#[cfg(unix)]
mod server;
mod typing;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::math::Vec3;
use bevy_egui::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, accesskit::Role, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use photovore::{
    model::{Model, Opening},
    platform::{Desktop, FileChoice},
    ui::{self, Card, Playground},
};
use photovore_sim::{
    Registry, Simulation,
    scene::{Scene, built_in},
};

use crate::support::Sandbox;

const FRAME: Duration = Duration::from_millis(20);
const NO_HURRY: Duration = Duration::from_secs(60);

/// Someone at the playground, with a folder of their own.
struct User {
    harness: Harness<'static, Playground>,
    /// What they will pick in the next file dialog.
    choice: Arc<Mutex<PathBuf>>,
}

impl User {
    /// `scene` is a built-in name, or a file in the folder.
    fn opens(folder: &Sandbox, scene: &str) -> Self {
        let choice = Arc::new(Mutex::new(PathBuf::new()));
        let chosen = choice.clone();
        let desktop =
            Desktop::new(folder.path("data"), Arc::new(move |_| FileChoice::Chosen(chosen.lock().unwrap().clone())));
        let path = if scene.contains('.') { folder.path(scene) } else { scene.into() };
        let mut playground =
            Playground::new(Opening::open(&path, &[], &Registry::default()).unwrap(), Box::new(desktop));
        let card = |name| Card { scene: Arc::new(Scene::open(Path::new(name), &[]).unwrap().scene), thumbnail: None };
        playground.gallery = built_in::SCENES.iter().map(|scene| card(scene.name)).collect();
        let harness = Harness::builder()
            .with_size([1280.0, 1200.0])
            .with_step_dt(FRAME.as_secs_f32())
            .build_ui_state(ui::show, playground);
        let mut user = Self { harness, choice };
        user.settle();
        user
    }

    fn model(&mut self) -> &mut Model {
        &mut self.harness.state_mut().model
    }

    fn world(&self) -> &Simulation {
        self.harness.state().model.simulation()
    }

    fn scene(&self) -> Scene {
        Scene::clone(self.world().scene())
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            self.model().advance(FRAME, NO_HURRY);
        }
    }

    fn settle(&mut self) {
        self.frames(3);
    }

    /// Lets time pass without drawing every frame of it.
    fn waits(&mut self, seconds: u64) {
        self.model().advance(Duration::from_secs(seconds), NO_HURRY);
        self.settle();
    }

    #[track_caller]
    fn clicks(&mut self, label: &str) {
        self.harness.get_by_label(label).click_accesskit();
        self.settle();
    }

    #[track_caller]
    fn picks(&mut self, list: &str, option: &str) {
        self.harness.get_by_role_and_label(Role::ComboBox, list).click_accesskit();
        self.settle();
        self.clicks(option);
    }

    /// Replaces what is in a field, and stays in it.
    #[track_caller]
    fn starts_typing(&mut self, role: Role, label: &str, text: &str) {
        self.harness.get_by_role_and_label(role, label).focus();
        self.settle();
        self.presses(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    /// The same for the Code tab.
    fn starts_coding(&mut self, text: &str) {
        self.harness.get_by_role(Role::MultilineTextInput).focus();
        self.settle();
        self.presses(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    #[track_caller]
    fn types(&mut self, role: Role, label: &str, text: &str) {
        self.starts_typing(role, label, text);
        self.presses(Modifiers::NONE, if role == Role::MultilineTextInput { Key::Escape } else { Key::Enter });
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Clicks something that opens a file dialog, and picks `path` in it.
    #[track_caller]
    fn chooses(&mut self, label: &str, path: PathBuf) {
        *self.choice.lock().unwrap() = path;
        self.clicks(label);
        while self.model().is_waiting_for_a_file() {
            self.frames(1);
        }
        self.settle();
    }

    #[track_caller]
    fn on_screen(&self, point: impl Into<Vec3>) -> Pos2 {
        self.harness.state().point_on_screen(self.harness.get_by_label("Viewport").rect(), point.into()).unwrap()
    }

    /// Presses at the first position, moves through the others, and lets go.
    fn strokes(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path[1..].iter().map(|&pos| Event::PointerMoved(pos));
        for event in [Event::PointerMoved(path[0]), button(path[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(path[path.len() - 1], false)])
        {
            self.harness.event(event);
            self.frames(1);
        }
        // Long enough that the next click is not a double one.
        self.frames(20);
    }

    /// Unlike [`Self::clicks`], this takes the keyboard from a field, and a dialog can be in its way.
    fn clicks_with_the_mouse(&mut self, label: &str) {
        self.strokes(&[self.harness.get_by_label(label).rect().center()]);
    }

    fn clicks_at(&mut self, point: impl Into<Vec3>) {
        self.strokes(&[self.on_screen(point)]);
    }

    fn drags(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>) {
        let (from, to) = (self.on_screen(from), self.on_screen(to));
        self.strokes(&[from, from.lerp(to, 0.3), from.lerp(to, 0.7), to]);
    }

    fn scrolls_at(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.settle();
        let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
        self.harness.event(Event::MouseWheel { unit, delta: vec2(0.0, -3.0), phase, modifiers });
        self.frames(40);
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn must_see(&self, text: &str) {
        let shown = || {
            self.harness
                .query_all_by_role(Role::Label)
                .filter_map(|node| node.accesskit_node().value())
                .collect::<Vec<_>>()
        };
        assert!(self.sees(text), "`{text}` is not among {:#?}", shown());
    }
}

const PAIR: &str = r#"(
    name: "Pair", paused: true,
    lamps: [(at: (0.5, 1.5))],
    robots: [(name: "Ada", brain: Merwil, at: (1.5, 0.5)), (name: "Bo", brain: Merwol, at: (0.5, 0.5))],
)"#;

fn pair() -> (Sandbox, User) {
    let folder = Sandbox::new().with("pair.ron", PAIR);
    let user = User::opens(&folder, "pair.ron");
    (folder, user)
}

#[track_caller]
fn assert_at(found: bevy::math::Vec2, expected: [f32; 2]) {
    assert!(found.distance(expected.into()) < 0.01, "{found} is not at {expected:?}");
}
