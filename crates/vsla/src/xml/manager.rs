//! The `EventManager` element and its `Learning` element.

use super::element::Element;
use super::{Parsed, actions, events};
use crate::config::DEFAULT_SESSION;
use crate::{Config, InvalidRate, Scheme, limits};

pub(super) fn read(manager: Element) -> Parsed<Config> {
    manager.allow(&["Id", "Session", "Name"], &["Events", "Actions", "Learning"])?;
    let id = manager.required("Id")?;
    if id.text().is_empty() || id.text().contains(':') {
        return Err(id.must_be("a name without a colon"));
    }
    let scheme = manager.at_most(1, "Learning")?.pop().map_or(Ok(Scheme::default()), read_scheme)?;

    let event_list = manager.some(1, "Events")?[0];
    event_list.allow(&["EventDepth", "MaxPatterns"], &["Event"])?;
    let event_depth = event_list.whole_or("EventDepth", 1..=limits::EVENT_DEPTH, 1)?;
    let max_patterns = event_list.whole_or("MaxPatterns", 1..=limits::PATTERNS, limits::DEFAULT_PATTERNS)?;
    let events = events::read(event_list)?;

    let action_list = manager.some(1, "Actions")?[0];
    action_list.allow(&["ActionDepth", "Composed"], &["Action"])?;
    let action_depth = action_list.whole_or("ActionDepth", 1..=limits::ACTION_DEPTH, 1)?;
    let actions = actions::read(action_list)?;
    let strategies = actions::read_strategies(action_list, &actions, action_depth)?;

    Ok(Config {
        id: id.text().to_owned(),
        session: manager.text("Session").filter(|name| !is_default(name)).unwrap_or(DEFAULT_SESSION).to_owned(),
        name: manager.text("Name").map(str::to_owned),
        scheme,
        event_depth,
        max_patterns: max_patterns.min(limits::PROBABILITIES / strategies.len()),
        events,
        action_depth,
        actions,
        strategies,
    })
}

fn is_default(session: &str) -> bool {
    session.eq_ignore_ascii_case(DEFAULT_SESSION)
}

pub(super) const RATES: [&str; 3] = ["Rate", "Reward", "Penalty"];

/// Each after the name of its attribute.
pub(super) fn rates_of(scheme: &mut Scheme) -> Vec<(&'static str, &mut f64)> {
    match scheme {
        Scheme::RewardInaction { rate } | Scheme::Pursuit { rate } => vec![("Rate", rate)],
        Scheme::RewardPenalty { reward, penalty } => vec![("Reward", reward), ("Penalty", penalty)],
        Scheme::Random => Vec::new(),
    }
}

pub(super) fn read_scheme(learning: Element) -> Parsed<Scheme> {
    learning.allow(&["Scheme", "Rate", "Reward", "Penalty"], &[])?;
    let mut scheme = learning.required("Scheme")?.one_of(&Scheme::ALL.map(|scheme| (scheme.name(), scheme)))?;
    let scheme_name = scheme.name();
    let mut rates = rates_of(&mut scheme);
    let advice = ["no rates", "only `Rate`", "`Reward` and `Penalty`"][rates.len()];
    for name in RATES {
        let Some(attribute) = learning.attribute(name) else { continue };
        match rates.iter_mut().find(|(known, _)| *known == name) {
            Some((_, rate)) => **rate = attribute.number()?,
            None => return Err(attribute.diagnostic(format!("{scheme_name} takes {advice}"))),
        }
    }
    if let Err(error) = scheme.validate() {
        let name = match error {
            InvalidRate::Rate(_) => "Rate",
            InvalidRate::Reward(_) => "Reward",
            InvalidRate::Penalty(_) => "Penalty",
        };
        return Err(learning.required(name)?.diagnostic(error.to_string()));
    }
    Ok(scheme)
}
