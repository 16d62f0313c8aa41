//! Commands that change the scene or the world.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use photovore_sim::{
    Input,
    scene::{Edit, Item, ItemKind, Problem},
};

use super::{Command, Direction, Model, Refusal, Selection, Undo, arrange};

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
            Self::Apply(edits) => apply(model, edits)?,
            Self::Add(items) => add(model, items)?,
            Self::Change(items) => {
                let mut edits = prerequisites(model, &items);
                edits.extend(selection.replacements(world.scene(), items));
                apply(model, edits)?;
            }
            Self::Move { grabbed, offset } => {
                Self::Change(arrange::moved(selection, world, grabbed, offset)).run(model)?
            }
            Self::MoveLamp { index, grabbed, offset } => {
                let now = world.scene().item(ItemKind::Lamp.at(index));
                let moved = arrange::shifted(world, grabbed, offset).into_iter().filter(|it| Some(it) != now.as_ref());
                apply(model, moved.map(|lamp| Edit::Replace(index, lamp)).collect())?;
            }
            Self::CallLamp(at) => {
                if let Some((index, offset)) = arrange::lamp_to_call(selection, world, at) {
                    let grabbed = vec![world.scene().lamps[index].clone().into()];
                    Self::MoveLamp { index, grabbed, offset }.run(model)?;
                }
            }
            Self::Turn(degrees) => {
                // A swarm has no heading, so its members turn.
                model.selection = arrange::with_members(selection, world);
                Self::Change(arrange::turned(&model.selection, world, degrees)).run(model)?;
            }
            Self::Duplicate => add(model, arrange::copies(selection, world))?,
            Self::Delete => apply(model, arrange::removals(selection, world))?,
            Self::Undo => retrace(model, Direction::Back)?,
            Self::Redo => retrace(model, Direction::Forward)?,
            Self::EndGesture => model.undo.end_gesture(),
            Self::PointerIsDown(is_down) => model.is_pointer_down = is_down,
        }
        Ok(())
    }
}

/// An edit to the scene can be undone. The other inputs are no part of it, and can only be rewound.
impl Command for Input {
    fn run(self, model: &mut Model) -> Result<(), Refusal> {
        match self {
            Self::Edits(edits) => apply(model, edits),
            other => Ok(send_to_run(model, other).map(drop)?),
        }
    }
}

fn apply(model: &mut Model, edits: Vec<Edit>) -> Result<(), Refusal> {
    if !edits.is_empty() {
        let sent = send_to_run(model, Input::Edits(edits));
        model.undo.record(sent.map_err(|problem| Refusal { opening: "That can't be done. ", problem })?);
    }
    Ok(())
}

/// Things that are added or changed together get the same brain, so the first speaks for all.
fn prerequisites(model: &Model, items: &[Item]) -> Vec<Edit> {
    items.first().map_or(Vec::new(), |first| model.registry().prerequisites(model.scene(), first))
}

fn add(model: &mut Model, items: Vec<Item>) -> Result<(), Refusal> {
    let mut edits = prerequisites(model, &items);
    let (mut counts, mut added) = (BTreeMap::new(), Vec::new());
    for item in items {
        let index = counts.entry(item.kind()).or_insert(model.scene().count(item.kind()));
        added.push(item.kind().at(*index).into());
        edits.push(Edit::Insert(*index, item));
        *index += 1;
    }
    apply(model, edits)?;
    model.selection = Selection(added);
    Ok(())
}

fn retrace(model: &mut Model, direction: Direction) -> Result<(), Refusal> {
    let Some(edits) = model.undo.next(direction).filter(|_| !model.is_before_an_edit()) else { return Ok(()) };
    let sent = send_to_run(model, Input::Edits(edits.to_vec()));
    model.undo.end_gesture();
    let inverse = sent.map_err(|problem| Refusal { opening: "That can't be done just now. ", problem })?;
    model.undo.note_step(direction, inverse);
    Ok(())
}

/// Gives the edits that undo it.
fn send_to_run(model: &mut Model, input: Input) -> Result<Vec<Edit>, Problem> {
    let drops_later_edits = model.is_before_an_edit();
    let edits = if let Input::Edits(edits) = &input { edits.clone() } else { Vec::new() };
    let inverse = model.playback.send(input)?;
    if drops_later_edits {
        model.keep_draft();
        model.document.leave_draft();
        model.undo = Undo::default();
        model.messages.tell("The run goes on from here. Your later edits are in the gallery, under unsaved work.");
    }
    model.transport.goal = None;
    model.document.set_latest(model.playback.simulation().scene());
    model.selection = Selection(model.selection.iter().filter_map(|thing| thing.after(&edits)).collect());
    let follow = |origin| edits.iter().try_fold(origin, |origin, edit| edit.follow(origin));
    model.viewpoint.followed = model.viewpoint.followed.and_then(follow);
    model.drop_stale_selection();
    Ok(inverse)
}
