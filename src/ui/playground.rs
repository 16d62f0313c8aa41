//! The whole UI: its state, and where each part goes.

use bevy::{math::Vec3, prelude::Resource};
use bevy_egui::egui::{CentralPanel, Frame, Id, Key, Panel, Pos2, Rect, TextureId, Ui};
use photovore_sim::Simulation;

use super::{
    bars,
    controls::Controls,
    dialogs::{self, Card, DialogState},
    panels::{self, PanelState},
    recording, shortcuts, theme,
    viewport::{self, ViewportState},
};
use crate::{
    model::{EditCommand, Model, Opening, Typing},
    platform::Platform,
    view::{Subject, Viewpoint},
};

#[derive(Resource)]
pub struct Playground {
    pub model: Model,
    pub gallery: Vec<Card>,
    /// The drawn world, once there is a renderer.
    pub(super) canvas: Option<TextureId>,
    controls: Controls,
    panels: PanelState,
    viewport: ViewportState,
    dialogs: DialogState,
    gesture: Gesture,
    /// As the model counts them.
    scenes_seen: u64,
}

/// All the edits of one are one step of undo.
#[derive(Clone, Copy, Default, PartialEq)]
struct Gesture {
    is_pointer_down: bool,
    typing_in: Option<Id>,
}

impl Playground {
    pub fn new(opening: Opening, mut platform: Box<dyn Platform>) -> Self {
        let scene = opening.playback().simulation().scene();
        // The hint says to drag a lamp, which would spoil what a paused scene is set up for.
        let invites_play = !scene.paused && !scene.lamps.is_empty();
        Self {
            controls: Controls::new(platform.is_first_run() && invites_play),
            model: Model::new(opening, platform),
            gallery: Vec::new(),
            canvas: None,
            panels: PanelState::default(),
            viewport: ViewportState::default(),
            dialogs: DialogState::default(),
            gesture: Gesture::default(),
            scenes_seen: 0,
        }
    }

    /// Where a point of the world shows, in a viewport that covers `rect`.
    pub fn point_on_screen(&self, rect: Rect, point: Vec3) -> Option<Pos2> {
        viewport::point_on_screen(&self.model, rect, point)
    }

    /// Nothing half typed or half dragged may reach a scene that was opened since.
    fn follow_scene(&mut self) {
        if self.scenes_seen != self.model.scenes_opened() {
            self.scenes_seen = self.model.scenes_opened();
            self.controls.suit(&self.model);
            (self.panels, self.viewport) = (PanelState::default(), ViewportState::default());
        }
    }

    fn follow_gesture(&mut self, ui: &Ui) {
        let gesture = Gesture {
            is_pointer_down: ui.input(|input| input.pointer.any_down()),
            typing_in: ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused()),
        };
        if gesture.typing_in != self.gesture.typing_in || gesture.typing_in.is_none() {
            self.model.send(Typing::Finish);
        }
        // A slider changes its value in the very frame of the press, which belongs to the drag that follows.
        let is_press = self.gesture == Gesture::default() && gesture.is_pointer_down;
        if !is_press && (gesture != self.gesture || gesture == Gesture::default()) {
            self.model.send(EditCommand::EndGesture);
        }
        self.model.send(EditCommand::PointerIsDown(gesture.is_pointer_down));
        self.gesture = gesture;
    }
}

impl Subject for Playground {
    fn simulation(&self) -> &Simulation {
        self.model.simulation()
    }

    fn viewpoint(&self) -> &Viewpoint {
        self.model.viewpoint()
    }
}

/// Draws one pass of the whole UI. egui may ask for two in a frame, so this never steps the world.
pub fn show(ui: &mut Ui, playground: &mut Playground) {
    theme::apply(ui);
    if playground.model.recording().is_exporting() {
        return recording::export_progress(ui, &mut playground.model, playground.canvas);
    }
    playground.follow_scene();
    let Playground { model, controls, dialogs, gesture, .. } = playground;
    // egui has taken the keyboard from the field already, and this Escape is for that alone.
    let gives_up = gesture.typing_in.is_some() && ui.input(|input| input.key_pressed(Key::Escape));
    let is_typing = gives_up || ui.ctx().egui_wants_keyboard_input();
    if gives_up {
        model.send(Typing::Cancel);
    } else if !is_typing {
        shortcuts::handle(ui.ctx(), model, controls, is_typing);
    }
    Panel::top("menu").frame(theme::bar()).show(ui, |ui| bars::menu(ui, model, controls));
    Panel::bottom("transport").frame(theme::bar()).show(ui, |ui| bars::transport(ui, model, &mut dialogs.recording));
    // The menu may have opened another.
    playground.follow_scene();

    let Playground { model, gallery, canvas, controls, panels, viewport, dialogs, .. } = playground;
    if controls.shows_panels {
        let widest = (ui.available_width() * 0.6).max(300.0);
        Panel::right("side")
            .frame(theme::side())
            .default_size(364.0)
            .size_range(300.0..=widest)
            .show(ui, |ui| panels::show(ui, model, controls, panels));
    }
    if model.scene().pong.is_none() {
        Panel::left("tools")
            .frame(theme::bar())
            .resizable(false)
            .exact_size(84.0)
            .show(ui, |ui| bars::tools(ui, controls));
    }
    CentralPanel::default().frame(Frame::NONE).show(ui, |ui| viewport::show(ui, model, controls, viewport, *canvas));
    dialogs::show(ui.ctx(), model, gallery, dialogs);
    // After the fields, since a slow frame may hold the last letters and Ctrl+S too.
    if is_typing {
        shortcuts::handle(ui.ctx(), model, controls, is_typing);
    }
    playground.follow_gesture(ui);
}
