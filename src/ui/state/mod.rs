//! What the playground knows and can do, with no drawing.

mod arrange;
mod document;
mod errands;
mod selection;
#[cfg_attr(target_arch = "wasm32", path = "no_servers.rs")]
mod servers;
mod transport;
mod undo;

use std::{sync::Arc, time::Duration};

use bevy::prelude::Resource;
use bevy_egui::egui::{Id, TextureId};
use photovore_sim::{
    Input, Playback, Registry, Simulation,
    history::Opened,
    scene::{Edit, Problem, Scene},
};
use undo::Undo;

use super::{
    dialogs::{Dialog, Links},
    panels::Panels,
    platform::Platform,
    recording::Recording,
    viewport::Tools,
};
use crate::view::{Subject, Viewpoint};

pub use document::{Document, draft_title};
pub use errands::Errand;
pub use selection::{Thing, points};
pub use transport::{Speed, Transport};

const NOT_CONNECTED: &str = "this run used a server, and none is connected";

#[derive(Resource)]
pub struct Playground {
    pub playback: Playback,
    pub viewpoint: Viewpoint,
    pub transport: Transport,
    pub selection: Vec<Thing>,
    pub document: Document,
    pub(super) undo: Undo,
    pub(super) platform: Box<dyn Platform>,
    /// What the file dialog that is open was opened for.
    errand: Option<Errand>,
    pub(super) tools: Tools,
    pub(super) panels: Panels,
    pub(super) recording: Recording,
    pub(super) links: Links,
    pub(super) shows_panels: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) notice: Option<Notice>,
    pub(super) shows_hint: bool,
    /// Whether the pointer is down, and which text is being typed in. One gesture is one step of undo.
    gesture: (bool, Option<Id>),
    /// The drawn world, once there is a renderer.
    pub(super) canvas: Option<TextureId>,
    pub gallery: Vec<Card>,
    #[cfg(not(target_arch = "wasm32"))]
    connections: Vec<crate::remote::Connection>,
}

/// A built-in scene.
pub struct Card {
    pub scene: Arc<Scene>,
    pub thumbnail: Option<TextureId>,
}

/// A line of news that fades by itself.
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
    /// A draft that it offers to restore.
    pub draft: Option<String>,
    left: Duration,
}

impl Playground {
    pub fn new(opened: Opened, mut platform: Box<dyn Platform>) -> Self {
        let scene = opened.playback.simulation().scene().clone();
        // The hint says to drag a lamp, which would spoil what a paused scene is set up for.
        let invites_play = !scene.paused && !scene.lamps.is_empty();
        let mut playground = Self {
            playback: opened.playback,
            viewpoint: Viewpoint::default(),
            transport: Transport::default(),
            selection: Vec::new(),
            document: Document::new(scene, opened.linked),
            undo: Undo::default(),
            shows_hint: platform.is_first_run() && invites_play,
            platform,
            errand: None,
            tools: Tools::default(),
            panels: Panels::default(),
            recording: Recording::default(),
            links: Links::default(),
            shows_panels: true,
            dialog: None,
            notice: None,
            gesture: (false, None),
            canvas: None,
            gallery: Vec::new(),
            #[cfg(not(target_arch = "wasm32"))]
            connections: Vec::new(),
        };
        playground.present();
        if let Some(draft) = playground.platform.drafts().into_iter().next() {
            let text = format!("Your unsaved changes to “{}” were kept.", draft_title(&draft.id));
            playground.notice =
                Some(Notice { text, is_problem: false, draft: Some(draft.id), left: Duration::from_secs(15) });
        }
        playground
    }

    /// Sets the controls as a scene that has just been opened wants them.
    fn present(&mut self) {
        self.transport = Transport::new(!self.scene().paused);
        self.viewpoint = Viewpoint {
            mode: self.viewpoint.mode.min(crate::view::Mode::Orbit),
            size_px: self.viewpoint.size_px,
            ..Viewpoint::default()
        };
        let is_portrait = self.simulation().robots().len() <= 2;
        self.selection = self
            .simulation()
            .robots()
            .take(usize::from(is_portrait))
            .map(|robot| Thing::Body(robot.origin()))
            .collect();
        self.tools = Tools::default();
        self.panels = Panels::for_scene(self.scene(), self.registry());
    }

    pub fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    pub fn registry(&self) -> &Registry {
        self.simulation().registry()
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.simulation().scene()
    }

    /// Call once a frame. Stepping stops after `budget`, so that the UI stays responsive at any speed.
    pub fn advance(&mut self, elapsed: Duration, budget: Duration) {
        let was_diverged = self.playback.divergence().is_some();
        // A recording keeps its own time.
        let played = if self.is_recording() { Duration::ZERO } else { elapsed };
        self.play(played, budget);
        // A connection has news even while the world is paused.
        self.may_step();
        self.advance_recording(elapsed, budget);
        if let Some(divergence) = self.playback.divergence().filter(|_| !was_diverged) {
            self.fail("This replay is not exact", divergence.to_string());
        }
        if self.playback.tick() == self.playback.last_tick() {
            self.document.follow_run(self.playback.simulation().scene());
        }
        self.notice.take_if(|notice| {
            // A slow frame must not eat a notice before it has been seen.
            notice.left = notice.left.saturating_sub(elapsed.min(Duration::from_millis(100)));
            notice.left.is_zero()
        });
        self.drop_stale_selection();
        self.finish_errand();
        self.tend_files(elapsed);
    }

    pub(super) fn follow_gesture(&mut self, gesture: (bool, Option<Id>)) {
        if std::mem::replace(&mut self.gesture, gesture) != gesture || gesture == (false, None) {
            self.undo.end_gesture();
        }
    }

    /// Sends an input that is no part of the scene, and so has no undo.
    pub fn send(&mut self, input: Input) {
        if let Err(problem) = self.send_now(input) {
            self.warn(problem.to_string());
        }
    }

    /// Changes the scene, or says why not.
    pub fn edit(&mut self, edits: Vec<Edit>) -> bool {
        self.try_edit(edits).map_err(|problem| self.warn(format!("That can't be done. {problem}"))).is_ok()
    }

    pub fn try_edit(&mut self, edits: Vec<Edit>) -> Result<(), Problem> {
        if !edits.is_empty() {
            let inverse = self.send_now(Input::Edits(edits))?;
            self.undo.record(inverse);
        }
        Ok(())
    }

    fn send_now(&mut self, input: Input) -> Result<Vec<Edit>, Problem> {
        let (drops_edits, edits) =
            (self.is_before_an_edit(), if let Input::Edits(edits) = &input { edits.clone() } else { Vec::new() });
        let inverse = self.playback.send(input)?;
        if drops_edits {
            self.set_draft_aside();
            self.undo = Undo::default();
            self.tell("The run goes on from here. Your later edits are in the gallery, under unsaved work.");
        }
        self.transport.stop_seeking();
        self.document.set_latest(self.playback.simulation().scene());
        self.follow_selection(&edits);
        Ok(inverse)
    }

    /// Whether the run has been rewound to before one of its edits.
    pub(super) fn is_before_an_edit(&self) -> bool {
        let latest = self.document.latest();
        self.playback.tick() < self.playback.last_tick()
            && !Arc::ptr_eq(latest, self.scene())
            && self.playback.has_edits_ahead()
    }

    /// Starts a new run with every edit so far, even those after the moment that is showing.
    pub fn reset(&mut self) {
        let scene = if self.is_before_an_edit() { self.document.latest() } else { self.scene() };
        let (scene, learners) = (scene.clone(), self.simulation().learners().to_vec());
        match self.playback.reset_to(scene) {
            Ok(()) => {
                self.panels.keep_curves(&learners);
                self.transport.stop_seeking();
            }
            Err(problem) => self.warn(problem.to_string()),
        }
    }

    /// Why a learner's robots are left to their last actions, if they are. The past has its answers.
    pub(super) fn offline_cause(&self, learner: usize) -> Option<&str> {
        let is_live = self.playback.tick() == self.playback.last_tick();
        self.simulation().learners()[learner].remote.as_ref().filter(|_| is_live)?;
        self.cause_of_silence(learner)
    }

    /// Takes a learner back from its server.
    pub(super) fn learn_here(&mut self, learner: usize) {
        let name = self.scene().learners[learner].name.clone();
        self.disconnect(|other| other != name);
        self.send(Input::Remote { learner, on: false });
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: false, draft: None, left: Duration::from_secs(5) });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_problem: true, draft: None, left: Duration::from_secs(7) });
    }

    /// For what must be read before going on.
    pub fn fail(&mut self, title: &str, detail: impl ToString) {
        self.dialog = Some(Dialog::Message { title: title.into(), detail: detail.to_string() });
    }
}

impl Subject for Playground {
    fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }
}
