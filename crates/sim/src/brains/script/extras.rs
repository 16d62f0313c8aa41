//! `sensors`, `params`, `lamp` and `log`. A script gets each only if it names it, so the others cost it nothing.

use std::collections::BTreeSet;

use rhai::{AST, Position};

use super::uses::{Use, Uses};
use crate::{
    brains::{FileNames, Mention},
    scene::check_script_name,
};

pub(super) const SENSORS: &str = "sensors";
pub(super) const PARAMS: &str = "params";
pub(super) const LAMP: &str = "lamp";
pub(super) const LOG: &str = "log";
pub(super) const ALL: [&str; 4] = [SENSORS, PARAMS, LAMP, LOG];

/// Each is a column in a table and a plot.
const MOST_LOGS: usize = 16;

/// Which of them a script names, and which of their entries.
#[derive(Default)]
pub(super) struct Extras {
    pub sensors: bool,
    pub params: bool,
    pub lamp: bool,
    pub log: bool,
    pub names: FileNames,
}

impl Extras {
    pub fn of(ast: &AST) -> Self {
        let uses = Uses::of(ast);
        let named: BTreeSet<&str> = named(ast, &uses).map(|it| it.name).collect();
        let [sensors, params, lamp, log] = ALL.map(|name| named.contains(name));
        let mentions = |variable| {
            let mention = |it: Use| Mention {
                name: it.name.to_owned(),
                line: it.position.line(),
                column: it.position.position().unwrap_or(1),
            };
            entries(&uses, variable).into_iter().map(mention).collect()
        };
        let logs = entries(&uses, LOG).into_iter().take(MOST_LOGS).map(|it| it.name.to_owned()).collect();
        Self {
            sensors,
            params,
            lamp,
            log,
            names: FileNames { sensors: mentions(SENSORS), params: mentions(PARAMS), logs },
        }
    }
}

/// Wherever the script names one, and has no variable or function of its own by that name.
pub(super) fn named<'a>(ast: &AST, uses: &Uses<'a>) -> impl Iterator<Item = Use<'a>> {
    let free = uses.undeclared.iter().chain(&uses.undeclared_in_functions).copied();
    free.filter(|it| ALL.contains(&it.name) && ast.iter_functions().all(|function| function.name != it.name))
}

/// Each name that follows the variable and a dot, where it first does.
fn entries<'a>(uses: &Uses<'a>, variable: &str) -> Vec<Use<'a>> {
    let mut entries: Vec<Use> = uses.entries.iter().filter(|(own, _)| *own == variable).map(|&(_, it)| it).collect();
    entries.sort_by_key(|it| it.position);
    let mut seen = BTreeSet::new();
    entries.retain(|it| seen.insert(it.name));
    entries
}

pub(super) fn find_mistake_in_logs(uses: &Uses) -> Option<(Position, String)> {
    entries(uses, LOG).into_iter().enumerate().find_map(|(index, Use { name, position })| {
        if index == MOST_LOGS {
            Some((position, format!("this passes the limit of {MOST_LOGS} names that a script logs")))
        } else {
            check_script_name(name).err().map(|problem| (position, problem.cause))
        }
    })
}
