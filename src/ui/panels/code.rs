//! The scene's scripts and learner XML. What is typed takes effect after a short pause.

use std::sync::Arc;

use bevy_egui::egui::{Context, FontId, Label, RichText, ScrollArea, TextEdit, Ui, text::LayoutJob};
use photovore_files::has_extension;
use photovore_sim::{
    Registry, Simulation,
    brains::Fault,
    scene::{Edit, Named, Point, Robot},
};

use super::form;
use crate::{
    model::{EditCommand, Model},
    ui::theme,
};

const PAUSE_S: f64 = 0.7;

#[derive(Default)]
pub struct Editor {
    file: String,
    text: String,
    /// The file in the scene when `text` was last in step with it.
    base: Option<Arc<str>>,
    typed_at_s: Option<f64>,
    error: Option<Fault>,
}

pub fn show(ui: &mut Ui, model: &mut Model, editor: &mut Editor) {
    let (scene, registry) = (model.scene().clone(), model.registry());
    let files: Vec<String> = scene.files.keys().filter(|name| !has_extension(name, "json")).cloned().collect();
    let Some(first) = files.iter().find(|name| registry.rules_for_file(name).is_some()).or(files.first()) else {
        return offer_script(ui, model);
    };
    super::about::show(ui, &scene);

    let mut file = if files.contains(&editor.file) { editor.file.clone() } else { first.clone() };
    ui.add_enabled_ui(editor.typed_at_s.is_none(), |ui| form::choice(ui, &mut file, files.clone(), String::clone));
    let text = scene.files.get(&file);
    if file != editor.file || text != editor.base.as_ref() {
        *editor = Editor {
            text: text.map(ToString::to_string).unwrap_or_default(),
            base: text.cloned(),
            file,
            ..Editor::default()
        };
        editor.error = syntax_error(editor, registry);
    }

    let fault = || {
        let faulty = model.simulation().robots().filter(|robot| robot.brain().fault().is_some());
        let mut running_it = faulty.filter(|robot| robot.build().design.brain.text() == Some(&editor.file));
        running_it.next()?.brain().fault().cloned()
    };
    let error = editor.error.clone().or_else(fault);
    match &error {
        Some(fault) => ui.label(RichText::new(fault.to_string()).color(theme::BAD)),
        None => ui.weak("Changes apply as you type, and are saved with the scene."),
    };
    if text_with_line_numbers(ui, &mut editor.text, error.and_then(|fault| fault.line)) {
        editor.typed_at_s = Some(ui.input(|input| input.time));
    }
}

fn syntax_error(editor: &Editor, registry: &Registry) -> Option<Fault> {
    if has_extension(&editor.file, "xml") {
        let found = vsla::Learners::parse(&editor.text).err()?;
        return Some(Fault { line: Some(found.line), column: found.column, cause: found.message });
    }
    (registry.rules_for_file(&editor.file)?.find_fault)(&editor.text)
}

/// Tells whether the text changed.
fn text_with_line_numbers(ui: &mut Ui, text: &mut String, marked_line: Option<usize>) -> bool {
    let job = |lines: &mut dyn Iterator<Item = (String, bool)>| {
        let mut job = LayoutJob::default();
        for (line, (text, is_faint)) in (1..).zip(lines) {
            let colour = if marked_line == Some(line) {
                theme::BAD
            } else if is_faint {
                theme::FAINT
            } else {
                theme::TEXT
            };
            job.append(&text, 0.0, bevy_egui::egui::TextFormat::simple(FontId::monospace(12.0), colour));
        }
        job
    };
    let mut layouter = |ui: &Ui, text: &dyn bevy_egui::egui::TextBuffer, _: f32| {
        let lines =
            &mut text.as_str().split_inclusive('\n').map(|line| (line.to_owned(), line.trim_start().starts_with("//")));
        ui.fonts_mut(|fonts| fonts.layout_job(job(lines)))
    };
    let well = theme::card().fill(theme::WELL).inner_margin(4).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let numbers = ui.add(
                Label::new(job(&mut (1..=text.split('\n').count()).map(|line| (format!("{line:>2}\n"), true))))
                    .extend(),
            );
            let editor = TextEdit::multiline(text)
                .code_editor()
                .frame(bevy_egui::egui::Frame::NONE)
                .margin(0)
                .desired_width(f32::INFINITY);
            ScrollArea::horizontal()
                .show(ui, |ui| ui.add(editor.layouter(&mut layouter)).labelled_by(numbers.id).changed())
                .inner
        })
    });
    well.inner.inner
}

pub fn apply_when_idle(context: &Context, model: &mut Model, editor: &mut Editor) {
    let is_idle = |typed_at_s: &mut f64| {
        context.input(|input| input.time) - *typed_at_s > PAUSE_S || !context.text_edit_focused()
    };
    if editor.typed_at_s.take_if(is_idle).is_none() {
        return;
    }
    // A script with a mistake is kept, and stops its robots. XML with one is refused, and stays here to be mended.
    let (text, error): (Arc<str>, _) = (editor.text.as_str().into(), syntax_error(editor, model.registry()));
    let edit = Edit::File { name: editor.file.clone(), text: Some(text.clone()) };
    let applied = model.try_send(EditCommand::Apply(vec![edit]));
    editor.error = error.or(applied.clone().err().map(|refusal| Fault::anywhere(refusal.problem.cause)));
    if applied.is_ok() {
        editor.base = Some(text);
    }
}

fn offer_script(ui: &mut Ui, model: &mut Model) {
    ui.heading("Your own brain");
    ui.weak("A brain can be a few lines of script that get the sensor's reading and set the wheels. Start from MERWOL's, and change it while it runs.");
    if ui.add(theme::main_button("Add a robot with a script")).clicked()
        && let Some(brain) = brain_with_a_file(model.simulation())
    {
        let at = Point::rounded(model.scene().floor().size() * 0.25);
        model.send(EditCommand::Add(vec![Robot { name: "Mine".into(), brain, at, ..Robot::default() }.into()]));
    }
}

fn brain_with_a_file(world: &Simulation) -> Option<Named> {
    let takes_a_file =
        |brain: &Named| world.registry().brain(brain.name()).is_ok_and(|it| it.takes.file_rules().is_some());
    world.registry().brain_choices(world.scene()).into_iter().find(takes_a_file)
}
