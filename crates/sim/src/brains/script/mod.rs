//! The user's own brain: a Rhai script that runs once per interaction.

mod engine;
mod extras;
mod functions;
mod memory;
mod meter;
mod old_runs;
mod spelling;
mod uses;

use engine::Scripts;
use extras::Extras;
pub(crate) use old_runs::OldScripts;
use photovore_brain::{Pulses, Reading};
use photovore_files::Limit;
use rand::{RngExt, SeedableRng};
use rhai::{Dynamic, INT, Map, Scope};

use super::{Brain, BrainConfig, BrainIo, BrainKind, Cadence, Detail, Emblem, Fault, FileRules, Mark, Takes};
use crate::{scene::Generator, state_list::StateList};

/// All the scripts that a scene runs. They are compiled again after each edit.
const MOST_KILOBYTES: usize = 128;

pub static KIND: BrainKind = BrainKind {
    takes: Takes::File(&FileRules {
        extension: "rhai",
        limit: Limit { megabytes: 1, kind: "a script" },
        check_total_bytes,
        find_fault: engine::find_fault,
        names: engine::names,
        template: ("my-brain.rhai", include_str!("../../../../../scenes/scripts/merwol.rhai")),
    }),
    cadence: Cadence::EachInteraction,
    emblem: Emblem { palette_slot: 6, mark: Mark::star(5, 0, 45) },
    prepare: Some(|scratch, robots| scratch.get::<Scripts>().prepare(robots)),
    ..BrainKind::new("Script", |seed| Box::new(Script::new(seed)))
};

fn check_total_bytes(bytes: usize) -> Result<(), String> {
    if bytes > MOST_KILOBYTES << 10 {
        return Err(format!("this passes the limit of {MOST_KILOBYTES} kB of scripts in a scene"));
    }
    Ok(())
}

#[derive(Clone)]
struct Script {
    memory: Dynamic,
    memory_bytes: usize,
    step: INT,
    /// The left and right wheel, in percent.
    drive: [i8; 2],
    lamp_percent: u8,
    dice: Generator,
    fault: Option<Fault>,
}

impl Script {
    fn new(seed: u64) -> Self {
        let memory = Dynamic::from_map(Map::new());
        Self {
            memory,
            memory_bytes: 0,
            step: 0,
            drive: [0; 2],
            lamp_percent: 100,
            dice: Generator::seed_from_u64(seed),
            fault: None,
        }
    }

    fn run(&mut self, reading: Reading, io: &mut BrainIo) -> Result<(), Fault> {
        let mut scope = Scope::with_capacity(12);
        scope
            .push_constant("reading", INT::from(reading.0))
            .push_constant("step", self.step)
            .push_constant("dice", INT::from(self.dice.random_range(0..1000_u32)))
            .push_dynamic("memory", self.memory.take())
            .push("left", INT::from(self.drive[0]))
            .push("right", INT::from(self.drive[1]));
        let text = io.config.file.as_ref().ok_or_else(|| Fault::anywhere("it has no script"))?;
        let compiled = io.scratch.get::<Scripts>().compiled(text)?;
        self.give_extras(&compiled.extras, reading, io, &mut scope)?;
        let given = scope.len();
        let scripts = io.scratch.get::<Scripts>();
        scripts.run(&compiled, &mut scope)?;

        // A `const memory` can only be copied.
        let memory = match scope.get_mut("memory") {
            Some(memory) => memory.take(),
            None => scope.get("memory").cloned().unwrap_or_default(),
        };
        self.memory_bytes = memory::measure(&memory, scripts.memory_share_bytes()).map_err(Fault::anywhere)?;
        self.memory = memory;
        self.drive = [percent(&scope, "left", -100)?, percent(&scope, "right", -100)?];
        // A `let lamp` or `let log` is the script's own.
        scope.rewind(given);
        self.take_extras(&compiled.extras, &scope, io)?;
        self.step += 1;
        Ok(())
    }

    fn give_extras(&self, extras: &Extras, first: Reading, io: &mut BrainIo, scope: &mut Scope) -> Result<(), Fault> {
        extras.names.check(io.sensors, &io.config.params)?;
        if extras.sensors {
            let readings = io.sensors.iter().enumerate().map(|(index, mount)| {
                let reading = if index == 0 { first } else { io.read(index) };
                (mount.name.as_ref().into(), Dynamic::from_int(reading.0.into()))
            });
            scope.push_constant(extras::SENSORS, Map::from_iter(readings));
        }
        if extras.params {
            let params = io.config.params.0.iter().map(|(name, &number)| (name.into(), Dynamic::from_float(number)));
            scope.push_constant(extras::PARAMS, Map::from_iter(params));
        }
        if extras.lamp {
            scope.push(extras::LAMP, INT::from(self.lamp_percent));
        }
        if extras.log {
            scope.push(extras::LOG, Map::new());
        }
        Ok(())
    }

    fn take_extras(&mut self, extras: &Extras, scope: &Scope, io: &mut BrainIo) -> Result<(), Fault> {
        if extras.lamp {
            self.lamp_percent = percent(scope, extras::LAMP, 0)?.cast_unsigned();
            io.set_lamp(self.lamp_percent);
        }
        let Some(log) = scope.get(extras::LOG) else { return Ok(()) };
        let misuse = || Fault::anywhere("to log a number, write out its name, as in `log.speed = 3;`");
        for (name, value) in log.as_map_ref().map_err(|_| misuse())?.iter() {
            if !extras.names.logs.contains(name.as_str()) {
                return Err(misuse());
            }
            let number = as_number(value).or(value.as_bool().ok().map(f64::from)).filter(|number| number.is_finite());
            io.log(
                name,
                number.ok_or_else(|| Fault::anywhere(format!("`log.{name}` must be a number, not {value:?}")))?,
            );
        }
        Ok(())
    }
}

fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_int().map(|whole| whole as f64).or(value.as_float()).ok().filter(|number| !number.is_nan())
}

/// From `least` to 100.
fn percent(scope: &Scope, name: &str, least: i8) -> Result<i8, Fault> {
    let value = scope.get(name).cloned().unwrap_or_default();
    let number = as_number(&value)
        .ok_or_else(|| Fault::anywhere(format!("`{name}` must be a number from {least} to 100, not {value:?}")))?;
    Ok(number.round().clamp(least.into(), 100.0) as i8)
}

impl Brain for Script {
    fn decide(&mut self, io: &mut BrainIo) -> Option<Pulses> {
        let reading = io.read(0);
        if self.fault.is_none()
            && let Err(error) = self.run(reading, io)
        {
            (self.fault, self.drive, self.memory_bytes) = (Some(error), [0; 2], 0);
            self.memory = Dynamic::UNIT;
        }
        Some(io.driving(self.drive[0], self.drive[1]))
    }

    fn list_state(&self, list: &mut StateList) {
        list.signed(self.step).signed(self.drive[0]).signed(self.drive[1]);
        list.generator(&self.dice).whole(self.fault.is_some());
        memory::list_state(&self.memory, list);
    }

    fn explain(&self, _: &BrainConfig) -> String {
        match &self.fault {
            Some(_) => "It has stopped, because its script failed.".into(),
            None => format!("Its script set the left wheel to {} and the right to {}.", self.drive[0], self.drive[1]),
        }
    }

    fn inspect(&self, _: &BrainConfig) -> Vec<Detail> {
        vec![Detail::Listing { title: "Memory", text: format!("{:?}", self.memory) }]
    }

    fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    fn heap_bytes(&self) -> usize {
        500 + self.memory_bytes
    }
}
