//! `--set PATH=VALUE`. The path is followed through the scene's values, defaults included, however its text has them.
//! The new value goes into that text, so that it is written, and its mistakes are shown, as in the file.

use std::{collections::BTreeMap, fmt, ops::Range, str::FromStr};

use photovore_files::{Diagnostic, Source, did_you_mean};

use super::{
    Scene, Step,
    shape::{SCENE, Shape},
    syntax,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// Such as `lamps.0.candela` or `robots[*].program.dead_band`.
    pub path: String,
    pub value: String,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=').map(|(path, value)| (path.trim(), value.trim())) {
            Some((path, value)) if !path.is_empty() => Ok(Self { path: path.into(), value: value.into() }),
            _ => Err("expected PATH=VALUE, such as lamps.0.candela=50".into()),
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

/// The steps to one value, with no `*`.
pub(super) type Place = Vec<String>;

pub(crate) struct Applied {
    pub text: String,
    pub scene: Scene,
    /// Each that got the value.
    pub(super) places: Vec<Place>,
}

impl Override {
    pub(crate) fn apply(&self, source: &Source) -> Result<Applied, Diagnostic> {
        self.try_on(source).map_err(|cause| self.refusal(&source.name, &cause))
    }

    pub(crate) fn refusal(&self, scene_name: &str, cause: &dyn fmt::Display) -> Diagnostic {
        Diagnostic::new(scene_name, format!("cannot set {self}: {cause}"))
    }

    /// The error is only the cause.
    pub(super) fn try_on(&self, source: &Source) -> Result<Applied, String> {
        let with_value = |value: &str| -> Result<Applied, String> {
            let list = format!("[{value}\n]");
            let single = match syntax::children(&list)[..] {
                [(_, single)] => Some(single),
                _ => None,
            };
            let root = syntax::root(&source.text).ok_or("the scene is not valid")?;
            let mut setter = Setter { value: single.unwrap_or(value), here: Vec::new(), places: Vec::new() };
            let changed = setter.set(root, &SCENE, &steps_of(&self.path), Search::No)?;
            let text = spliced(&source.text, vec![(syntax::range_in(&source.text, root), changed)]);
            let changed = Source::new(&source.name, text);
            // The scene's reader comes first, since it knows what was expected.
            let scene = Scene::parse_text(&changed).map_err(|error| error.cause)?;
            single.ok_or("expected one value")?;
            Ok(Applied { text: changed.text, scene, places: setter.places })
        };
        // A shell eats quotes, so text may come without them.
        with_value(&self.value).or_else(|cause| with_value(&format!("{:?}", self.value)).map_err(|_| cause))
    }

    /// Whether the value's own text has something at these steps within it, or says that nothing is there.
    pub(super) fn spells_out(&self, steps: &[String]) -> bool {
        let mut node = self.value.as_str();
        for step in steps {
            match parts(without_some(node)).get(step) {
                Some(part) => node = part,
                None => return without_some(node) == "None",
            }
        }
        true
    }
}

/// The unit of the field that a path of `--set` leads to, if it has one.
pub fn unit_of(path: &str) -> Option<&'static str> {
    SCENE.unit_at(&steps_of(path))
}

pub(super) fn steps_of(path: &str) -> Vec<&str> {
    path.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect()
}

struct Setter<'a> {
    value: &'a str,
    here: Place,
    places: Vec<Place>,
}

/// After a `*` among a table's fields, the path picks those that have the rest of it, and brings nothing into being.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    Yes,
    No,
}

impl Setter<'_> {
    /// The text of `node` with the value at the end of `steps`.
    fn set(&mut self, node: &str, shape: &Shape, steps: &[&str], search: Search) -> Result<String, String> {
        let Some((&step, rest)) = steps.split_first() else {
            self.places.push(self.here.clone());
            return Ok(self.value.into());
        };
        let node = match (without_some(node), shape) {
            ("None", Shape::Table { is_optional: true, .. }) if search == Search::Yes => return Err("is None".into()),
            ("None", _) => shape.default_text(),
            (node, _) => node,
        };
        let written = parts(node);
        let is_search = step == "*" && matches!(shape, Shape::Table { .. });
        let (mut splices, search) = (Vec::new(), if is_search { Search::Yes } else { search });
        for name in picked(step, node, shape, &written, search)? {
            let (part, reached) = (written.get(&name).copied(), self.places.len());
            let part_shape = shape.part(&name).expect("only a table's own fields are picked");
            self.here.push(name.clone());
            let changed = self.set(part.unwrap_or("None"), part_shape, rest, search);
            self.here.pop();
            match (changed, part) {
                (Ok(changed), Some(part)) => splices.push((syntax::range_in(node, part), changed)),
                (Ok(changed), None) => splices.push(new_field(node, &format!("{name}: {changed}"))),
                (Err(_), _) if is_search => self.places.truncate(reached),
                (Err(cause), _) => return Err(cause),
            }
        }
        if splices.is_empty() {
            return Err(format!("none of the fields that `*` stands for has `{}`", rest.join(".")));
        }
        Ok(spliced(node, splices))
    }
}

/// The names and numbers of the parts of `node` that one step means.
fn picked(
    step: &str,
    node: &str,
    shape: &Shape,
    written: &BTreeMap<String, &str>,
    search: Search,
) -> Result<Vec<String>, String> {
    let number = step.parse::<usize>().ok();
    let name = number.map_or(step.into(), |number| number.to_string());
    if let Shape::Table { fields, .. } = shape {
        let known = fields.iter().map(|(name, _)| *name);
        return match step {
            "*" => Ok(known.map(String::from).collect()),
            _ if shape.part(step).is_some() => Ok(vec![name]),
            _ => Err(format!("unknown field `{step}`; {}", did_you_mean(step, known))),
        };
    }
    // A brain's own settings are not known here, so any can be added.
    let takes_fields = node.starts_with(char::is_uppercase) || node.starts_with('(');
    if step == "*" && !written.is_empty() {
        Ok(written.keys().cloned().collect())
    } else if written.contains_key(&name) {
        Ok(vec![name])
    } else if node.starts_with('{') && written.is_empty() {
        Err(format!("there is nothing named `{step}`, since none is listed"))
    } else if node.starts_with('{') {
        Err(format!("there is nothing named `{step}`; {}", did_you_mean(step, written.keys().map(String::as_str))))
    } else if step == "*" || number.is_some() {
        Err(format!("there is no entry {step}: the list has {}, counted from 0", written.len()))
    } else if node.starts_with('[') {
        Err(format!("a list's entry is picked by its number or by `*`, not by `{step}`"))
    } else if takes_fields && search == Search::No {
        Ok(vec![name])
    } else {
        Err(format!("`{node}` has no field `{step}`"))
    }
}

/// A value's fields by name, or its entries by number.
pub(super) fn parts(node: &str) -> BTreeMap<String, &str> {
    let name = |step| match step {
        Step::Field(name) => name,
        Step::Index(index) => index.to_string(),
    };
    syntax::children(node).into_iter().map(|(step, part)| (name(step), part)).collect()
}

/// Any field may be written within `Some(..)`.
fn without_some(node: &str) -> &str {
    let brackets = node.strip_prefix("Some").map(str::trim_start).filter(|rest| rest.starts_with('('));
    brackets.and_then(|brackets| syntax::children(brackets).pop()).map_or(node, |(_, inner)| without_some(inner))
}

type Splice = (Range<usize>, String);

fn new_field(node: &str, field: &str) -> Splice {
    match node.find('(') {
        Some(bracket) => (bracket + 1..bracket + 1, format!("{field}, ")),
        None => (node.len()..node.len(), format!("({field})")),
    }
}

fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in splices {
        out.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    out + &text[copied..]
}
