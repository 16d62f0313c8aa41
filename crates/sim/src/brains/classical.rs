//! The textbook photovore: two eyes, and a turn toward the brighter one.

use photovore_brain::{Pulses, Reading, classical};

use super::{Brain, BrainConfig, BrainIo, BrainKind, Cadence, Emblem, Mark, enactive::side};
use crate::{
    scene::Hardware,
    sensors::{Mount, light},
    state_list::StateList,
};

pub static KIND: BrainKind = BrainKind {
    default_sensors: two_eyes,
    cadence: Cadence::EachInteraction,
    emblem: Emblem { palette_slot: 4, mark: Mark::polygon(4, 45) },
    ..BrainKind::new("Classical", |_| Box::new(Classical::default()))
};

fn two_eyes(Hardware { sensor, .. }: &Hardware) -> Vec<Mount> {
    vec![
        Mount::new("left", &light::KIND, sensor.heading_deg + sensor.splay_deg),
        Mount::new("right", &light::KIND, sensor.heading_deg - sensor.splay_deg),
    ]
}

#[derive(Clone, Default)]
struct Classical {
    left: Reading,
    right: Reading,
}

impl Brain for Classical {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        (self.left, self.right) = (io.read(0), io.read(1));
        Some(io.config.program.servos.turning(classical::turn(self.left, self.right)))
    }

    /// It keeps its readings only to explain itself.
    fn list_state(&self, _: &mut StateList) {}

    fn explain(&self, _: &BrainConfig) -> String {
        let turn = side(classical::turn(self.left, self.right));
        format!("Its left sensor reads {} and its right {}, so it turns {turn}.", self.left.0, self.right.0)
    }
}
