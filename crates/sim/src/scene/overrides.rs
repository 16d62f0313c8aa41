//! `--set PATH=VALUE`: changes a scene's text before it is read, so that values are written as in the file.

use std::{fmt, ops::Range, str::FromStr};

use photovore_files::{Diagnostic, Source};

use super::{
    Lamp, Pong, Puck, Robot, Scene, Setup, Step, Swarm, Wall, syntax,
    table::{Table, Value},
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

impl Override {
    pub(crate) fn apply(&self, source: &Source) -> Result<Source, Diagnostic> {
        let refuse = |cause: String| Diagnostic::new(&source.name, format!("cannot set {self}: {cause}"));
        let steps: Vec<&str> = self.path.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
        let with_value = |value: &str| {
            let mut splices = Vec::new();
            let root = syntax::root(&source.text).ok_or_else(|| refuse("the scene is not valid".into()))?;
            find_splices(&source.text, root, &steps, value, &mut splices).map_err(refuse)?;
            let changed = Source::new(&source.name, spliced(&source.text, splices));
            Scene::parse_text(&changed).map(|_| changed).map_err(|error| refuse(error.cause))
        };
        // A shell eats quotes, so text may come without them.
        with_value(&self.value).or_else(|error| with_value(&format!("{:?}", self.value)).map_err(|_| error))
    }
}

type Splice = (Range<usize>, String);

fn find_splices(text: &str, node: &str, steps: &[&str], value: &str, splices: &mut Vec<Splice>) -> Result<(), String> {
    let Some((&step, rest)) = steps.split_first() else {
        splices.push((syntax::range_in(text, node), value.into()));
        return Ok(());
    };
    let children = syntax::children(node);
    let is_entry = |step: &str| step == "*" || step.parse::<usize>().is_ok();
    let wanted = step.parse().map_or_else(|_| Step::from(step), Step::Index);
    let mut matching = children.iter().filter(|(own, _)| step == "*" || *own == wanted).peekable();
    if matching.peek().is_some() {
        return matching.try_for_each(|(_, child)| find_splices(text, child, rest, value, splices));
    }

    let body = syntax::bare(node);
    if is_entry(step) {
        return Err(format!("there is no entry {step}: the list has {}, counted from 0", children.len()));
    } else if body.starts_with('[') {
        return Err(format!("a list's entry is picked by its number or by `*`, not by `{step}`"));
    } else if body.is_empty() && node.starts_with(char::is_uppercase) && node != "None" {
        // A brain whose settings are all left out.
        splices.push((syntax::range_in(text, node), format!("{node}({step}: {})", nested(rest, value))));
        return Ok(());
    } else if !body.starts_with('(') {
        return Err(format!("`{node}` has no field `{step}`"));
    } else if rest.iter().any(|step| is_entry(step)) {
        return Err(format!("the scene has no `{step}` to pick an entry from; set the whole value"));
    }
    let after_bracket = syntax::range_in(text, body).start + 1;
    splices.push((after_bracket..after_bracket, format!("{step}: {}, ", nested(rest, value))));
    Ok(())
}

/// `value` within each of these fields, outermost first.
fn nested(fields: &[&str], value: &str) -> String {
    fields.iter().rev().fold(value.to_owned(), |inner, field| format!("({field}: {inner})"))
}

/// The splices are in the order of the text.
fn spliced(text: &str, splices: Vec<Splice>) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in splices {
        out.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    out + &text[copied..]
}

/// The unit of the field that a path of `--set` leads to, if it has one.
pub fn unit_of(path: &str) -> Option<&'static str> {
    fn find(table: &mut dyn Table, names: &[&str]) -> Option<&'static str> {
        let (name, rest) = names.split_first()?;
        let field = table.fields().into_iter().find(|field| field.name == *name)?;
        match field.value {
            Value::Table(inner) => find(inner, rest),
            Value::Optional(optional) => {
                optional.set_present(true);
                find(optional.table()?, rest)
            }
            _ => Some(field.unit).filter(|unit| !unit.is_empty()),
        }
    }
    let names: Vec<&str> = path.split(['.', '[', ']']).filter(|name| name.starts_with(char::is_alphabetic)).collect();
    match names.split_first()? {
        (&"lamps", rest) => find(&mut Lamp::default(), rest),
        (&"walls", rest) => find(&mut Wall::default(), rest),
        (&"pucks", rest) => find(&mut Puck::default(), rest),
        (&"robots", rest) => find(&mut Robot::default(), rest),
        (&"swarms", rest) => find(&mut Swarm::default(), rest),
        (&"pong", rest) => find(&mut Pong::default(), rest),
        _ => find(&mut Setup::default(), &names),
    }
}
