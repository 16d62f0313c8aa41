//! Commands that move through time.

use photovore_sim::{Goal, TICKS_PER_SECOND, brains::Cadence, scene::Problem};

use super::{Command, Model, Refusal, Speed};

#[derive(Clone, Copy, Debug)]
pub enum PlayCommand {
    /// Plays or pauses, once any goal has been reached.
    SetPlaying(bool),
    SetSpeed(Speed),
    /// As fast as possible. None gives up on the way.
    RunTo(Option<Goal>),
    /// Goes to a tick, and pauses there.
    Seek(u64),
    SkipSeconds(i64),
    /// Pauses just after the next decision of the selected robot, or else of the first.
    StepInteraction,
    /// Starts a new run with every edit so far, even those after the moment that is showing.
    Reset,
}

impl Command for PlayCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let transport = &mut model.transport;
        match self {
            Self::SetPlaying(is_playing) => transport.is_playing = is_playing,
            Self::SetSpeed(speed) => transport.speed = speed,
            Self::RunTo(goal) => transport.goal = goal,
            Self::Seek(tick) => (transport.is_playing, transport.goal) = (false, Some(Goal::at_tick(tick))),
            Self::SkipSeconds(seconds) => {
                let tick = model.playback.tick().saturating_add_signed(seconds * TICKS_PER_SECOND as i64);
                transport.goal = Some(Goal::at_tick(tick));
            }
            Self::StepInteraction => Self::Seek(end_of_interaction(model)).run(model)?,
            Self::Reset => reset(model)?,
        }
        Ok(())
    }

    fn is_incidental(&self) -> bool {
        matches!(self, Self::SetSpeed(_))
    }
}

fn end_of_interaction(model: &Model) -> u64 {
    let robot = model.selected_robot().or_else(|| model.simulation().robots().next());
    match robot.filter(|robot| robot.cadence() == Cadence::EachInteraction) {
        // The reading at start-up is not yet an interaction.
        Some(robot) if robot.recent_readings().len() == 0 => {
            robot.next_decision_tick() + u64::from(robot.build().config.program.frames_per_interaction) + 1
        }
        Some(robot) => robot.next_decision_tick() + 1,
        None => model.playback.tick() + TICKS_PER_SECOND / 5,
    }
}

fn reset(model: &mut Model) -> Result<(), Problem> {
    // Otherwise the same run can be had again, and Undo is left for the edits.
    let is_trained = model.document.work().is_trained();
    if !is_trained && model.is_live() {
        return restart(model);
    }
    model.setting_run_aside(restart)?;
    if is_trained {
        model.messages.offer_undo("The run starts again, without the training that wasn't saved.");
    }
    Ok(())
}

fn restart(model: &mut Model) -> Result<(), Problem> {
    let mut work = model.document.work().clone();
    // A saved run that has not played to its end yet has edits that the document hasn't seen.
    if !model.is_before_an_edit() {
        work.scene = model.scene().clone();
    }
    let (work, learners) = (work.restarted(), model.simulation().learners().to_vec());
    model.playback.reset_to(work.scene.clone())?;
    model.document.set_work(work);
    learners.iter().for_each(|learner| model.past_curves.keep(learner));
    model.transport.goal = None;
    Ok(())
}
