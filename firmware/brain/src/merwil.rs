use crate::{Interaction, InteractionPair, Policy, Reading, Setback, Settings, Timeline};

/// Minimal Enactivist Robot WIth Learning.
///
/// It counts which interaction has followed which. The four schemes that start with the last enacted
/// interaction each propose their second half, and the best proposition becomes the intention.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Merwil {
    /// By a scheme's first interaction, then its second.
    counts: [[u16; 4]; 4],
    /// An interaction that has never failed stands for itself, in half the bytes of an `Option`.
    alternatives: [Interaction; 4],
    has_enacted: bool,
    setback: Setback,
    has_just_started_afresh: bool,
}

impl Merwil {
    pub const fn new() -> Self {
        Self {
            counts: [[0; 4]; 4],
            alternatives: Interaction::ALL,
            has_enacted: false,
            setback: Setback::new(Reading(0)),
            has_just_started_afresh: false,
        }
    }

    /// How often `scheme` has been enacted.
    pub const fn count(&self, scheme: InteractionPair) -> u16 {
        self.counts[scheme.first().code()][scheme.second().code()]
    }

    /// What happened instead when `intended` failed, if it ever did.
    pub const fn alternative(&self, intended: Interaction) -> Option<Interaction> {
        let other = self.alternatives[intended.code()];
        if other.code() == intended.code() { None } else { Some(other) }
    }

    /// The proposition's value: how often `next` followed `context`, times its valence.
    pub fn value(&self, context: Interaction, next: Interaction, settings: &Settings) -> i32 {
        i32::from(self.counts[context.code()][next.code()]) * i32::from(settings.valences[next.code()])
    }

    /// The value of `next` plus that of its alternative, since trying one risks the other.
    pub fn final_value(&self, context: Interaction, next: Interaction, settings: &Settings) -> i32 {
        let risk = self.alternative(next).map_or(0, |other| self.value(context, other, settings));
        self.value(context, next, settings) + risk
    }

    /// Without [`Settings::start_afresh`], it only follows the latest reading.
    pub const fn setback(&self) -> Setback {
        self.setback
    }

    /// Whether the latest reading made it forget what it had learned.
    pub const fn has_just_started_afresh(&self) -> bool {
        self.has_just_started_afresh
    }

    fn remember(&mut self, scheme: InteractionPair) {
        let context = &mut self.counts[scheme.first().code()];
        let second = scheme.second().code();
        // Halving the whole context keeps its proportions, where wrapping would invert them.
        if context[second] == u16::MAX {
            for count in context.iter_mut() {
                *count >>= 1;
            }
        }
        context[second] += 1;
    }
}

impl Default for Merwil {
    fn default() -> Self {
        Self::new()
    }
}

impl Policy for Merwil {
    fn intend(&mut self, intended: Interaction, timeline: Timeline, settings: &Settings) -> Interaction {
        let enacted = timeline.last();
        if self.has_enacted || !settings.skip_first_scheme {
            self.remember(timeline.last_scheme());
        }
        self.has_enacted = true;
        if enacted != intended {
            self.alternatives[intended.code()] = enacted;
        }

        // The lowest code wins a tie.
        let (mut best, mut best_value) = (intended, i32::MIN);
        for candidate in (0..4).map(Interaction::from_bits) {
            let value = self.final_value(enacted, candidate, settings);
            if value > best_value {
                (best, best_value) = (candidate, value);
            }
        }
        best
    }

    fn notice(&mut self, reading: Reading, settings: &Settings) {
        if !(settings.start_afresh && self.has_enacted) {
            self.setback.best = reading;
        }
        self.has_just_started_afresh = self.setback.add(reading, settings);
        if self.has_just_started_afresh {
            // Field by field: copying a new `Self` takes more flash.
            self.counts = [[0; 4]; 4];
            self.alternatives = Interaction::ALL;
            self.has_enacted = false;
        }
    }
}
