//! A form for any table of the scene. Its names, units, ranges and tooltips are the table's own.
//!
//! It takes the same table of each selected thing, and edits them together.

mod choice;
mod editors;
mod params;
mod sensors;

use bevy_egui::egui::{Align, CollapsingHeader, Label, Layout, Response, Ui, vec2};
use editors::{Editors, is_mixed};
use photovore_brain::Interaction;
use photovore_sim::{
    brains::Takes,
    scene::{
        self, Named, Opponent, Point, Scene, SettingsReader, Size,
        table::{Field, OptionalTable, Table, Value},
    },
};

use crate::{
    model::{Model, NumberRule},
    ui::number::{Entered, NumberField},
};

pub use choice::choice;

/// Kept by the program, and of no use to change by hand.
const HIDDEN: [&str; 3] = ["without", "draw", "state"];

/// What the fields of one name hold, which is all of one variant.
macro_rules! values {
    ($fields:expr, $variant:ident) => {
        Vec::from_iter($fields.into_iter().filter_map(|field| match field.value {
            Value::$variant(value) => Some(value),
            _ => None,
        }))
    };
}

/// The tables are of one type.
pub fn show(ui: &mut Ui, tables: Vec<&mut dyn Table>, model: &Model) -> Entered {
    let mut editors = Editors::new(model);
    show_tables(ui, &mut editors, tables, &[]);
    editors.entered
}

fn show_tables<'t>(ui: &mut Ui, editors: &mut Editors, tables: Vec<&mut (dyn Table + 't)>, unused: &[&str]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut rows: Vec<Vec<Field>> = Vec::new();
    for fields in tables.into_iter().map(Table::fields) {
        rows.resize_with(fields.len(), Vec::new);
        rows.iter_mut().zip(fields).for_each(|(row, field)| row.push(field));
    }
    let unread = rows.iter().find_map(|row| match &row[0].value {
        Value::Named(brain) if row[0].name == "brain" => Some(editors.world.registry().unread_program_fields(brain)),
        _ => None,
    });
    let unused = unread.as_deref().unwrap_or(unused);
    // What people play with comes before the long tables that they seldom open.
    rows.sort_by_key(|row| match row[0].value {
        Value::Text(_) | Value::Named(_) if unread.is_some() => 0,
        Value::Params(_) => 1,
        _ => 2,
    });
    for row in rows.into_iter().filter(|row| !HIDDEN.contains(&row[0].name) && !unused.contains(&row[0].name)) {
        ui.push_id(row[0].name, |ui| show_field(ui, editors, row, unused));
    }
}

/// `left_neutral_us` is "Left neutral": the unit goes with the number.
fn title(name: &str) -> String {
    let words = [
        "_deg",
        "_us",
        "_kg",
        "_s",
        "_v",
        "_counts",
        "_ohm",
        "_lux",
        "_mm",
        "_j",
        "_w",
        "_percent",
        "_w_per_cd",
        "_w_per_klux",
    ]
    .iter()
    .find_map(|unit| name.strip_suffix(unit));
    let words = match (name, words) {
        ("ohm_at_10_lux", _) => "at 10 lux".into(),
        (_, words) => words.unwrap_or(name).replace('_', " "),
    };
    words[..1].to_uppercase() + &words[1..]
}

fn row(ui: &mut Ui, (title, help): (&str, &str), editor: impl FnOnce(&mut Ui) -> Response) {
    ui.horizontal(|ui| {
        let width = ui.max_rect().right() - ui.cursor().left() - 206.0;
        let label = ui.allocate_ui_with_layout(vec2(width, 24.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(title).truncate()).on_hover_text(help)
        });
        editor(ui).labelled_by(label.inner.id).on_hover_text(help);
    });
}

fn show_field(ui: &mut Ui, editors: &mut Editors, fields: Vec<Field>, unused: &[&str]) {
    let Field { name, help, unit, .. } = fields[0];
    let (title, range) = (title(name), fields[0].range.clone());
    let (label, whole) = ((title.as_str(), help), NumberRule { unit, range: range.clone(), is_whole: true });
    match fields[0].value {
        Value::Real(_) => row(ui, label, |ui| editors.real(ui, values!(fields, Real), unit, range)),
        Value::Whole(_) => row(ui, label, |ui| {
            let wholes = values!(fields, Whole);
            let numbers: Vec<f64> = wholes.iter().map(|it| it.get().into()).collect();
            let (response, entered) = editors.number(ui, NumberField::new(whole, 0.2), &numbers);
            wholes.into_iter().for_each(|it| it.set(entered.map_or(it.get(), |number| number as u32)));
            response
        }),
        Value::Seed(_) => row(ui, label, |ui| editors.seed(ui, values!(fields, Seed).swap_remove(0))),
        Value::Flag(_) => drop(editors.flag(ui, values!(fields, Flag), &title).on_hover_text(help)),
        Value::Text(_) if editors.takes_whole_texts => {
            row(ui, label, |ui| editors.whole_text(ui, values!(fields, Text)))
        }
        Value::Text(_) => row(ui, label, |ui| editors.text(ui, values!(fields, Text), name == "about")),
        Value::Point(_) => row(ui, label, |ui| editors.point(ui, values!(fields, Point))),
        Value::Size(_) => row(ui, label, |ui| {
            let sides = values!(fields, Size).into_iter().map(|Size(width, height)| (width, height));
            editors.pair(ui, sides, unit, [range.clone(), range])
        }),
        Value::Points(_) => editors.stops(ui, values!(fields, Points)),
        Value::Valences(_) => valences(ui, editors, values!(fields, Valences), label, &whole),
        Value::Named(_) => {
            let mut brains = values!(fields, Named);
            row(ui, label, |ui| editors.brain(ui, &mut brains));
            brain_settings(ui, editors, brains);
        }
        Value::Layout(_) => row(ui, label, |ui| {
            let options = [scene::Layout::Scattered, scene::Layout::Grid];
            editors.choice(ui, values!(fields, Layout), options, |it| format!("{it:?}"))
        }),
        Value::Opponent(_) => row(ui, label, |ui| {
            let learners = editors.world.scene().learners.iter().map(|it| Opponent::Learner(it.name.clone()));
            let options = [Opponent::Scripted, Opponent::Person].into_iter().chain(learners);
            editors.choice(ui, values!(fields, Opponent), options, |it| match it {
                Opponent::Learner(name) => format!("Learner ({name})"),
                other => format!("{other:?}"),
            })
        }),
        Value::Table(_) => {
            let header = CollapsingHeader::new(&title).default_open(matches!(name, "program" | "arena"));
            let shown = header.show(ui, |ui| show_tables(ui, editors, values!(fields, Table), unused));
            shown.header_response.on_hover_text(help);
        }
        Value::Optional(_) => optional(ui, editors, values!(fields, Optional), label),
        Value::Sensors(_) => sensors::show(ui, editors, values!(fields, Sensors), label),
        Value::Params(_) => params::show(ui, editors, values!(fields, Params), label),
        Value::Colour(_) => drop(ui.horizontal(|ui| editors.colour(ui, values!(fields, Colour)).on_hover_text(help))),
        // The learner's own panel has its scheme, and the program keeps a swarm's members.
        Value::Scheme(_) | Value::Members(_) => {}
    }
}

fn valences(ui: &mut Ui, editors: &mut Editors, mut all: Vec<&mut [i8; 4]>, label: (&str, &str), rule: &NumberRule) {
    row(ui, label, |ui| {
        if ui.button("Flip the signs").clicked() {
            all.iter_mut().for_each(|own| **own = own.map(|valence| -valence));
            editors.entered.is_changed = true;
        }
        ui.label("")
    });
    ui.columns(4, |columns| {
        for (index, (ui, interaction)) in columns.iter_mut().zip(Interaction::ALL).enumerate() {
            let prefix = &format!("{}  ", interaction.symbol());
            let numbers: Vec<f64> = all.iter().map(|own| own[index].into()).collect();
            let field = NumberField { prefix, ..NumberField::new(rule.clone(), 0.05) };
            let (response, entered) = editors.number(ui, field, &numbers);
            response.on_hover_text(label.1);
            all.iter_mut().for_each(|own| own[index] = entered.map_or(own[index], |number| number as i8));
        }
    });
}

/// Only brains of one kind have the same settings.
fn brain_settings(ui: &mut Ui, editors: &mut Editors, brains: Vec<&mut Named>) {
    let names: Vec<&str> = brains.iter().map(|brain| brain.name()).collect();
    let Some(kind) = editors.world.registry().brain(names[0]).ok().filter(|_| !is_mixed(&names)) else { return };
    if let Takes::Settings(reader) = kind.takes {
        ui.indent("settings", |ui| own_settings(ui, editors, brains, reader));
    }
}

fn own_settings(ui: &mut Ui, editors: &mut Editors, all: Vec<&mut Named>, reader: SettingsReader) {
    let Ok(mut settings) = all.iter().map(|named| reader.read(named)).collect::<Result<Vec<_>, _>>() else { return };
    let before: Vec<_> = settings.iter().map(|own| own.to_argument()).collect();
    show_tables(ui, editors, settings.iter_mut().map(|own| &mut **own as &mut dyn Table).collect(), &[]);
    for ((named, settings), before) in all.into_iter().zip(settings).zip(before) {
        if settings.to_argument() != before {
            named.argument = settings.to_argument();
        }
    }
}

fn optional<'t>(
    ui: &mut Ui,
    editors: &mut Editors,
    mut optionals: Vec<&mut (dyn OptionalTable + 't)>,
    (title, help): (&str, &str),
) {
    let mut are_present: Vec<bool> = optionals.iter_mut().map(|optional| optional.table().is_some()).collect();
    editors.flag(ui, are_present.iter_mut().collect(), title).on_hover_text(help);
    for (optional, &is_present) in optionals.iter_mut().zip(&are_present) {
        if optional.table().is_some() != is_present {
            optional.set_present(is_present);
            optional.table().into_iter().for_each(|table| fill_blanks(table, editors.world.scene()));
        }
    }
    let tables: Vec<_> = optionals.into_iter().filter_map(OptionalTable::table).collect();
    if !tables.is_empty() {
        ui.indent("present", |ui| show_tables(ui, editors, tables, &[]));
    }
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
