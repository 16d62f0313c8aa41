//! The field for any number: drag it, or type it.

use std::cell::Cell;

use bevy_egui::egui::{DragValue, Key, Response, Ui};

use crate::model::{EditCommand, Model, NumberRule, Typing};

/// What stands in a field of several things whose values differ.
pub const MIXED: &str = "mixed";

/// What a person has done to some fields in this frame.
#[derive(Default)]
pub struct Entered {
    /// By a click, a drag, leaving a field, or a key in a text that takes effect at once.
    pub is_changed: bool,
    /// A value holds what has been typed so far.
    pub is_typed: bool,
    pub mistake: Option<String>,
}

impl Entered {
    /// `edit` makes the scene as the fields have it. Tells whether it took effect.
    pub fn send(self, model: &mut Model, edit: EditCommand) -> bool {
        let mut is_done = false;
        if self.is_changed {
            // The edit holds what was typed too.
            model.send(Typing::Cancel);
            is_done = model.send(edit);
        } else if self.is_typed {
            model.send(Typing::Value(edit));
        }
        if let Some(mistake) = self.mistake {
            model.send(Typing::Mistake(mistake));
        }
        is_done
    }
}

pub struct NumberField<'a> {
    pub rule: NumberRule<'a>,
    /// For each point that it is dragged.
    pub speed: f64,
    pub prefix: &'a str,
    pub is_mixed: bool,
}

impl<'a> NumberField<'a> {
    pub fn new(rule: NumberRule<'a>, speed: f64) -> Self {
        Self { rule, speed, prefix: "", is_mixed: false }
    }

    /// Gives a number in each frame in which one is dragged to or stands typed, even if it is the old one.
    pub fn show(&self, ui: &mut Ui, number: f64, entered: &mut Entered) -> (Response, Option<f64>) {
        let (mut dragged, text) = (number, Cell::new(None));
        let shown = |number: f64, _| match (self.is_mixed, self.rule.is_whole) {
            (true, _) => MIXED.into(),
            (_, true) => number.to_string(),
            _ => (number as f32).to_string(),
        };
        // egui would ignore or clamp a typed value in silence, so it is only asked for the text.
        let editor = DragValue::new(&mut dragged).custom_formatter(shown).custom_parser(|typed| {
            text.set(Some(typed.to_owned()));
            None
        });
        let editor = editor.range(self.rule.range.clone()).clamp_existing_to_range(false).speed(self.speed);
        let editor = editor.prefix(self.prefix).suffix(if self.is_mixed { String::new() } else { self.rule.suffix() });
        let response = ui.add(editor.max_decimals_opt(self.rule.is_whole.then_some(0)));

        // egui drops its text when the number changes by other means, and so must this.
        let id = response.id.with("typed");
        let earlier = ui.data_mut(|data| data.remove_temp::<(String, f64)>(id));
        let earlier = earlier.filter(|(_, then)| *then == number && !response.gained_focus()).map(|(text, _)| text);
        if dragged != number {
            entered.is_changed = true;
            return (response, Some(dragged));
        }
        let has_keyboard = ui.memory(|memory| memory.has_focus(response.id));
        let is_left = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
        let typed = text.take().filter(|_| response.changed()).or(earlier).filter(|_| has_keyboard || is_left);
        let Some(typed) = typed else { return (response, None) };
        let read = self.rule.read(&typed).map_err(|mistake| entered.mistake = Some(mistake)).ok();
        if has_keyboard {
            entered.is_typed |= read.is_some();
            ui.data_mut(|data| data.insert_temp(id, (typed, number)));
        } else {
            entered.is_changed |= read.is_some();
        }
        (response, read)
    }
}
