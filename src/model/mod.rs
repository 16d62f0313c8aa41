//! What the playground knows and can do, with no UI in it.
//!
//! The [`Model`] is a few parts with one job each. Panels read those, and change them only by sending a [`Command`].
//! The files that end in `_commands` say what each command does to the parts.

mod arrange;
mod changes;
mod document;
mod drive_commands;
mod edit_commands;
mod file_commands;
mod file_task;
mod learner_commands;
mod messages;
mod number;
mod opening;
mod past_curves;
mod play_commands;
pub mod recording;
mod selection;
#[cfg_attr(target_arch = "wasm32", path = "no_servers.rs")]
mod servers;
mod transport;
mod typing;
mod undo;
mod view_commands;

use std::{fmt, path::PathBuf, sync::Arc, time::Duration};

pub use arrange::grab;
pub use document::{Document, draft_title};
pub use drive_commands::DriveCommand;
pub use edit_commands::EditCommand;
pub use file_commands::FileCommand;
pub use file_task::FileTask;
pub use learner_commands::LearnerCommand;
pub use messages::{Dialog, Messages, Notice, Offer};
pub use number::NumberRule;
pub use opening::Opening;
pub use past_curves::{PastCurve, PastCurves};
use photovore_sim::{
    Playback, Registry, RobotRef, Simulation,
    learners::SharedLearner,
    scene::{Problem, Scene},
};
pub use play_commands::PlayCommand;
use recording::{Filmed, Recording};
pub use selection::{Selection, Thing, points};
pub use servers::Servers;
pub use transport::{Speed, Transport};
use typing::Unfinished;
pub use typing::{Holdup, Typing};
use undo::{Direction, Undo};
pub use view_commands::ViewCommand;

use crate::{
    platform::Platform,
    view::{Mode, Viewpoint},
};

const NOT_CONNECTED: &str = "this run used a server, and none is connected";

pub struct Model {
    playback: Playback,
    document: Document,
    selection: Selection,
    transport: Transport,
    undo: Undo,
    viewpoint: Viewpoint,
    messages: Messages,
    past_curves: PastCurves,
    servers: Servers,
    recording: Recording,
    platform: Box<dyn Platform>,
    /// What the file dialog that is open was opened for.
    file_task: Option<FileTask>,
    /// What the question that is open is about.
    risk: Option<Risk>,
    /// What a field holds that has not taken effect yet.
    unfinished: Option<Unfinished>,
    untended: Duration,
    is_pointer_down: bool,
    has_quit: bool,
    scenes_opened: u64,
    subjects_shown: u64,
}

/// A loss that no undo could make good, and that is therefore asked first.
enum Risk {
    /// While unsaved work is in no draft.
    Open(Box<Opening>),
    /// Likewise.
    Quit,
    /// Saving to `scene` would write over what another program did to `changed`.
    Overwrite { scene: PathBuf, changed: PathBuf },
}

/// Something that a person can do.
pub trait Command {
    fn run(self, model: &mut Model) -> Result<(), Refusal>;

    /// Whether it can come while someone is in the middle of typing. Before any other, the typing takes effect.
    fn is_incidental(&self) -> bool {
        false
    }
}

/// Why a command changed nothing.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// What a notice says before the problem.
    opening: &'static str,
    pub problem: Problem,
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self { opening: "", problem }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.opening, self.problem)
    }
}

impl Model {
    pub fn new(Opening { playback, mut document, .. }: Opening, platform: Box<dyn Platform>) -> Self {
        document.file.watch(&*platform);
        let mut model = Self {
            playback,
            document,
            selection: Selection::default(),
            transport: Transport::new(true),
            undo: Undo::default(),
            viewpoint: Viewpoint::default(),
            messages: Messages::default(),
            past_curves: PastCurves::default(),
            servers: Servers::default(),
            recording: Recording::default(),
            platform,
            file_task: None,
            risk: None,
            unfinished: None,
            untended: Duration::ZERO,
            is_pointer_down: false,
            has_quit: false,
            scenes_opened: 0,
            subjects_shown: 0,
        };
        model.present();
        if let Some(draft) = model.platform.drafts().into_iter().next() {
            let text = format!("Your unsaved changes to “{}” were kept.", draft_title(&draft.id));
            model.messages.offer_draft(text, draft.id);
        }
        model
    }

    /// Tells whether it was done. If not, a notice says why.
    pub fn send(&mut self, command: impl Command) -> bool {
        self.try_send(command).map_err(|refusal| self.messages.warn(refusal.to_string())).is_ok()
    }

    /// For a panel that shows the refusal in its own place.
    pub fn try_send(&mut self, command: impl Command) -> Result<(), Refusal> {
        if !command.is_incidental() {
            self.finish_typing()?;
        }
        command.run(self)
    }

    /// Call once a frame. Stepping stops after `budget`, so that the UI stays responsive at any speed.
    pub fn advance(&mut self, elapsed: Duration, budget: Duration) {
        let was_diverged = self.playback.divergence().is_some();
        // A recording keeps its own time.
        let played = if self.recording.is_running() { Duration::ZERO } else { elapsed };
        self.transport.play(&mut self.playback, &mut self.servers, played, budget);
        // A connection has news even while the world is paused.
        self.servers.exchange(&mut self.playback);
        let Self { playback, transport, servers, viewpoint, recording, messages, .. } = self;
        recording.advance(&mut Filmed { playback, transport, servers, viewpoint }, messages, elapsed, budget);

        if let Some(loss) = self.servers.take_loss() {
            self.messages.warn(loss);
        }
        if let Some(divergence) = self.playback.divergence().filter(|_| !was_diverged) {
            self.messages.fail("This replay is not exact", divergence);
        }
        if self.is_live() {
            self.document.follow_run(&self.playback);
        }
        self.take_text_after_a_pause(elapsed);
        self.messages.fade(elapsed);
        self.drop_stale_selection();
        file_commands::tend(self, elapsed);
    }

    /// Sets the controls as a scene that has just been opened wants them.
    fn present(&mut self) {
        self.transport = Transport::new(!self.scene().paused);
        let Viewpoint { mode, size_px, .. } = self.viewpoint;
        self.viewpoint = Viewpoint { mode: mode.min(Mode::Orbit), size_px, ..Viewpoint::default() };
        let is_portrait = self.simulation().robots().len() <= 2;
        let first_robot = self.simulation().robots().next().filter(|_| is_portrait);
        self.selection = Selection(Vec::from_iter(first_robot.map(|robot| Thing::Body(robot.origin()))));
        self.past_curves = PastCurves::default();
        self.scenes_opened += 1;
    }

    /// Rewinding and reloading can take things away.
    fn drop_stale_selection(&mut self) {
        let world = self.playback.simulation();
        self.selection.0.retain(|thing| thing.is_in(world));
        self.viewpoint.followed.take_if(|origin| !Thing::Body(*origin).is_in(world));
        if self.viewpoint.followed.is_none() {
            self.viewpoint.mode = self.viewpoint.mode.min(Mode::Orbit);
        }
    }

    fn select(&mut self, mut things: Vec<Thing>) {
        things.retain(|thing| thing.is_in(self.simulation()));
        self.subjects_shown += u64::from(things != self.selection.0);
        self.selection = Selection(things);
    }

    fn keep_draft(&mut self) {
        let unsaved = self.document.unsaved_work(self.text_being_typed());
        self.document.keep_draft(&mut *self.platform, unsaved);
    }

    fn is_draft_behind(&self) -> bool {
        self.document.draft.lacks_an_edit_of(self.document.unsaved_work(self.text_being_typed()).as_ref())
    }

    fn ask(&mut self, risk: Risk) {
        let (title, detail, go_ahead) = match &risk {
            Risk::Overwrite { changed, .. } => {
                let detail = format!("Another program has changed {}. Saving would replace that.", changed.display());
                ("The file has changed", detail, "Replace it")
            }
            Risk::Open(_) | Risk::Quit => {
                let cause = self.document.draft_failure().map(ToString::to_string).unwrap_or_default();
                let detail =
                    format!("“{}” is not saved, and no draft of it can be kept.\n{cause}", self.document.title());
                ("Your changes would be lost", detail, "Lose them")
            }
        };
        self.messages.show(Dialog::Question { title: title.into(), detail, go_ahead });
        self.risk = Some(risk);
    }

    /// None if the question has been closed.
    fn take_risk(&mut self) -> Option<Risk> {
        self.messages.dialog.take_if(|dialog| matches!(dialog, Dialog::Question { .. })).and(self.risk.take())
    }

    /// For the window, which takes the shots that a recording asks for.
    pub fn recording_mut(&mut self) -> &mut Recording {
        &mut self.recording
    }
}

/// However the program ends: on macOS, Cmd+Q sends no message, and only drops things.
impl Drop for Model {
    fn drop(&mut self) {
        self.finish_typing().ok();
        self.keep_draft();
        if let Err(error) = self.recording.end_now() {
            bevy::log::error!("{error}");
        }
    }
}

/// What panels read.
impl Model {
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn transport(&self) -> &Transport {
        &self.transport
    }

    pub fn viewpoint(&self) -> &Viewpoint {
        &self.viewpoint
    }

    pub fn messages(&self) -> &Messages {
        &self.messages
    }

    pub fn past_curves(&self) -> &PastCurves {
        &self.past_curves
    }

    pub fn servers(&self) -> &Servers {
        &self.servers
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn platform(&self) -> &dyn Platform {
        &*self.platform
    }

    pub fn simulation(&self) -> &Simulation {
        self.playback.simulation()
    }

    pub fn scene(&self) -> &Arc<Scene> {
        self.simulation().scene()
    }

    pub fn registry(&self) -> &Registry {
        self.simulation().registry()
    }

    pub fn selected_robot(&self) -> Option<RobotRef<'_>> {
        self.selection.robot(self.simulation())
    }

    /// The one whose wheels a person has, selected or not.
    pub fn driven_robot(&self) -> Option<RobotRef<'_>> {
        self.simulation().steered_robot()
    }

    /// Rises with each, so that a UI knows when to start afresh. A reload doesn't count.
    pub fn scenes_opened(&self) -> u64 {
        self.scenes_opened
    }

    /// Rises whenever a form would be about other things, so that no field carries its text or history over to them.
    pub fn subjects_shown(&self) -> u64 {
        self.subjects_shown
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Whether something that was entered would be lost if the program ended now with no warning, as a page can.
    pub fn is_work_at_risk(&self) -> bool {
        matches!(self.unfinished, Some(Unfinished::Value(_)))
            || self.document.draft_failure().is_some()
            || self.document.is_unsaved() && self.is_draft_behind()
            || self.recording.is_running()
    }

    /// Whether the end of the run is showing, and not its past.
    pub fn is_live(&self) -> bool {
        self.playback.tick() == self.playback.last_tick()
    }

    /// Whether the run has been rewound to before one of its edits.
    fn is_before_an_edit(&self) -> bool {
        !self.is_live() && !Arc::ptr_eq(self.document.latest(), self.scene()) && self.playback.has_edits_ahead()
    }

    pub fn can_undo(&self) -> bool {
        self.next_step(Direction::Back).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.next_step(Direction::Forward).is_some()
    }

    pub fn is_waiting_for_a_file(&self) -> bool {
        self.file_task.is_some()
    }

    /// Why a learner's robots are left to their last actions, if they are. A replay needs no server.
    pub fn offline_cause(&self, learner: &SharedLearner) -> Option<&str> {
        learner.remote.as_ref().filter(|_| self.is_live())?;
        self.servers.cause_of_silence(&learner.name)
    }
}
