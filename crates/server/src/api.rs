//! What goes over the wire. The doc comments here are also the OpenAPI description's.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// The longest robot name, in characters.
pub const ROBOT_NAME_CHARS: usize = 64;

/// Something that happened to a robot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, expecting = "a JSON object with `context`, `robot` and `event`")]
pub struct EventRequest {
    /// `Id` or `Id:Session`, as in the XML.
    #[schema(example = "robot")]
    pub context: String,
    /// Any name. The first event under a name creates the robot.
    #[schema(min_length = 1, max_length = 64, example = "r1")]
    pub robot: String,
    /// The event's `Id` in the XML.
    #[schema(example = 1, maximum = 4294967295u32, format = Int64)]
    pub event: u32,
    /// One number for each `Value` of the event, in the XML's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<f64>,
    /// Rises with each new event. Repeating the last one repeats its answer and learns nothing. A lower one is refused,
    /// so a robot that starts its count again takes a new name, or goes on from the refusal's `next_seq`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(format = "uint64")]
    pub seq: Option<u64>,
    /// The robot's own clock. Its timers then fire by the times of its later events, and never by the server's clock.
    /// A time before the last one drops the robot's frame and timers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(format = "uint64")]
    pub at_ms: Option<u64>,
    /// The robot did not do what it was last told, or has had events that it could not send. Its frame and timers are
    /// dropped before this event, so that the last choice gets neither reward nor penalty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
}

/// What the robot should do now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct EventAnswer {
    /// A strategy's id, or null where the event gets no response.
    #[schema(required, format = Int64)]
    pub action: Option<u32>,
    /// That strategy's steps in order. Each is an action's `Id`, followed by its parameters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Vec<i64>>,
}

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ErrorBody {
    pub error: String,
    /// Given when `seq` was too low: the lowest that counts as a new event.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(format = "uint64")]
    pub next_seq: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Health {
    pub ok: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ContextList {
    /// Each context's name, in the XML's order.
    pub contexts: Vec<String>,
}

/// What a context has learned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ContextReport {
    pub context: String,
    pub scheme: String,
    /// How many rewards and penalties were applied.
    pub updates: u64,
    /// How many robots have called and not yet expired.
    pub robots: usize,
    /// The strategies' ids, in the order of each pattern's probabilities.
    pub strategies: Vec<u32>,
    /// Every pattern that has been rewarded or punished.
    pub patterns: Vec<PatternReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PatternReport {
    pub name: String,
    /// Oldest first. Each is an event's `Id`, followed by the bins of its values.
    pub events: Vec<Vec<u32>>,
    pub probabilities: Vec<f64>,
}

/// What a client can hold. Leave one out for no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CapacityQuery {
    /// Composed strategies. 0 declines them all.
    pub composed: Option<usize>,
    /// Steps in one strategy.
    pub steps: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StrategyList {
    pub strategies: Vec<StrategyEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StrategyEntry {
    pub id: u32,
    pub name: String,
    /// Each is an action's `Id`, followed by its parameters.
    pub steps: Vec<Vec<i64>>,
}

/// The size of a context's state after an import or a reset.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct StateSummary {
    pub updates: u64,
    pub patterns: usize,
}
