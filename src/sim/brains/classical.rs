//! The textbook photovore: two eyes, and a turn toward the brighter one.

use photovore_brain::{Pulses, Settings, classical};

use super::{Brain, Front, Kind, Look, Mark, Surroundings, enactive::side};
use crate::sim::{
    StateList,
    sensors::{Percept, Sensor, eyes},
};

pub static KIND: Kind = Kind {
    make: |_, _| Box::new(Classical::default()),
    look: |_| Look { label: "Classical", srgb: [20, 190, 145], mark: Mark::polygon(4, 45), front: Front::TwoEyes },
};

#[derive(Clone, Default)]
struct Classical {
    light: Percept,
}

impl Brain for Classical {
    fn sensor(&self) -> &'static Sensor {
        &eyes::TWO
    }

    fn decide(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Pulses {
        self.light = percept;
        surroundings.build.settings.servos.turning(classical::turn(self.light[0], self.light[1]))
    }

    /// It keeps its readings only to explain itself.
    fn list_state(&self, _: &mut StateList) {}

    fn explain(&self, _: &Settings) -> String {
        let [left, right] = self.light;
        format!(
            "Its left sensor reads {} and its right {}, so it turns {}.",
            left.0,
            right.0,
            side(classical::turn(left, right))
        )
    }
}
