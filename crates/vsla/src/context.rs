//! What the robots of one context have learned together.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use crate::{Automaton, Choice, Config, InvalidRate, Learned, LoadError, Outcome, Pattern, Scheme, Tally, saved};

/// A clone shares its automata with the original until either one changes them, so snapshots are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    config: Arc<Config>,
    scheme: Scheme,
    updates: u64,
    automata: Arc<BTreeMap<Pattern, Arc<Automaton>>>,
}

impl Context {
    /// A context that knows nothing yet.
    pub fn new(config: Arc<Config>) -> Self {
        Self { scheme: config.scheme(), config, updates: 0, automata: Arc::default() }
    }

    pub fn config(&self) -> &Arc<Config> {
        &self.config
    }

    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Keeps what has been learned, and goes on under another scheme or other rates.
    pub fn set_scheme(&mut self, scheme: Scheme) -> Result<(), InvalidRate> {
        scheme.validate()?;
        self.scheme = scheme;
        Ok(())
    }

    /// How many rewards and penalties have been applied.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    /// Every pattern that has been rewarded or punished, in order of event ids and bins.
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = (&Pattern, &Automaton)> {
        self.automata.iter().map(|(pattern, automaton)| (pattern, &**automaton))
    }

    /// The automaton that would answer this pattern now, whether or not the pattern has been met.
    pub fn automaton(&self, pattern: &Pattern) -> Cow<'_, Automaton> {
        if let Some(known) = self.automata.get(pattern).filter(|_| self.scheme != Scheme::Random) {
            return Cow::Borrowed(known);
        }
        let mut fresh = Automaton::uniform(self.config.strategies().len());
        let nearby = self.nearby_tallies(pattern);
        if let Scheme::Pursuit { rate } = self.scheme
            && !nearby.is_empty()
        {
            fresh.pursue(rate, &nearby);
        }
        Cow::Owned(fresh)
    }

    /// Forgets everything learned, and keeps the scheme.
    pub fn reset(&mut self) {
        self.updates = 0;
        self.automata = Arc::default();
    }

    /// This configuration and scheme, with what `earlier` has learned. None if its saved state would not load here.
    pub fn with_learning_of(&self, earlier: &Self) -> Option<Self> {
        let fits =
            earlier.automata.len() <= self.config.max_patterns() && self.config.means_the_same_as(&earlier.config);
        fits.then(|| Self { updates: earlier.updates, automata: earlier.automata.clone(), ..self.clone() })
    }

    /// The learned state as versioned JSON, with a description of the configuration that it belongs to.
    pub fn save(&self) -> String {
        saved::write(&self.config, self.learned())
    }

    /// Replaces the learned state with a saved one, and keeps the scheme. A refused state changes nothing.
    pub fn load(&mut self, json: &str) -> Result<(), LoadError> {
        self.restore(saved::read(&self.config, json)?)
    }

    pub fn learned(&self) -> Learned {
        let patterns = self.automata.iter().map(|(pattern, automaton)| (pattern.clone(), automaton.clone()));
        Learned { updates: self.updates, patterns: patterns.collect() }
    }

    /// Like [`Self::load`] for state that the caller knows to be from this configuration. Its shape is still checked.
    pub fn restore(&mut self, learned: Learned) -> Result<(), LoadError> {
        let (count, limit) = (learned.patterns.len(), self.config.max_patterns());
        if count > limit {
            return Err(LoadError::TooManyPatterns { count, limit });
        }
        let mut automata = BTreeMap::new();
        for (number, (pattern, automaton)) in (1..).zip(learned.patterns) {
            let invalid = |reason: String| LoadError::InvalidPattern { number, reason };
            if !self.config.admits(&pattern) {
                return Err(invalid("its events or bins are not in the configuration".into()));
            }
            automaton.check(self.config.strategies().len()).map_err(invalid)?;
            if automata.insert(pattern, automaton).is_some() {
                return Err(invalid("it is listed twice".into()));
            }
        }
        self.updates = learned.updates;
        self.automata = Arc::new(automata);
        Ok(())
    }

    /// Like [`Self::restore`], but keeps the patterns that `learned` does not list.
    pub fn amend(&mut self, learned: Learned) -> Result<(), LoadError> {
        let mut listed = Self::new(self.config.clone());
        listed.restore(learned)?;
        let added = listed.automata.keys().filter(|pattern| !self.automata.contains_key(pattern)).count();
        let (count, limit) = (self.automata.len() + added, self.config.max_patterns());
        if count > limit {
            return Err(LoadError::TooManyPatterns { count, limit });
        }
        self.updates = listed.updates;
        Arc::make_mut(&mut self.automata).extend(Arc::unwrap_or_clone(listed.automata));
        Ok(())
    }

    /// Applies an outcome, and tells whether it was learned. Nothing else that a robot does changes a context.
    pub(crate) fn credit(&mut self, choice: &Choice, outcome: Outcome) -> bool {
        let Some(chosen) = self.config.strategy_index(choice.strategy) else { return false };
        let pattern = &choice.pattern;
        let has_place = self.automata.contains_key(pattern)
            || (self.automata.len() < self.config.max_patterns() && self.config.admits(pattern));
        if self.scheme == Scheme::Random || !has_place {
            return false;
        }
        let mut automaton = self.automaton(pattern).into_owned();
        automaton.update(self.scheme, chosen, outcome, &self.nearby_tallies(pattern));
        Arc::make_mut(&mut self.automata).insert(pattern.clone(), Arc::new(automaton));
        self.updates = self.updates.saturating_add(1);
        true
    }

    /// Each strategy's record summed over the known neighbours. Empty with none, or under a scheme that ignores them.
    fn nearby_tallies(&self, pattern: &Pattern) -> Vec<Tally> {
        let mut sums = Vec::new();
        if matches!(self.scheme, Scheme::Pursuit { .. }) {
            for known in self.config.neighbours(pattern).iter().filter_map(|neighbour| self.automata.get(neighbour)) {
                sums.resize(known.tallies().len(), Tally::default());
                sums.iter_mut().zip(known.tallies()).for_each(|(sum, &tally)| sum.add(tally));
            }
        }
        sums
    }

    /// All that has been learned, as numbers in an order that never changes: the updates, the count of patterns, and
    /// each pattern with its automaton. The configuration and the scheme are left out.
    pub fn state(&self) -> impl Iterator<Item = u64> {
        let learned = self.patterns().flat_map(|(pattern, automaton)| pattern.state().chain(automaton.state()));
        [self.updates, self.automata.len() as u64].into_iter().chain(learned)
    }
}
