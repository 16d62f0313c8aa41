//! One `EventManager`, checked and immutable.

use serde::{Deserialize, Serialize};

use crate::trigger::Trigger;
use crate::{Action, ActionId, Event, EventId, Observation, Pattern, Scheme, Step, Strategy, StrategyId};

pub(crate) const DEFAULT_SESSION: &str = "default";

/// Events, actions and strategies are each sorted by id, so their order in the file means nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub(crate) id: String,
    pub(crate) session: String,
    pub(crate) name: Option<String>,
    pub(crate) scheme: Scheme,
    pub(crate) event_depth: usize,
    pub(crate) max_patterns: usize,
    pub(crate) events: Vec<Event>,
    pub(crate) action_depth: usize,
    pub(crate) actions: Vec<Action>,
    pub(crate) strategies: Vec<Strategy>,
}

/// What a client can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capacity {
    /// Composed strategies; 0 declines them all.
    pub composed: usize,
    /// Steps in one strategy.
    pub steps: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{context} has {} composed strategies of up to {} steps, and the client holds {} of up to {}: use another session",
    needed.composed, needed.steps, offered.composed, offered.steps
)]
pub struct Declined {
    pub context: String,
    pub needed: Capacity,
    pub offered: Capacity,
}

impl Config {
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn session(&self) -> &str {
        &self.session
    }

    /// `Id` for the default session, and `Id:Session` for any other.
    pub fn context_name(&self) -> String {
        if self.session == DEFAULT_SESSION { self.id.clone() } else { format!("{}:{}", self.id, self.session) }
    }

    /// For people: the `Name`, or else the id.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.id)
    }

    /// The scheme that a new context starts with.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    pub fn event_depth(&self) -> usize {
        self.event_depth
    }

    /// How many patterns a context learns. It answers further ones and does not learn from them.
    pub fn max_patterns(&self) -> usize {
        self.max_patterns
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events.binary_search_by_key(&id, |event| event.id).ok().map(|index| &self.events[index])
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub fn action(&self, id: ActionId) -> Option<&Action> {
        self.actions.binary_search_by_key(&id, |action| action.id).ok().map(|index| &self.actions[index])
    }

    /// The listed actions, then the composed strategies. Probabilities come in this order.
    pub fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }

    pub fn composed_strategies(&self) -> &[Strategy] {
        &self.strategies[self.actions.len()..]
    }

    pub fn strategy_index(&self, id: StrategyId) -> Option<usize> {
        self.strategies.binary_search_by_key(&id, |strategy| strategy.id).ok()
    }

    pub fn strategy(&self, id: StrategyId) -> Option<&Strategy> {
        self.strategy_index(id).map(|index| &self.strategies[index])
    }

    /// Robots in a context share one list of strategies, so a client takes all of it or declines the context.
    pub fn fits(&self, offered: Capacity) -> Result<(), Declined> {
        let composed = self.composed_strategies();
        let steps = composed.last().map_or(0, |longest| longest.steps.len());
        if composed.len() <= offered.composed && steps <= offered.steps {
            return Ok(());
        }
        Err(Declined { context: self.context_name(), needed: Capacity { composed: composed.len(), steps }, offered })
    }

    /// A listed action's label, or for example `Back(500), Left(250)`.
    pub fn strategy_label(&self, id: StrategyId) -> String {
        if let Some(action) = self.action(ActionId(id.0)) {
            return action.label.clone();
        }
        let step_label = |step: &Step| {
            let label = self.action(step.action).map_or("", |action| &action.label);
            with_details(label, "", step.parameters.iter().map(i32::to_string))
        };
        match self.strategy(id) {
            Some(strategy) => strategy.steps.iter().map(step_label).collect::<Vec<_>>().join(", "),
            None => format!("strategy {}", id.0),
        }
    }

    /// For example `Serve (height 30 to 60, slope 0 to 0.4)`.
    pub fn observation_label(&self, observation: &Observation) -> String {
        let Some(event) = self.event(observation.event) else { return format!("event {}", observation.event) };
        let bins = event.values.iter().zip(&observation.bins).map(|(value, &bin)| value.bin_label(bin));
        with_details(&event.label, " ", bins)
    }

    pub fn pattern_label(&self, pattern: &Pattern) -> String {
        let labels: Vec<String> = pattern.observations().iter().map(|seen| self.observation_label(seen)).collect();
        labels.join(", then ")
    }

    /// Whether the pattern is made of this configuration's events and bins.
    pub(crate) fn admits(&self, pattern: &Pattern) -> bool {
        let is_declared = |seen: &Observation| {
            self.event(seen.event).is_some_and(|event| {
                event.values.len() == seen.bins.len()
                    && event.values.iter().zip(&seen.bins).all(|(value, &bin)| bin < value.bins)
            })
        };
        (1..=self.event_depth).contains(&pattern.observations().len()) && pattern.observations().iter().all(is_declared)
    }

    /// The patterns whose evidence pursuit may use for this one: one bin away in one value that shares evidence.
    pub fn neighbours(&self, pattern: &Pattern) -> Vec<Pattern> {
        let mut neighbours = Vec::new();
        for (position, seen) in pattern.observations().iter().enumerate() {
            let values = self.event(seen.event).map_or(&[][..], |event| &event.values);
            for (index, (value, &bin)) in values.iter().zip(&seen.bins).enumerate() {
                let adjacent = [bin.checked_sub(1), bin.checked_add(1)].into_iter().flatten();
                let shared = adjacent.filter(|&bin| value.shares_evidence && bin < value.bins);
                neighbours.extend(shared.map(|bin| pattern.with_bin(position, index, bin)));
            }
        }
        neighbours
    }

    /// Each trigger, with the event that it raises.
    pub(crate) fn triggers(&self) -> impl Iterator<Item = (EventId, &Trigger)> {
        self.events.iter().filter_map(|event| Some((event.id, event.trigger.as_ref()?)))
    }
}

fn with_details(label: &str, gap: &str, details: impl Iterator<Item = String>) -> String {
    let details: Vec<String> = details.collect();
    if details.is_empty() { label.to_owned() } else { format!("{label}{gap}({})", details.join(", ")) }
}
