//! Commands that change what is looked at, and nothing that is saved.

use bevy::math::{UVec2, Vec2};
use photovore_sim::scene::link;

use super::{Command, Dialog, Model, Refusal, Thing};
use crate::view::Viewpoint;

/// Places are in the pixels of the drawn world.
#[derive(Clone)]
pub enum ViewCommand {
    Select(Vec<Thing>),
    Look(Viewpoint),
    Resize(UVec2),
    /// Shows the whole arena.
    Fit,
    Zoom {
        at: Vec2,
        factor: f32,
    },
    Pan {
        from: Vec2,
        to: Vec2,
    },
    /// In radians, across and up.
    Orbit(Vec2),
    Show(Dialog),
    ShowGallery,
    ShowShareLink,
    CloseDialog,
    Tell(String),
}

impl Command for ViewCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let Model { viewpoint, messages, .. } = model;
        let world = model.playback.simulation();
        match self {
            Self::Select(things) => model.select(things),
            Self::Look(other) => *viewpoint = other,
            Self::Resize(size_px) => viewpoint.size_px = size_px,
            Self::Fit => (viewpoint.framing, viewpoint.followed) = (None, None),
            Self::Zoom { at, factor } => viewpoint.zoom(&viewpoint.lens(world), at, factor),
            Self::Pan { from, to } => viewpoint.pan(&viewpoint.lens(world), from, to),
            Self::Orbit(turn_rad) => viewpoint.orbit(turn_rad),
            Self::Show(dialog) => messages.dialog = Some(dialog),
            Self::ShowGallery => messages.dialog = Some(Dialog::Gallery { drafts: model.platform.drafts() }),
            Self::ShowShareLink => match link::write("", &model.document.work().restarted().pack()) {
                Ok(fragment) => messages.dialog = Some(Dialog::Share { fragment: fragment.into() }),
                Err(error) => messages.fail("This scene can't be shared by a link", error),
            },
            Self::CloseDialog => messages.dialog = None,
            Self::Tell(text) => messages.tell(text),
        }
        Ok(())
    }

    fn is_incidental(&self) -> bool {
        matches!(self, Self::Look(_) | Self::Resize(_) | Self::Zoom { .. } | Self::Pan { .. } | Self::Orbit(_))
    }
}
