//! A slider for each of a robot's parameters.

use bevy_egui::egui::{Key, Slider, SliderClamping, TextEdit, Ui, WidgetInfo};
use photovore_sim::scene::Params;

use super::{Editors, row};
use crate::{model::NumberRule, ui::number::NumberField};

/// Of several things, it shows the first one's names.
pub(super) fn show(ui: &mut Ui, editors: &mut Editors, mut all: Vec<&mut Params>, (_, help): (&str, &str)) {
    for (name, first) in all[0].0.clone() {
        let numbers: Vec<f64> = all.iter().map(|own| own.0.get(&name).copied().unwrap_or(first)).collect();
        let (entered, is_removed) = ui.push_id(&name, |ui| parameter(ui, editors, &name, &numbers, help)).inner;
        editors.entered.is_changed |= is_removed;
        for own in &mut all {
            match entered {
                _ if is_removed => drop(own.0.remove(&name)),
                Some(number) => drop(own.0.insert(name.clone(), number)),
                None => {}
            }
        }
    }

    // Only a brain that runs a file can read them.
    let (registry, brain) = (editors.world.registry(), editors.slot.and_then(|slot| editors.world.scene().brain(slot)));
    if brain.and_then(|brain| registry.brain(brain.name()).ok()?.takes.file_rules()).is_none() {
        return;
    }
    let id = ui.id().with(("new name", editors.subject));
    let mut name: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
    row(ui, ("New parameter", help), |ui| {
        let field = ui.add(TextEdit::singleline(&mut name).hint_text("its name").desired_width(140.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if (ui.button("Add").clicked() || is_entered) && !name.trim().is_empty() {
            all.iter_mut().for_each(|own| _ = own.0.entry(name.trim().into()).or_insert(0.0));
            editors.entered.is_changed = true;
            name.clear();
        }
        field
    });
    ui.data_mut(|data| data.insert_temp(id, name));
}

/// Gives the number that was entered, and whether the parameter was removed.
fn parameter(ui: &mut Ui, editors: &mut Editors, name: &str, numbers: &[f64], help: &str) -> (Option<f64>, bool) {
    // The slider spans the power of ten above any number that it has shown, so that it keeps still while it is dragged.
    let id = ui.id().with(("span", editors.subject));
    let needed = if numbers[0] == 0.0 { 100.0 } else { 10_f64.powf(numbers[0].abs().log10().ceil()).clamp(1.0, 1e12) };
    let span: f64 = ui.data_mut(|data| data.get_temp(id)).filter(|&span| span >= numbers[0].abs()).unwrap_or(needed);
    ui.data_mut(|data| data.insert_temp(id, span));

    let (mut entered, mut is_removed) = (None, false);
    row(ui, (name, help), |ui| {
        let mut slid = numbers[0];
        ui.spacing_mut().slider_width = 104.0;
        let slider = ui.add(Slider::new(&mut slid, -span..=span).clamping(SliderClamping::Never).show_value(false));
        slider.widget_info(|| WidgetInfo::slider(true, slid, name));
        let rule = NumberRule { unit: "", range: -1e12..=1e12, is_whole: false };
        let (field, typed) = editors.number(ui, NumberField::new(rule, span / 200.0), numbers);
        entered = slider.changed().then_some(slid).or(typed);
        editors.entered.is_changed |= slider.changed();
        is_removed = ui.small_button("✖").on_hover_text("Remove this parameter").clicked();
        field
    });
    (entered, is_removed)
}
