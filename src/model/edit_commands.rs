//! Commands that change the scene or the world.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec2;
use photovore_sim::{
    Input,
    scene::{Edit, Item, ItemKind},
};

use super::{Command, Direction, Model, Refusal, arrange, selection::where_it_shows};

#[derive(Clone, Debug)]
pub enum EditCommand {
    /// All or none, as one step of undo.
    Apply(Vec<Edit>),
    /// Adds things, and selects them.
    Add(Vec<Item>),
    /// Makes the selected things into these.
    Change(Vec<Item>),
    /// Puts the selection `offset` from where [`super::grab`] found it.
    Move {
        grabbed: Vec<Item>,
        offset: Vec2,
    },
    /// The same for a lamp that isn't selected.
    MoveLamp {
        index: usize,
        grabbed: Vec<Item>,
        offset: Vec2,
    },
    /// Moves the selected lamp, or else the nearest, to be over a point.
    CallLamp(Vec2),
    /// Anticlockwise, in degrees.
    Turn(f32),
    Duplicate,
    Delete,
    Undo,
    Redo,
    /// The edits of one drag, or of typing in one field, are one step of undo. This ends such a step.
    EndGesture,
    /// While it is, no draft is written, which would make a drag stutter.
    PointerIsDown(bool),
}

impl Command for EditCommand {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        let (selection, world) = (&model.selection, model.playback.simulation());
        match self {
            Self::Apply(edits) => model.apply(edits)?,
            Self::Add(items) => add(model, items)?,
            Self::Change(items) => {
                let mut edits = prerequisites(model, &items);
                edits.extend(selection.replacements(world.scene(), items));
                model.apply(edits)?;
            }
            Self::Move { grabbed, offset } => {
                Self::Change(arrange::moved(selection, world, grabbed, offset)).run(model)?
            }
            Self::MoveLamp { index, grabbed, offset } => {
                let now = world.scene().item(ItemKind::Lamp.at(index));
                let moved = arrange::shifted(world, grabbed, offset).into_iter().filter(|it| Some(it) != now.as_ref());
                model.apply(moved.map(|lamp| Edit::Replace(index, lamp)).collect())?;
            }
            Self::CallLamp(at) => {
                if let Some((index, offset)) = arrange::lamp_to_call(selection, world, at) {
                    let grabbed = Vec::from_iter(where_it_shows(world, ItemKind::Lamp.at(index)));
                    Self::MoveLamp { index, grabbed, offset }.run(model)?;
                }
            }
            Self::Turn(degrees) => {
                // A swarm has no heading, so its members turn.
                model.selection = arrange::with_members(selection, world);
                Self::Change(arrange::turned(&model.selection, world, degrees)).run(model)?;
            }
            Self::Duplicate => add(model, arrange::copies(selection, world))?,
            Self::Delete => delete(model)?,
            Self::Undo => model.retrace(Direction::Back)?,
            Self::Redo => model.retrace(Direction::Forward)?,
            Self::EndGesture => model.undo.end_gesture(),
            Self::PointerIsDown(is_down) => model.is_pointer_down = is_down,
        }
        Ok(())
    }

    fn is_incidental(&self) -> bool {
        matches!(self, Self::EndGesture | Self::PointerIsDown(_))
    }
}

impl Command for Input {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        match self {
            Self::Edits(edits) => model.apply(edits),
            other => Ok(model.send_input(other)?),
        }
    }

    fn is_incidental(&self) -> bool {
        matches!(self, Self::Torch(_) | Self::Paddle(_))
    }
}

/// Things that are added or changed together get the same brain, so the first speaks for all.
fn prerequisites(model: &Model, items: &[Item]) -> Vec<Edit> {
    items.first().map_or(Vec::new(), |first| model.registry().prerequisites(model.scene(), first))
}

fn add(model: &mut Model, items: Vec<Item>) -> Result<(), Refusal> {
    let mut edits = prerequisites(model, &items);
    let (mut counts, mut added) = (BTreeMap::new(), Vec::new());
    let mut zone_names = BTreeSet::from_iter(model.scene().zones.iter().map(|zone| zone.name.clone()));
    for mut item in items {
        if let Item::Zone(zone) = &mut item {
            let mut names = [zone.name.clone()].into_iter().chain((1_usize..).map(|number| format!("Zone {number}")));
            zone.name = names.find(|name| !name.is_empty() && zone_names.insert(name.clone())).unwrap_or_default();
        }
        let index = counts.entry(item.kind()).or_insert(model.scene().count(item.kind()));
        added.push(item.kind().at(*index).into());
        edits.push(Edit::Insert(*index, item));
        *index += 1;
    }
    model.apply(edits)?;
    model.select(added);
    Ok(())
}

fn delete(model: &mut Model) -> Result<(), Refusal> {
    let chosen_events = model.selection.iter().filter(|thing| thing.slot().kind == ItemKind::Event).count();
    let other_events = model.scene().events.len() - chosen_events;
    model.apply(arrange::removals(&model.selection, model.simulation()))?;
    if model.scene().events.len() < other_events {
        model.messages.offer_undo("The events that changed it were deleted too.");
    }
    Ok(())
}
