//! The learned-state file: versioned JSON that describes the configuration it was learned under.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    Action, Automaton, Config, Event, Parameter, Pattern,
    trigger::{Effect, Stage, Window},
};

const FORMAT: &str = "vsla-learned-state";
const VERSION: u64 = 1;
const DIFFERENCES_SHOWN: usize = 5;

/// A context's learned state as plain data, for any serde format or for a store that keeps a row per pattern.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Learned {
    pub updates: u64,
    pub patterns: Vec<(Pattern, Arc<Automaton>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("this is not a valid learned state: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("this is not a learned state: it lacks \"format\": \"{FORMAT}\"")]
    OtherFormat,
    #[error("this learned state has version {0}, and this program reads version {VERSION}")]
    OtherVersion(Value),
    /// Holds every difference, each as a phrase.
    #[error("this state was learned under another configuration: {}", summary(.0))]
    OtherConfiguration(Vec<String>),
    #[error("this state has {count} patterns, and the configuration allows {limit} (MaxPatterns)")]
    TooManyPatterns { count: usize, limit: usize },
    #[error("pattern {number} of this learned state is invalid: {reason}")]
    InvalidPattern { number: usize, reason: String },
}

/// Read first, so that another version is named as such and not as a syntax error.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Header {
    #[serde(default)]
    format: Value,
    #[serde(default)]
    version: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    configuration: Value,
    learned: Learned,
}

pub(crate) fn write(config: &Config, learned: Learned) -> String {
    let file = File { format: FORMAT.into(), version: VERSION, configuration: describe(config), learned };
    serde_json::to_string(&file).expect("every map here has string keys") + "\n"
}

pub(crate) fn read(config: &Config, json: &str) -> Result<Learned, LoadError> {
    let json = json.trim_start_matches('\u{feff}');
    let header: Header = serde_json::from_str(json)?;
    if header.format != FORMAT {
        return Err(LoadError::OtherFormat);
    }
    if header.version != VERSION {
        return Err(LoadError::OtherVersion(header.version));
    }
    let file: File = serde_json::from_str(json)?;
    let mut differences = Vec::new();
    compare("", &file.configuration, &describe(config), &mut differences);
    if differences.is_empty() { Ok(file.learned) } else { Err(LoadError::OtherConfiguration(differences)) }
}

impl Config {
    /// Whether what is learned under one has the same meaning under the other. Saved state is held to the same rule.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        self == other || describe(self) == describe(other)
    }
}

/// Everything that gives the learned numbers their meaning, in the XML's words. This is part of the file format.
fn describe(config: &Config) -> Value {
    let mut parts = Map::new();
    parts.insert("Id".into(), json!(config.id()));
    parts.insert("EventDepth".into(), json!(config.event_depth()));
    let composed = config.composed_strategies().len();
    if composed > 0 {
        parts.insert("Composed".into(), json!(composed));
        parts.insert("ActionDepth".into(), json!(config.action_depth));
    }
    parts.extend(config.events().iter().map(|event| (format!("Event {}", event.id), describe_event(event))));
    parts.extend(config.actions().iter().map(|action| (format!("Action {}", action.id), describe_action(action))));
    let mut description = Value::Object(parts);
    // Another crate's choice of serde_json features must not change the text.
    description.sort_all_objects();
    description
}

fn describe_event(event: &Event) -> Value {
    let mut parts = json!({
        "Motivator": event.motivator,
        "IsFrameBoundary": event.is_frame_boundary,
        "DoesSystemRespond": event.responds,
    });
    for (number, value) in (1..).zip(&event.values) {
        parts[format!("Value {number}")] = json!({
            "Name": value.name.to_lowercase(),
            "Minimum": value.minimum,
            "Maximum": value.maximum,
            "Bins": value.bins,
        });
    }
    if let Some(trigger) = &event.trigger {
        parts["Action"] = json!(match trigger.effect {
            Effect::ReplaceEvent => "ReplaceEvent",
            Effect::AddToQueue => "AddToQueue",
        });
        for (number, stage) in (1..).zip(&trigger.stages) {
            parts[format!("TriggerEvents {number}")] = describe_stage(stage);
        }
    }
    parts
}

fn describe_stage(stage: &Stage) -> Value {
    let time = stage.timer.map(|timer| {
        json!({
            "Length": timer.length_ms,
            "Logic": if timer.window == Window::While { "While" } else { "After" },
            "Start": if timer.starts_at_action_end { "ActionEnd" } else { "Event" },
        })
    });
    json!({ "Ids": stage.events, "Logic": if stage.needs_all { "And" } else { "Or" }, "Time": time })
}

fn describe_action(action: &Action) -> Value {
    let class_name = action.class_name.as_deref().map(str::to_lowercase);
    let mut parts = json!({ "ClassName": class_name, "Primitive": action.is_primitive });
    for (number, Parameter { default, minimum, maximum, step }) in (1..).zip(&action.parameters) {
        parts[format!("Param{number}")] =
            json!({ "Default": default, "Minimum": minimum, "Maximum": maximum, "Offset": step });
    }
    parts
}

fn compare(path: &str, saved: &Value, current: &Value, differences: &mut Vec<String>) {
    match (saved, current) {
        (Value::Object(saved_parts), Value::Object(current_parts)) => {
            for key in saved_parts.keys().chain(current_parts.keys()).collect::<BTreeSet<_>>() {
                compare(format!("{path} {key}").trim_start(), &saved[key], &current[key], differences);
            }
        }
        // Tools that rewrite JSON turn 480.0 into 480.
        (Value::Number(saved), Value::Number(current)) if saved.as_f64() == current.as_f64() => {}
        _ if saved == current => {}
        (Value::Null, _) => differences.push(format!("{path} is new")),
        (_, Value::Null) => differences.push(format!("{path} is gone")),
        _ => differences.push(format!("{path} was {saved} and is now {current}")),
    }
}

fn summary(differences: &[String]) -> String {
    let (shown, hidden) = differences.split_at(differences.len().min(DIFFERENCES_SHOWN));
    let shown = shown.join("; ");
    if hidden.is_empty() { shown } else { format!("{shown}; and {} more differences", hidden.len()) }
}
