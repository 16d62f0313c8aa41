//! An editor for each kind of value. Each takes that value of every selected thing, and what is entered goes to all.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Checkbox, Key, Response, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use photovore_sim::{
    Simulation,
    scene::{Colour, ItemKind, Named, Point, Slot},
};

use super::choice::choice_showing;
use crate::{
    model::{Model, NumberRule},
    ui::number::{Entered, MIXED, NumberField},
};

const FIRST_COLOUR: Colour = Colour([229, 72, 77]);

pub struct Editors<'a> {
    /// It has the scene that the values belong to, and the brains to choose from.
    pub world: &'a Simulation,
    pub entered: Entered,
    /// The entry of the first thing that is selected.
    pub slot: Option<Slot>,
    /// For texts that may be refused half typed, such as a path.
    pub takes_whole_texts: bool,
    /// Part of each field's id, so that no text or undo history passes from one selection to the next.
    pub subject: u64,
}

pub fn is_mixed<T: PartialEq>(values: &[T]) -> bool {
    values.iter().any(|value| *value != values[0])
}

impl<'a> Editors<'a> {
    pub fn new(model: &'a Model) -> Self {
        let slot = model.selection().first().map(|thing| thing.slot());
        let takes_whole_texts = slot.is_some_and(|slot| matches!(slot.kind, ItemKind::Zone | ItemKind::Event));
        Self {
            world: model.simulation(),
            entered: Entered::default(),
            slot,
            takes_whole_texts,
            subject: model.subjects_shown(),
        }
    }

    /// For a value that takes effect at once. `editor` gets the first thing's, and whether the others differ.
    pub fn direct<T: Clone + PartialEq>(
        &mut self,
        values: Vec<&mut T>,
        editor: impl FnOnce(&mut T, bool) -> Response,
    ) -> Response {
        let (mut value, is_mixed) = (values[0].clone(), is_mixed(&values));
        let response = editor(&mut value, is_mixed);
        if response.changed() && (is_mixed || value != *values[0]) {
            values.into_iter().for_each(|own| own.clone_from(&value));
            self.entered.is_changed = true;
        }
        response
    }

    pub fn number(&mut self, ui: &mut Ui, field: NumberField, numbers: &[f64]) -> (Response, Option<f64>) {
        let field = NumberField { is_mixed: is_mixed(numbers), ..field };
        ui.push_id(self.subject, |ui| field.show(ui, numbers[0], &mut self.entered)).inner
    }

    pub fn real(&mut self, ui: &mut Ui, values: Vec<&mut f32>, unit: &str, range: RangeInclusive<f64>) -> Response {
        let numbers: Vec<f64> = values.iter().map(|value| f64::from(**value)).collect();
        let speed = match unit {
            "°" | "µs" => 0.5,
            "m" => (numbers[0].abs() * 0.005).max(0.0002),
            _ => (numbers[0].abs() * 0.01).max(0.005),
        };
        let field = NumberField::new(NumberRule { unit, range, is_whole: false }, speed);
        let (response, entered) = self.number(ui, field, &numbers);
        values.into_iter().for_each(|value| *value = entered.map_or(*value, |number| number as f32));
        response
    }

    pub fn pair<'v>(
        &mut self,
        ui: &mut Ui,
        pairs: impl IntoIterator<Item = (&'v mut f32, &'v mut f32)>,
        unit: &str,
        [across, up]: [RangeInclusive<f64>; 2],
    ) -> Response {
        let (firsts, seconds) = pairs.into_iter().unzip();
        let first = self.real(ui, firsts, unit, across);
        self.real(ui, seconds, unit, up);
        first
    }

    pub fn point(&mut self, ui: &mut Ui, points: Vec<&mut Point>) -> Response {
        let size = self.world.scene().arena.size;
        let pairs = points.into_iter().map(|Point(x, y)| (x, y));
        self.pair(ui, pairs, "m", [0.0..=size.0.into(), 0.0..=size.1.into()])
    }

    /// Paths that differ become the first one, once that is changed.
    pub fn stops(&mut self, ui: &mut Ui, paths: Vec<&mut Vec<Point>>) {
        let mut stops = paths[0].clone();
        if is_mixed(&paths) {
            ui.weak(format!("The stops are {MIXED}. These are the first lamp's."));
        }
        stops.retain_mut(|stop| {
            let row = ui.horizontal(|ui| {
                ui.label("Through");
                self.point(ui, vec![stop]);
                ui.small_button("✖").on_hover_text("Remove this stop").clicked()
            });
            !row.inner
        });
        if ui.button("Add a stop").on_hover_text("Then drag its knob on the floor").clicked() {
            stops.push(Point::rounded(self.world.scene().floor().center()));
        }
        self.entered.is_changed |= stops.len() != paths[0].len();
        if stops != *paths[0] {
            paths.into_iter().for_each(|path| path.clone_from(&stops));
        }
    }

    pub fn flag(&mut self, ui: &mut Ui, flags: Vec<&mut bool>, title: &str) -> Response {
        self.direct(flags, |flag, is_mixed| {
            // A click on a mixed box ticks them all.
            *flag &= !is_mixed;
            ui.add(Checkbox::new(flag, title).indeterminate(is_mixed))
        })
    }

    pub fn text(&mut self, ui: &mut Ui, texts: Vec<&mut String>, is_long: bool) -> Response {
        let subject = self.subject;
        self.direct(texts, |text, is_mixed| {
            if is_mixed {
                text.clear();
            }
            let editor = if is_long { TextEdit::multiline(text).desired_rows(2) } else { TextEdit::singleline(text) };
            ui.add(editor.id_salt(subject).hint_text(if is_mixed { MIXED } else { "" }).desired_width(f32::INFINITY))
        })
    }

    /// Takes effect as a typed number does: when it is left.
    pub fn whole_text(&mut self, ui: &mut Ui, texts: Vec<&mut String>) -> Response {
        let (id, shown) =
            (ui.id().with(("typed", self.subject)), if is_mixed(&texts) { "" } else { texts[0].as_str() });
        let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| shown.to_owned());
        let hint = if is_mixed(&texts) { MIXED } else { "" };
        let response =
            ui.add(TextEdit::singleline(&mut text).id_salt(self.subject).hint_text(hint).desired_width(f32::INFINITY));
        let has_keyboard = ui.memory(|memory| memory.has_focus(response.id));
        let is_left = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
        if text != shown && (has_keyboard || is_left) {
            texts.into_iter().for_each(|own| own.clone_from(&text));
            self.entered.is_typed |= has_keyboard;
            self.entered.is_changed |= !has_keyboard;
        }
        if has_keyboard {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        response
    }

    pub fn colour(&mut self, ui: &mut Ui, colours: Vec<&mut Option<Colour>>) -> Response {
        self.direct(colours, |colour, is_mixed| {
            let mut has_own = colour.is_some();
            let mut response = ui.add(Checkbox::new(&mut has_own, "Own colour").indeterminate(is_mixed));
            *colour = has_own.then(|| colour.unwrap_or(FIRST_COLOUR));
            if colour.as_mut().is_some_and(|Colour(rgb)| ui.color_edit_button_srgb(rgb).changed()) {
                response.mark_changed();
            }
            response
        })
    }

    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        ui: &mut Ui,
        values: Vec<&mut T>,
        options: impl IntoIterator<Item = T>,
        label: impl Fn(&T) -> String,
    ) -> Response {
        self.direct(values, |value, is_mixed| {
            choice_showing(ui, if is_mixed { MIXED.into() } else { label(value) }, value, options, label)
        })
    }

    /// To pick the brain that a robot has leaves its settings alone.
    pub fn brain(&mut self, ui: &mut Ui, brains: &mut [&mut Named]) -> Response {
        let (registry, options) = (self.world.registry(), self.world.registry().brain_choices(self.world.scene()));
        let is_same = |a: &Named, b: &Named| (a.name(), a.text()) == (b.name(), b.text());
        let listed = |brain: &Named| options.iter().find(|option| is_same(option, brain)).unwrap_or(brain).clone();
        let mut picks: Vec<Named> = brains.iter().map(|brain| listed(brain)).collect();
        let response = self.choice(ui, picks.iter_mut().collect(), options, |it| registry.brain_label(it));
        for (brain, pick) in brains.iter_mut().zip(picks).filter(|(brain, pick)| !is_same(brain, pick)) {
            **brain = pick;
        }
        response
    }

    /// Typed as a drag value is, which would round a large number to the nearest float.
    pub fn seed(&mut self, ui: &mut Ui, seed: &mut u64) -> Response {
        let id = ui.id().with(("typed", self.subject));
        let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| seed.to_string());
        let mut field = TextEdit::singleline(&mut text).id_salt(self.subject).desired_width(120.0).show(ui);
        if field.response.gained_focus() || field.response.clicked() && text == seed.to_string() {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.len()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        match text.trim().parse() {
            Ok(number) if field.response.changed() => (*seed, self.entered.is_changed) = (number, true),
            Err(_) if field.response.has_focus() => {
                self.entered.mistake = Some(format!("A seed is a whole number from 0 to {}.", u64::MAX));
            }
            _ => {}
        }
        if field.response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        field.response.response
    }
}
