//! A form for any table of the scene. Its names, units, ranges and tooltips are the table's own.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, ComboBox, DragValue, Label, Layout, Response, TextEdit, Ui, WidgetInfo, WidgetType,
    text::{CCursor, CCursorRange},
    vec2,
};
use photovore_brain::Interaction;
use photovore_sim::{
    Simulation,
    scene::{
        self, Named, Opponent, Point, Scene,
        table::{Field, Table, Value},
    },
};

/// Kept by the program, and of no use to change by hand.
const HIDDEN: [&str; 3] = ["without", "draw", "state"];

/// `world` has the scene that the table belongs to, and the brains to choose from.
pub fn show(ui: &mut Ui, table: &mut dyn Table, world: &Simulation) {
    let unread = table.fields().iter().find_map(|field| match &field.value {
        Value::Named(brain) => Some(world.registry().unread_program_fields(brain)),
        _ => None,
    });
    show_without(ui, table, world, &unread.unwrap_or_default());
}

fn show_without(ui: &mut Ui, table: &mut dyn Table, world: &Simulation, unused: &[&str]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for field in table.fields().into_iter().filter(|it| !HIDDEN.contains(&it.name) && !unused.contains(&it.name)) {
        ui.push_id(field.name, |ui| show_field(ui, field, world, unused));
    }
}

/// `left_neutral_us` is "Left neutral": the unit goes with the number.
fn title(name: &str) -> String {
    let words =
        ["_deg", "_us", "_kg", "_s", "_v", "_counts", "_ohm", "_lux"].iter().find_map(|unit| name.strip_suffix(unit));
    let words = match (name, words) {
        ("ohm_at_10_lux", _) => "at 10 lux".into(),
        (_, words) => words.unwrap_or(name).replace('_', " "),
    };
    words[..1].to_uppercase() + &words[1..]
}

fn show_field(ui: &mut Ui, Field { name, help, unit, range, value }: Field, world: &Simulation, unused: &[&str]) {
    let (title, scene, registry) = (title(name), &**world.scene(), world.registry());
    let row = |ui: &mut Ui, editor: &mut dyn FnMut(&mut Ui) -> Response| {
        ui.horizontal(|ui| {
            let width = ui.max_rect().right() - ui.cursor().left() - 206.0;
            let label = ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                ui.add(Label::new(&title).truncate()).on_hover_text(help)
            });
            editor(ui).labelled_by(label.inner.id).on_hover_text(help);
        });
    };
    match value {
        Value::Real(number) => row(ui, &mut |ui| real(ui, number, unit, &range)),
        Value::Whole(whole) => row(ui, &mut |ui| {
            let mut number = whole.get();
            let response = ui.add(
                DragValue::new(&mut number)
                    .range(range.clone())
                    .speed(0.2)
                    .suffix(suffix(unit))
                    .update_while_editing(false),
            );
            whole.set(number);
            response
        }),
        Value::Seed(seed) => row(ui, &mut |ui| large_whole(ui, seed)),
        Value::Flag(flag) => drop(ui.checkbox(flag, &title).on_hover_text(help)),
        Value::Text(text) if name == "about" => {
            row(ui, &mut |ui| ui.add(TextEdit::multiline(text).desired_rows(2).desired_width(f32::INFINITY)))
        }
        Value::Text(text) => row(ui, &mut |ui| ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY))),
        Value::Point(at) => row(ui, &mut |ui| point(ui, at, scene)),
        Value::Size(size) => row(ui, &mut |ui| {
            let width = real(ui, &mut size.0, unit, &range);
            real(ui, &mut size.1, unit, &range).on_hover_text(help);
            width
        }),
        Value::Points(points) => stops(ui, points, scene),
        Value::Valences(valences) => {
            row(ui, &mut |ui| {
                let flip = ui.button("Flip the signs");
                *valences = valences.map(|valence| if flip.clicked() { -valence } else { valence });
                ui.label("")
            });
            ui.columns(4, |columns| {
                for ((ui, valence), interaction) in columns.iter_mut().zip(valences).zip(Interaction::ALL) {
                    let editor = DragValue::new(valence)
                        .range(range.clone())
                        .speed(0.05)
                        .prefix(format!("{}  ", interaction.symbol()));
                    ui.add(editor).on_hover_text(help);
                }
            });
        }
        Value::Named(brain) => {
            row(ui, &mut |ui| brain_choice(ui, brain, world));
            if let Ok(Some(mut settings)) = registry.brain(brain.name()).and_then(|it| it.takes.read_settings(brain)) {
                let before = settings.to_argument();
                ui.indent(name, |ui| show(ui, &mut *settings, world));
                if settings.to_argument() != before {
                    brain.argument = settings.to_argument();
                }
            }
        }
        Value::Layout(layout) => row(ui, &mut |ui| {
            choice(ui, layout, [scene::Layout::Scattered, scene::Layout::Grid], |it| format!("{it:?}"))
        }),
        Value::Opponent(opponent) => row(ui, &mut |ui| {
            let learners = scene.learners.iter().map(|learner| Opponent::Learner(learner.name.clone()));
            choice(ui, opponent, [Opponent::Scripted, Opponent::Person].into_iter().chain(learners), |it| match it {
                Opponent::Learner(name) => format!("Learner ({name})"),
                other => format!("{other:?}"),
            })
        }),
        Value::Table(table) => {
            let is_open = matches!(name, "program" | "arena");
            let header = bevy_egui::egui::CollapsingHeader::new(&title)
                .default_open(is_open)
                .show(ui, |ui| show_without(ui, table, world, unused));
            header.header_response.on_hover_text(help);
        }
        Value::Optional(optional) => {
            let mut is_present = optional.table().is_some();
            if ui.checkbox(&mut is_present, &title).on_hover_text(help).changed() {
                optional.set_present(is_present);
                optional.table().into_iter().for_each(|table| fill_blanks(table, scene));
            }
            optional.table().into_iter().for_each(|table| drop(ui.indent(name, |ui| show(ui, table, world))));
        }
        // The learner's own panel has its scheme. The others are written only in the scene's file.
        Value::Scheme(_) | Value::Members(_) | Value::List(_) => {}
    }
}

/// To pick the brain that it has leaves its settings alone.
fn brain_choice(ui: &mut Ui, brain: &mut Named, world: &Simulation) -> Response {
    let is_same = |other: &Named| (other.name(), other.text()) == (brain.name(), brain.text());
    let mut options = world.registry().brain_choices(world.scene());
    options.iter_mut().filter(|other| is_same(other)).for_each(|same| *same = brain.clone());
    choice(ui, brain, options, |it| world.registry().brain_label(it))
}

/// Gives a new region or path something to start from.
fn fill_blanks(table: &mut dyn Table, scene: &Scene) {
    for field in table.fields() {
        match field.value {
            Value::Point(corner) if field.name == "to" => *corner = Point(scene.arena.size.0, scene.arena.size.1),
            Value::Points(stops) => stops.push(Point::rounded(scene.floor().size() * 0.3)),
            _ => {}
        }
    }
}

fn suffix(unit: &str) -> String {
    if matches!(unit, "" | "°") { unit.into() } else { format!(" {unit}") }
}

fn real(ui: &mut Ui, number: &mut f32, unit: &str, range: &RangeInclusive<f64>) -> Response {
    let speed = match unit {
        "°" | "µs" => 0.5,
        "m" => (number.abs() * 0.005).max(0.0002),
        _ => (number.abs() * 0.01).max(0.005),
    };
    let editor = DragValue::new(number).range(range.clone()).clamp_existing_to_range(false).update_while_editing(false);
    ui.add(editor.speed(speed).custom_formatter(|number, _| (number as f32).to_string()).suffix(suffix(unit)))
}

fn point(ui: &mut Ui, at: &mut Point, scene: &Scene) -> Response {
    let x = real(ui, &mut at.0, "m", &(0.0..=scene.arena.size.0.into()));
    real(ui, &mut at.1, "m", &(0.0..=scene.arena.size.1.into()));
    x
}

fn stops(ui: &mut Ui, points: &mut Vec<Point>, scene: &Scene) {
    points.retain_mut(|stop| {
        let row = ui.horizontal(|ui| {
            ui.label("Through");
            point(ui, stop, scene);
            ui.small_button("✖").on_hover_text("Remove this stop").clicked()
        });
        !row.inner
    });
    if ui.button("Add a stop").on_hover_text("Then drag its knob on the floor").clicked() {
        points.push(Point::rounded(scene.floor().center()));
    }
}

pub fn choice<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) -> Response {
    let chosen = label(value);
    let response =
        ComboBox::from_id_salt(ui.next_auto_id()).width(150.0).height(400.0).truncate().selected_text(&chosen).show_ui(
            ui,
            |ui| {
                for option in options {
                    let text = label(&option);
                    ui.selectable_value(value, option, text);
                }
            },
        );
    response.response.widget_info(|| WidgetInfo {
        current_text_value: Some(chosen.clone()),
        ..WidgetInfo::new(WidgetType::ComboBox)
    });
    response.response
}

/// Gives `target` each value in which `after` differs from `before`, so that one form can edit many things.
pub fn copy_changes(before: &mut dyn Table, after: &mut dyn Table, target: &mut dyn Table) {
    fn copy<T: PartialEq + Clone>(before: &T, after: &T, target: &mut T) {
        if before != after {
            target.clone_from(after);
        }
    }
    for ((before, after), target) in before.fields().into_iter().zip(after.fields()).zip(target.fields()) {
        match (before.value, after.value, target.value) {
            (Value::Real(a), Value::Real(b), Value::Real(c)) => copy(a, b, c),
            (Value::Flag(a), Value::Flag(b), Value::Flag(c)) => copy(a, b, c),
            (Value::Text(a), Value::Text(b), Value::Text(c)) => copy(a, b, c),
            (Value::Points(a), Value::Points(b), Value::Points(c)) => copy(a, b, c),
            (Value::Valences(a), Value::Valences(b), Value::Valences(c)) => copy(a, b, c),
            (Value::Named(a), Value::Named(b), Value::Named(c)) => copy(a, b, c),
            (Value::Layout(a), Value::Layout(b), Value::Layout(c)) => copy(a, b, c),
            (Value::Point(a), Value::Point(b), Value::Point(c)) => {
                copy(&a.0, &b.0, &mut c.0);
                copy(&a.1, &b.1, &mut c.1);
            }
            (Value::Whole(a), Value::Whole(b), Value::Whole(c)) if a.get() != b.get() => c.set(b.get()),
            (Value::Table(a), Value::Table(b), Value::Table(c)) => copy_changes(a, b, c),
            (Value::Optional(a), Value::Optional(b), Value::Optional(c)) => {
                if a.table().is_some() != b.table().is_some() {
                    a.set_present(b.table().is_some());
                    c.set_present(b.table().is_some());
                }
                if let (Some(a), Some(b), Some(c)) = (a.table(), b.table(), c.table()) {
                    copy_changes(a, b, c);
                }
            }
            _ => {}
        }
    }
}

/// Typed as a drag value is, which would round a large number to the nearest float.
fn large_whole(ui: &mut Ui, number: &mut u64) -> Response {
    let id = ui.id().with("typed");
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| number.to_string());
    let mut field = TextEdit::singleline(&mut text).desired_width(120.0).show(ui);
    if field.response.gained_focus() || field.response.clicked() && text == number.to_string() {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.len()));
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), field.response.id);
    }
    // At once, and not on leaving the field: a click on another tab would lose it.
    if field.response.changed() {
        *number = text.trim().parse().unwrap_or(*number);
    }
    let is_typing = field.response.has_focus();
    ui.data_mut(|data| {
        data.remove::<String>(id);
        if is_typing {
            data.insert_temp(id, text);
        }
    });
    field.response.response
}
