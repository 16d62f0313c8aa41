//! The keyboard, as one table that the help also prints.

use bevy_egui::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::{
    model::{Dialog, DriveCommand, EditCommand, FileCommand, FileTask, Model, PlayCommand, ViewCommand},
    ui::controls::{Controls, Tool},
    view::{Mode, Viewpoint},
};

type Action = fn(&mut Model, &mut Controls) -> bool;

pub struct Shortcut {
    pub keys: KeyboardShortcut,
    pub does: &'static str,
    action: Action,
}

const fn key(key: Key, does: &'static str, action: Action) -> Shortcut {
    chord(Modifiers::NONE, key, does, action)
}

const fn chord(modifiers: Modifiers, key: Key, does: &'static str, action: Action) -> Shortcut {
    Shortcut { keys: KeyboardShortcut::new(modifiers, key), does, action }
}

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// egui ignores an extra Shift, so a chord with Shift comes before the same chord without.
pub const SHORTCUTS: &[Shortcut] = &[
    key(Key::Space, "Play or pause", |it, _| it.send(PlayCommand::SetPlaying(!it.transport().is_playing))),
    key(Key::Period, "Step one interaction", |it, _| it.send(PlayCommand::StepInteraction)),
    key(Key::R, "Reset", |it, _| it.send(PlayCommand::Reset)),
    key(Key::ArrowLeft, "Rewind 5 s", |it, _| it.send(PlayCommand::SkipSeconds(-5))),
    key(Key::ArrowRight, "Skip 5 s", |it, _| it.send(PlayCommand::SkipSeconds(5))),
    key(Key::OpenBracket, "Slower", |it, _| it.send(PlayCommand::SetSpeed(it.transport().speed.slower()))),
    key(Key::CloseBracket, "Faster", |it, _| it.send(PlayCommand::SetSpeed(it.transport().speed.faster()))),
    key(Key::V, "2D or 3D", switch_view),
    key(Key::F, "Fit the arena", |it, _| it.send(ViewCommand::Fit)),
    key(Key::T, "Drive a robot, or stop", |it, _| {
        it.send(if it.driven_robot().is_some() { DriveCommand::GiveBack } else { DriveCommand::TakeOver })
    }),
    key(Key::G, "Gallery", |it, _| it.send(ViewCommand::ShowGallery)),
    key(Key::H, "Help", |it, _| it.send(ViewCommand::Show(Dialog::Help))),
    key(Key::Escape, "Deselect", deselect),
    key(Key::Q, "Turn left", |it, _| it.send(EditCommand::Turn(15.0))),
    key(Key::E, "Turn right", |it, _| it.send(EditCommand::Turn(-15.0))),
    key(Key::Delete, "Delete", |it, _| it.send(EditCommand::Delete)),
    key(Key::Backspace, "Delete", |it, _| it.send(EditCommand::Delete)),
    chord(COMMAND, Key::D, "Duplicate", |it, _| it.send(EditCommand::Duplicate)),
    chord(COMMAND_SHIFT, Key::Z, "Redo", |it, _| it.send(EditCommand::Redo)),
    chord(COMMAND, Key::Y, "Redo", |it, _| it.send(EditCommand::Redo)),
    chord(COMMAND, Key::Z, "Undo", |it, _| it.send(EditCommand::Undo)),
    chord(COMMAND, Key::O, "Open", |it, _| it.send(FileCommand::Ask(FileTask::Open))),
    chord(COMMAND, Key::E, "Save the run", |it, _| it.send(FileCommand::SaveRun)),
    chord(COMMAND_SHIFT, Key::S, "Save as", |it, _| it.send(FileCommand::Ask(FileTask::SaveScene))),
    chord(COMMAND, Key::S, "Save", |it, _| it.send(FileCommand::Save)),
];

fn switch_view(model: &mut Model, _: &mut Controls) -> bool {
    let mode = if model.viewpoint().mode == Mode::Flat { Mode::Orbit } else { Mode::Flat };
    model.send(ViewCommand::Look(Viewpoint { mode, ..model.viewpoint().clone() }))
}

fn deselect(model: &mut Model, controls: &mut Controls) -> bool {
    controls.tool = Tool::Move;
    model.send(ViewCommand::Select(Vec::new()))
}

/// While a field has the keyboard, only saving gets past it.
pub fn handle(context: &Context, model: &mut Model, controls: &mut Controls, is_typing: bool) {
    if model.messages().dialog.is_some() || context.any_popup_open() {
        return;
    }
    // In the order in which they were pressed: a slow frame may hold several.
    for event in context.input(|input| input.events.clone()) {
        let Event::Key { key, modifiers, pressed: true, .. } = event else { continue };
        if is_typing && key != Key::S {
            continue;
        }
        if matches!(key, Key::ArrowLeft | Key::ArrowRight) && model.is_live() && model.driven_robot().is_some() {
            // They steer.
            continue;
        }
        let is_pressed =
            |keys: KeyboardShortcut| keys.logical_key == key && modifiers.matches_logically(keys.modifiers);
        if let Some(shortcut) = SHORTCUTS.iter().find(|shortcut| is_pressed(shortcut.keys)) {
            context.input_mut(|input| input.consume_shortcut(&shortcut.keys));
            (shortcut.action)(model, controls);
        } else if let Some((tool, ..)) = Tool::TABLE.into_iter().find(|(_, own, ..)| *own == key && !modifiers.command)
        {
            controls.tool = tool;
        }
    }
}
