//! Events as the XML declares them, and the bins that their values fall into.

use crate::{EventId, Observation, Outcome, trigger::Trigger};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    /// For people: the `Name`, or failing that the `ClassName` or the id.
    pub label: String,
    /// What the event means for the pending strategy, if it is a motivator.
    pub motivator: Option<Outcome>,
    pub is_frame_boundary: bool,
    pub responds: bool,
    pub values: Vec<Value>,
    pub(crate) trigger: Option<Trigger>,
}

/// A number that an event carries, put into equal bins.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub name: String,
    pub minimum: f64,
    pub maximum: f64,
    pub bins: u16,
    /// Whether pursuit takes hints from the patterns one bin to either side.
    pub shares_evidence: bool,
}

/// Why a sent event was refused. A refused event changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EventError {
    #[error("there is no event {0}")]
    Unknown(EventId),
    #[error("event {0} is raised by its trigger and cannot be sent")]
    Triggered(EventId),
    #[error("event {event} takes {expected} values, not {given}")]
    ValueCount { event: EventId, expected: usize, given: usize },
    #[error("the value `{name}` of event {event} is not a finite number")]
    NotFinite { event: EventId, name: String },
}

impl Event {
    /// Whether a trigger raises this event. Robots send the others.
    pub fn is_triggered(&self) -> bool {
        self.trigger.is_some()
    }

    pub(crate) fn observe(&self, values: &[f64]) -> Result<Observation, EventError> {
        let event = self.id;
        if self.is_triggered() {
            return Err(EventError::Triggered(event));
        }
        if values.len() != self.values.len() {
            return Err(EventError::ValueCount { event, expected: self.values.len(), given: values.len() });
        }
        let bins = self.values.iter().zip(values).map(|(value, &number)| {
            let bin = number.is_finite().then(|| value.bin(number));
            bin.ok_or_else(|| EventError::NotFinite { event, name: value.name.clone() })
        });
        Ok(Observation { event, bins: bins.collect::<Result<_, _>>()? })
    }
}

impl Value {
    /// A number outside the range falls into the nearer end bin.
    pub fn bin(&self, number: f64) -> u16 {
        let position = (number - self.minimum) * f64::from(self.bins) / (self.maximum - self.minimum);
        (position as u16).min(self.bins - 1)
    }

    /// The lower and upper edge of a bin.
    pub fn edges(&self, bin: u16) -> (f64, f64) {
        let edge = |index: f64| self.minimum + (self.maximum - self.minimum) * index / f64::from(self.bins);
        (edge(f64::from(bin)), edge(f64::from(bin) + 1.0))
    }

    /// For example `height 30 to 60`.
    pub fn bin_label(&self, bin: u16) -> String {
        let (low, high) = self.edges(bin);
        // Three digits of the bin's width hide rounding noise and still tell the edges apart.
        let mut scale = 1.0;
        while (high - low) * scale < 100.0 && scale < 1e15 {
            scale *= 10.0;
        }
        let tidy = |edge: f64| (edge * scale).round() / scale + 0.0;
        format!("{} {} to {}", self.name, tidy(low), tidy(high))
    }
}
