//! A person drives one robot in place of its brain.

use photovore_sim::{Input, scene::Problem};

use super::{Command, Model, Refusal};

#[derive(Clone, Copy, Debug)]
pub enum DriveCommand {
    /// The selected robot. One that was being driven is given back.
    TakeOver,
    /// The left and right wheel, in percent.
    Steer([i8; 2]),
    GiveBack,
}

impl Command for DriveCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let driven = model.driven_robot().map(|robot| (robot.id(), robot.steering()));
        match (self, driven) {
            (Self::TakeOver, _) => {
                let robot = model.selected_robot().ok_or_else(|| Problem::new("Click a robot first."))?.id();
                Self::GiveBack.run(model)?;
                model.send_input(Input::Steer { robot, wheels: Some([0; 2]) })?;
                model.transport.is_playing = true;
            }
            (Self::Steer(wheels), Some((robot, held))) if held != Some(wheels) => {
                model.send_input(Input::Steer { robot, wheels: Some(wheels) })?;
            }
            (Self::GiveBack, Some((robot, _))) => model.send_input(Input::Steer { robot, wheels: None })?,
            _ => {}
        }
        Ok(())
    }

    fn is_incidental(&self) -> bool {
        matches!(self, Self::Steer(_))
    }
}
