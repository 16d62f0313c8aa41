//! The user's own brain: a Rhai script that runs once per interaction.

mod engine;
mod functions;
mod memory;

pub(in crate::sim) use engine::Scripts;
pub use engine::{ScriptError, syntax_error};
use photovore_brain::{Pulses, Settings};
use rand::{RngExt, SeedableRng};
use rhai::{Dynamic, INT, Scope};

use super::{Brain, Front, Kind, Look, Mark, Percept, Surroundings};
use crate::{scene::Generator, sim::StateList};

pub static KIND: Kind = Kind {
    make: |_, seed| Box::new(Script::new(seed)),
    look: |_| Look { label: "Script", srgb: [240, 228, 66], mark: Mark::star(5, 0, 45), front: Front::OneEye },
};

#[derive(Clone)]
pub struct Script {
    memory: Dynamic,
    memory_bytes: usize,
    step: INT,
    /// The left and right wheel, in percent.
    drive: [i8; 2],
    dice: Generator,
    fault: Option<ScriptError>,
}

impl Script {
    fn new(seed: u64) -> Self {
        let memory = Dynamic::from_map(rhai::Map::new());
        Self { memory, memory_bytes: 0, step: 0, drive: [0; 2], dice: Generator::seed_from_u64(seed), fault: None }
    }

    /// As Rhai would print it.
    pub fn memory(&self) -> String {
        format!("{:?}", self.memory)
    }

    fn run(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Result<(), ScriptError> {
        let mut scope = Scope::with_capacity(8);
        scope
            .push_constant("reading", INT::from(percept[0].0))
            .push_constant("step", self.step)
            .push_constant("dice", INT::from(self.dice.random_range(0..1000_u32)))
            .push_dynamic("memory", self.memory.take())
            .push("left", INT::from(self.drive[0]))
            .push("right", INT::from(self.drive[1]));
        let scripts = &mut *surroundings.scripts;
        surroundings.build.source.iter().try_for_each(|(text, _)| scripts.run(text, &mut scope))?;

        let memory = scope.remove("memory").unwrap_or_default();
        self.memory_bytes = memory::measure(&memory, scripts.memory_share_bytes()).map_err(ScriptError::anywhere)?;
        self.memory = memory;
        self.drive = [wheel_percent(&scope, "left")?, wheel_percent(&scope, "right")?];
        self.step += 1;
        Ok(())
    }
}

fn wheel_percent(scope: &Scope, name: &str) -> Result<i8, ScriptError> {
    let value = scope.get(name).cloned().unwrap_or_default();
    let number = value.as_int().map(|whole| whole as f64).or(value.as_float()).ok().filter(|number| !number.is_nan());
    let number = number
        .ok_or_else(|| ScriptError::anywhere(format!("`{name}` must be a number from -100 to 100, not {value:?}")))?;
    Ok(number.round().clamp(-100.0, 100.0) as i8)
}

impl Brain for Script {
    fn decide(&mut self, percept: Percept, surroundings: &mut Surroundings) -> Pulses {
        if self.fault.is_none()
            && let Err(error) = self.run(percept, surroundings)
        {
            (self.fault, self.drive, self.memory_bytes) = (Some(error), [0; 2], 0);
            self.memory = Dynamic::UNIT;
        }
        surroundings.build.settings.servos.driving(self.drive[0], self.drive[1])
    }

    fn list_state(&self, list: &mut StateList) {
        list.signed(self.step).signed(self.drive[0]).signed(self.drive[1]);
        list.generator(&self.dice).whole(self.fault.is_some());
        memory::list_state(&self.memory, list);
    }

    fn explain(&self, _: &Settings) -> String {
        match &self.fault {
            Some(_) => "It has stopped, because its script failed.".into(),
            None => format!("Its script set the left wheel to {} and the right to {}.", self.drive[0], self.drive[1]),
        }
    }

    fn fault(&self) -> Option<&ScriptError> {
        self.fault.as_ref()
    }

    fn heap_bytes(&self) -> usize {
        500 + self.memory_bytes
    }
}
