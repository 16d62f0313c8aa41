//! Names that mean nothing, found before a script runs.

use std::collections::BTreeSet;

use photovore_files::did_you_mean;
use rhai::{AST, Engine, Position};

use super::{
    extras::{LAMP, LOG, PARAMS, SENSORS, find_mistake_in_logs},
    uses::{Use, Uses},
};

/// A script with this line is not checked. It is how one from an old saved run still does what it did.
pub(super) const UNCHECKED: &str = "// no check of names";

/// What each step puts in the scope.
const GIVEN: [&str; 10] = ["reading", "step", "dice", "memory", "left", "right", SENSORS, PARAMS, LAMP, LOG];
/// Functions that Rhai answers itself.
const KEYWORDS: [&str; 6] = ["debug", "type_of", "Fn", "call", "is_def_var", "is_def_fn"];

type Mistake = (Position, String);

/// The first in the text.
pub(super) fn find_mistake(engine: &Engine, ast: &AST, text: &str) -> Option<Mistake> {
    if text.lines().any(|line| line.trim() == UNCHECKED) {
        return None;
    }
    let (uses, own) = (Uses::of(ast), ast.iter_functions().map(|function| function.name).collect());
    let mistakes = [
        variable(&uses, &own),
        variable_in_function(&uses, &own),
        key(&uses),
        function(engine, &uses, &own),
        find_mistake_in_logs(&uses),
    ];
    mistakes.into_iter().flatten().min_by_key(|(position, _)| *position)
}

fn first<'a>(uses: impl IntoIterator<Item = Use<'a>>, is_known: impl Fn(&str) -> bool) -> Option<Use<'a>> {
    uses.into_iter().filter(|it| !is_known(it.name)).min_by_key(|it| it.position)
}

fn variable(uses: &Uses, functions: &BTreeSet<&str>) -> Option<Mistake> {
    let is_known = |name: &str| GIVEN.contains(&name) || functions.contains(name);
    let Use { name, position } = first(uses.undeclared.iter().copied(), is_known)?;
    Some((position, unknown_variable(name, uses, &GIVEN)))
}

fn variable_in_function(uses: &Uses, functions: &BTreeSet<&str>) -> Option<Mistake> {
    // `f!()` lends a function its caller's variables.
    let may_borrow = uses.calls.iter().any(|it| it.call.capture_parent_scope);
    let is_known = |name: &str| may_borrow || functions.contains(name);
    let Use { name, position } = first(uses.undeclared_in_functions.iter().copied(), is_known)?;
    if GIVEN.contains(&name) || uses.declared.contains(name) {
        return Some((position, format!("there is no variable `{name}` here; a function sees only its own")));
    }
    Some((position, unknown_variable(name, uses, &[])))
}

fn unknown_variable(name: &str, uses: &Uses, given: &[&str]) -> String {
    let known = Vec::from_iter(given.iter().chain(&uses.declared).copied());
    if known.is_empty() || known.contains(&name) {
        return format!("there is no variable `{name}` here; a `let` must come first, in this block or one around it");
    }
    format!("there is no variable `{name}`; {}", did_you_mean(name, known))
}

fn key(uses: &Uses) -> Option<Mistake> {
    let is_known = |name: &str| uses.computes_keys || uses.keys_assigned.contains(name);
    let Use { name, position } = first(uses.keys_read.iter().copied(), is_known)?;
    let mut cause = format!("`memory.{name}` is read, but assigned nowhere");
    if !uses.keys_assigned.is_empty() {
        cause += &format!("; {}", did_you_mean(name, uses.keys_assigned.iter().copied()));
    }
    Some((position, cause))
}

fn function(engine: &Engine, uses: &Uses, own: &BTreeSet<&str>) -> Option<Mistake> {
    // A map's entry can be a function too.
    let calls = uses.calls.iter().filter(|it| !(it.is_method && uses.properties.contains(it.call.name.as_str())));
    let mut calls = calls.map(|it| Use { name: &it.call.name, position: it.position }).peekable();
    calls.peek()?;
    let library = engine.collect_fn_metadata(None, |function| Some(function.metadata.name.clone()), true);
    let is_word = |name: &&str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    let known: BTreeSet<&str> = library.iter().map(|name| name.as_str()).filter(is_word).chain(own.clone()).collect();
    let Use { name, position } = first(calls, |name| known.contains(name) || KEYWORDS.contains(&name))?;
    Some((position, format!("the function `{name}` was not found; {}", did_you_mean(name, known))))
}
