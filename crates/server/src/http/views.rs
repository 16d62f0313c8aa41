//! The learner's types as the wire shows them.

use std::iter::once;

use vsla::{Config, Context, Observation, Pattern, Step, Strategy, StrategyId};

use crate::api::{ContextReport, EventAnswer, PatternReport, StateSummary, StrategyEntry, StrategyList};

pub fn answer(config: &Config, chosen: Option<StrategyId>) -> EventAnswer {
    let steps = chosen.and_then(|id| config.strategy(id)).map(steps).unwrap_or_default();
    EventAnswer { action: chosen.map(|id| id.0), steps }
}

pub fn strategies(config: &Config) -> StrategyList {
    let entry = |strategy: &Strategy| StrategyEntry {
        id: strategy.id.0,
        name: config.strategy_label(strategy.id),
        steps: steps(strategy),
    };
    StrategyList { strategies: config.strategies().iter().map(entry).collect() }
}

pub fn report(context: &Context, robots: usize) -> ContextReport {
    let config = context.config();
    let event = |seen: &Observation| once(seen.event.0).chain(seen.bins.iter().map(|&bin| bin.into())).collect();
    let pattern = |pattern: &Pattern| PatternReport {
        name: config.pattern_label(pattern),
        events: pattern.observations().iter().map(event).collect(),
        probabilities: context.automaton(pattern).probabilities().to_vec(),
    };
    ContextReport {
        context: config.context_name(),
        scheme: context.scheme().name().into(),
        updates: context.updates(),
        robots,
        strategies: config.strategies().iter().map(|strategy| strategy.id.0).collect(),
        patterns: context.patterns().map(|(known, _)| pattern(known)).collect(),
    }
}

pub fn summary(context: &Context) -> StateSummary {
    StateSummary { updates: context.updates(), patterns: context.patterns().len() }
}

fn steps(strategy: &Strategy) -> Vec<Vec<i64>> {
    let step = |step: &Step| once(step.action.0.into()).chain(step.parameters.iter().map(|&it| it.into())).collect();
    strategy.steps.iter().map(step).collect()
}
