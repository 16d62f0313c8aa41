//! What a brain's file asks of its robot by name.

use std::collections::BTreeSet;

use photovore_files::did_you_mean;

use super::Fault;
use crate::{scene::Params, sensors::Mount};

#[derive(Default)]
pub struct FileNames {
    /// Each once, where it first stands.
    pub sensors: Vec<Mention>,
    pub params: Vec<Mention>,
    pub logs: BTreeSet<String>,
}

pub struct Mention {
    pub name: String,
    pub line: Option<usize>,
    pub column: usize,
}

impl FileNames {
    /// Refuses a robot that lacks one of them.
    pub fn check(&self, sensors: &[Mount], params: &Params) -> Result<(), Fault> {
        find_all(&self.sensors, "sensor", sensors.iter().map(|mount| &*mount.name))?;
        find_all(&self.params, "parameter", params.0.keys().map(String::as_str))
    }
}

fn find_all<'a>(wanted: &[Mention], what: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<(), Fault> {
    let Some(Mention { name, line, column }) = wanted.iter().find(|it| known.clone().all(|own| own != it.name)) else {
        return Ok(());
    };
    let hint = match known.clone().next() {
        Some(_) => did_you_mean(name, known),
        None => format!("give it one, as in `params: {{\"{name}\": 1.0}}`"),
    };
    Err(Fault { line: *line, column: *column, cause: format!("the robot has no {what} `{name}`; {hint}") })
}
