use crate::{Interaction, LightChange, Policy, Settings, Timeline};

/// Minimal Enactivist Robot WithOut Learning: keep turning until it gets darker, then switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Merwol;

impl Policy for Merwol {
    fn intend(&mut self, _: Interaction, timeline: Timeline, _: &Settings) -> Interaction {
        let enacted = timeline.last();
        let turn = match enacted.outcome() {
            LightChange::Brighter => enacted.turn(),
            LightChange::Darker => enacted.turn().opposite(),
        };
        Interaction::new(turn, LightChange::Brighter)
    }
}
