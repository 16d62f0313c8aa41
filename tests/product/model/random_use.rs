//! Two windows and a text editor work on one scene at random. No step may lose anything that was entered.
//!
//! Each thing entered holds a mark of its own, and marks are looked for in plain text, wherever they may be.

use std::collections::BTreeSet;

use photovore::model::ViewCommand;
use photovore_sim::{
    Playback,
    scene::{Edit, Lamp, Setup},
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::support::{over_seeds, setting};

const STEPS: usize = 50;
/// The manual's figure: fewer updates than this are no training.
const NOTICEABLE_UPDATES: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    AddLamp,
    TypeValue,
    TypeScript,
    TypeXml,
    TypeMistake,
    Train,
    Rewind,
    Reset,
    Forget,
    Undo,
    Redo,
    Save,
    Reopen,
    NewScene,
    Restore,
    Discard,
    Close,
    Crash,
    Wait,
    EditOutside,
    TypoOutside,
}

#[rustfmt::skip]
const ACTS: [Act; 26] = {
    use Act::*;
    [
        AddLamp, AddLamp, TypeValue, TypeValue, TypeScript, TypeXml, TypeMistake, Train, Train, Rewind, Rewind, Reset,
        Forget, Undo, Redo, Save, Save, Reopen, NewScene, Restore, Discard, Close, Crash, Wait, EditOutside, TypoOutside,
    ]
};

/// The marks in some place, and the number of updates of each learner there.
#[derive(Clone, Debug, Default)]
struct Contents {
    marks: BTreeSet<u64>,
    trainings: BTreeSet<u64>,
}

impl Contents {
    fn of(text: &str) -> Self {
        let numbers_after = |word: &str| -> BTreeSet<u64> {
            let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok();
            text.split(word).skip(1).filter_map(number).collect()
        };
        let marks = &numbers_after("mark") | &numbers_after("candela");
        Self { marks, trainings: numbers_after("\"updates") }
    }

    fn and(self, other: &Self) -> Self {
        Self { marks: &self.marks | &other.marks, trainings: &self.trainings | &other.trainings }
    }

    fn less(mut self, found: &Self) -> Self {
        self.marks.retain(|mark| !found.marks.contains(mark));
        self.trainings.retain(|&own| {
            own >= NOTICEABLE_UPDATES && found.trainings.iter().all(|other| other.abs_diff(own) >= NOTICEABLE_UPDATES)
        });
        self
    }

    fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.trainings.is_empty()
    }
}

struct Window {
    model: Model,
    /// What stands in the field that has the keyboard.
    field: String,
    /// All that it has ever shown.
    seen: Contents,
}

impl Window {
    fn open(folder: &Sandbox) -> Self {
        let name = if Opening::open(&folder.path("room.ron"), &[], &Registry::default()).is_ok() {
            "room.ron"
        } else {
            "bumper"
        };
        let mut model = open(folder, name);
        model.send(PlayCommand::SetPlaying(false));
        Self { model, field: String::new(), seen: Contents::default() }
    }

    /// As at the end of its timeline.
    fn screen(&self) -> Contents {
        let mut end = Playback::from(&self.model.playback().bookmark());
        end.seek(end.last_tick());
        let mut scene = Scene::clone(end.simulation().scene());
        scene.files.retain(|name, _| !name.ends_with(".json"));
        // The past may show what has been undone since.
        let typed = |file: &&str| match self.model.is_live() {
            true => self.model.text_on_screen(file),
            false => self.model.document().unapplied().get(*file),
        };
        let texts: String = ["rest.rhai", "room.xml"].iter().filter_map(typed).map(|text| &**text).collect();
        let trainings = end.simulation().learners().iter().map(|learner| learner.context.updates()).collect();
        Contents { trainings, ..Contents::of(&format!("{} {texts} {}", scene.to_ron(), self.field)) }
    }

    fn append(&mut self, file: &str, text: &str) {
        if self.model.text_on_screen(file).is_some() {
            type_over(&mut self.model, file, |before| format!("{before}{text}\n"));
        } else {
            self.model.send(Typing::Finish);
        }
    }

    fn act(&mut self, act: Act, mark: u64, folder: &Sandbox, rng: &mut Pcg64) {
        let (model, field) = (&mut self.model, std::mem::take(&mut self.field));
        let drafts = model.platform().drafts();
        let others = drafts.into_iter().map(|draft| draft.id).filter(|id| model.document().own_draft() != Some(id));
        // By their contents, since ids are random.
        let draft = others.max_by_key(|id| model.platform().read_draft(id).unwrap().text);
        match act {
            Act::AddLamp => {
                let lamp = Lamp { at: Point(0.3, 0.3), candela: mark as f32, ..Lamp::default() };
                assert!(model.send(EditCommand::Add(vec![lamp.into()])));
            }
            Act::TypeValue => {
                self.field = format!("{field} mark{mark}");
                let setup = Setup { about: format!("{}{}", model.scene().about, self.field), ..model.scene().setup() };
                model.send(Typing::Value(EditCommand::Apply(vec![Edit::Setup(setup.into())])));
            }
            Act::TypeScript => self.append("rest.rhai", &format!("// mark{mark}")),
            Act::TypeXml => self.append("room.xml", &format!("<!-- mark{mark} -->")),
            Act::TypeMistake => self.append("room.xml", &format!("<mark{mark}")),
            Act::Train => seek(model, photovore_sim::seconds(model.playback().last_tick()) + TRAINING_S),
            Act::Rewind => seek(model, photovore_sim::seconds(rng.random_range(0..=model.playback().last_tick()))),
            Act::Reset => assert!(model.send(PlayCommand::Reset)),
            Act::Forget => assert!(model.send(LearnerCommand::Forget(0))),
            Act::Undo => assert!(model.send(EditCommand::Undo)),
            Act::Redo => assert!(model.send(EditCommand::Redo)),
            Act::Save => {
                // A file dialog has asked before it lets a file be replaced, so here it is given a new one.
                if !model.send(FileCommand::Save) || model.is_waiting_for_a_file() {
                    fs::rename(folder.path("picked.ron"), folder.path(&format!("kept-{mark}.ron"))).ok();
                }
                while model.is_waiting_for_a_file() {
                    model.advance(Duration::ZERO, Duration::MAX);
                }
            }
            Act::Reopen => assert!(model.send(FileCommand::OpenPath(folder.path("room.ron")))),
            Act::NewScene => assert!(model.send(FileCommand::OpenScene(open(&room(), "room.ron").scene().clone()))),
            Act::Restore => {
                assert!(model.send(Typing::Finish) && draft.is_none_or(|id| model.send(FileCommand::RestoreDraft(id))));
                model.send(PlayCommand::SetPlaying(false));
            }
            Act::Discard => {
                assert!(model.send(Typing::Finish) && draft.is_none_or(|id| model.send(FileCommand::DiscardDraft(id))));
            }
            Act::Close => *self = Self::open(folder),
            Act::Crash => {
                model.send(Typing::Finish);
                wait(model);
                std::mem::forget(std::mem::replace(self, Self::open(folder)));
            }
            Act::Wait => {
                model.send(Typing::Finish);
                wait(model);
            }
            Act::EditOutside | Act::TypoOutside => {
                let (file, slip) = (["room.ron", "rest.rhai"][rng.random_range(0..2)], act == Act::TypoOutside);
                let mended = folder.read(file).replace("oops", "");
                let text = format!("{mended}// mark{mark}\n{}", if slip { "oops" } else { "" });
                fs::write(folder.path(file), text).unwrap();
                self.field = field;
            }
        }
        // Typing while rewound cuts the run short, and that is this step's doing.
        if !self.model.is_live() {
            self.model.send(Typing::Finish);
            self.field.clear();
        }
        // Every question is answered with no. Closing one would finish the typing too.
        if self.model.messages().dialog.is_some() {
            self.model.send(ViewCommand::CloseDialog);
            self.field.clear();
        }
        self.model.send(EditCommand::EndGesture);
    }
}

fn in_files(folder: &Sandbox) -> Contents {
    let files = fs::read_dir(folder.path("")).unwrap().flatten();
    Contents::of(&files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect::<String>())
}

fn stored(folder: &Sandbox) -> Contents {
    in_files(folder).and(&Contents::of(&drafts(folder).concat()))
}

/// Gives the number of steps after which something was nowhere but one undo away.
fn use_at_random(seed: u64) -> usize {
    let (folder, mut rng, mut story, mut undos) = (room(), Pcg64::seed_from_u64(seed), Vec::new(), 0);
    let mut windows = [Window::open(&folder), Window::open(&folder)];
    for mark in (1001..).take(STEPS) {
        let (act, index) = (ACTS[rng.random_range(0..ACTS.len())], usize::from(rng.random_range(0..4) == 0));
        story.push((index, act));
        let window = &mut windows[index];
        let mut wanted = window.screen();
        window.seen = window.seen.clone().and(&wanted);
        // A window may replace its own earlier work in a file or a draft, but nobody else's.
        wanted = wanted.and(&stored(&folder).less(&window.seen));
        let types_nowhere = matches!(act, Act::TypeScript | Act::TypeXml | Act::TypeMistake)
            && window.model.text_on_screen("room.xml").is_none();
        if ACTS[..7].contains(&act) && !types_nowhere || matches!(act, Act::EditOutside | Act::TypoOutside) {
            wanted.marks.insert(mark);
        }

        window.act(act, mark, &folder, &mut rng);
        let screen = window.screen();
        if act == Act::Train {
            let most = screen.trainings.last().copied().unwrap_or(0);
            wanted.trainings.retain(|&updates| updates > most);
        }
        let mut missing = wanted.less(&screen).less(&stored(&folder));
        if !missing.is_empty() {
            let [back, again] = if act == Act::Undo {
                [EditCommand::Redo, EditCommand::Undo]
            } else {
                [EditCommand::Undo, EditCommand::Redo]
            };
            window.model.send(back);
            missing = missing.less(&window.screen()).less(&stored(&folder));
            window.model.send(again);
            undos += 1;
        }
        assert!(missing.is_empty(), "seed {seed} lost {missing:?} after {story:?}");
    }
    undos
}

#[test]
fn everything_entered_is_on_screen_in_a_file_in_a_draft_or_one_undo_away() {
    let seeds = setting("RANDOM_USE_SEEDS").unwrap_or(40);
    let undos: usize = over_seeds(1..=seeds, use_at_random).into_iter().sum();
    println!("{seeds} seeds of {STEPS} steps; after {undos} of them, something was only in the undo");
    assert!(undos > 0, "no step ever discarded anything");
}
