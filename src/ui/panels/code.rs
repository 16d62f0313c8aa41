//! The scene's scripts and learner XML. What is typed takes effect after a short pause.

use std::sync::Arc;

use bevy_egui::egui::{FontId, Id, Label, RichText, ScrollArea, TextEdit, Ui, text::LayoutJob};
use photovore_files::has_extension;
use photovore_sim::{
    Simulation,
    brains::Fault,
    scene::{Named, Point, Robot, Scene},
};

use super::form;
use crate::{
    model::{EditCommand, Holdup, Model, Typing},
    ui::theme,
};

#[derive(Default)]
pub struct Editor {
    file: String,
    findings: Option<Findings>,
}

/// What is wrong with a file, as it was when typing last paused.
struct Findings {
    text: Arc<str>,
    /// For an unapplied text, the scene that it was tried in.
    scene: Option<Arc<Scene>>,
    fault: Option<Fault>,
    /// The learners that applying it would erase.
    erased: Vec<String>,
}

pub fn show(ui: &mut Ui, model: &mut Model, editor: &mut Editor) {
    let (scene, registry) = (model.scene().clone(), model.registry());
    let unapplied = model.document().unapplied();
    let names = scene.files.keys().chain(unapplied.keys().filter(|name| !scene.files.contains_key(*name)));
    let files: Vec<String> = names.filter(|name| !has_extension(name, "json")).cloned().collect();
    let script = files.iter().find(|name| registry.rules_for_file(name).is_some());
    let Some(first) = unapplied.keys().next().or(script).or(files.first()) else { return offer_script(ui, model) };
    super::about::show(ui, &scene);

    if !files.contains(&editor.file) {
        editor.file.clone_from(first);
    }
    form::choice(ui, &mut editor.file, files.clone(), String::clone);
    let file = editor.file.clone();
    let Some(findings) = editor.findings(model) else { return };
    let running_fault = || {
        let faulty = model.simulation().robots().filter(|robot| robot.brain().fault().is_some());
        let mut running_it = faulty.filter(|robot| robot.build().design.brain.text() == Some(&file));
        running_it.next()?.brain().fault().cloned()
    };
    let fault = findings.fault.clone().or_else(running_fault);
    status(ui, model, &file, fault.as_ref(), findings);

    let mut text = model.text_on_screen(&file).map(ToString::to_string).unwrap_or_default();
    // Each file of each scene has its own history.
    let id = Id::new(("code", model.scenes_opened(), &file));
    if text_with_line_numbers(ui, id, &mut text, fault.and_then(|fault| fault.line)) {
        model.send(Typing::Text { file, text: text.into() });
    }
}

fn status(ui: &mut Ui, model: &mut Model, file: &str, fault: Option<&Fault>, findings: &Findings) {
    let is_unapplied = findings.scene.is_some();
    let button = match (fault, &findings.erased[..]) {
        (Some(fault), _) => {
            let waiting = if is_unapplied { "\nThe last text that worked runs meanwhile." } else { "" };
            ui.label(RichText::new(format!("{fault}{waiting}")).color(theme::BAD));
            return;
        }
        (None, _) if !is_unapplied => return drop(ui.weak("Changes apply as you type, and are saved with the scene.")),
        (None, []) => "Apply",
        (None, erased) => {
            let text = format!("This change would erase what “{}” has learned, so it waits.", erased.join("” and “"));
            ui.colored_label(theme::ACCENT, text);
            "Apply and forget"
        }
    };
    if ui.button(button).clicked() {
        model.send(Typing::ApplyAnyway { file: file.into() });
    }
}

impl Editor {
    fn findings(&mut self, model: &Model) -> Option<&Findings> {
        let unapplied = model.document().unapplied().get(&self.file);
        let (text, scene) = (unapplied.or(model.scene().files.get(&self.file))?, unapplied.map(|_| model.scene()));
        self.findings.take_if(|known| {
            !Arc::ptr_eq(&known.text, text) || known.scene.as_ref().map(Arc::as_ptr) != scene.map(Arc::as_ptr)
        });
        Some(self.findings.get_or_insert_with(|| {
            let (refusal, erased) = match unapplied.and_then(|text| model.holdup(&self.file, text)) {
                Some(Holdup::Refused(problem)) => (Some(Fault::anywhere(problem.cause)), Vec::new()),
                Some(Holdup::WouldErase(learners)) => (None, learners),
                None => (None, Vec::new()),
            };
            let fault = syntax_error(model, &self.file, text).or(refusal);
            Findings { text: text.clone(), scene: scene.cloned(), fault, erased }
        }))
    }
}

fn syntax_error(model: &Model, file: &str, text: &str) -> Option<Fault> {
    if has_extension(file, "xml") {
        let found = vsla::Learners::parse(text).err()?;
        return Some(Fault { line: Some(found.line), column: found.column, cause: found.message });
    }
    (model.registry().rules_for_file(file)?.find_fault)(text)
}

/// Tells whether the text changed.
fn text_with_line_numbers(ui: &mut Ui, id: Id, text: &mut String, marked_line: Option<usize>) -> bool {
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
                .id(id)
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
