//! All that a brain can reach while it decides.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
};

use bevy::prelude::*;
use photovore_brain::{Pulses, Reading};
use vsla::EventId;

use super::BrainConfig;
use crate::sensors::{Mount, Probe};

pub struct BrainIo<'a> {
    pub config: &'a BrainConfig,
    pub tick: u64,
    /// In the order of the robot's list.
    pub sensors: &'a [Mount],
    pub scratch: &'a mut Scratch,
    pub(crate) probe: Probe<'a>,
    /// The last of each sensor.
    pub(crate) readings: &'a mut Vec<Reading>,
    /// One bit for each that has been read.
    pub(crate) read: &'a mut u16,
    pub(crate) logs: &'a mut BTreeMap<String, f64>,
    pub(crate) requests: Requests,
}

/// What takes effect once the brain has decided.
#[derive(Default)]
pub(crate) struct Requests {
    pub next_tick: Option<u64>,
    pub lamp_percent: Option<u8>,
    pub event: Option<(EventId, Vec<f64>)>,
    pub went_as_intended: Option<bool>,
}

impl BrainIo<'_> {
    /// Samples a sensor now, with fresh noise each time. A pin with no sensor on it reads 0.
    pub fn read(&mut self, sensor: usize) -> Reading {
        let Some(mount) = self.sensors.get(sensor) else { return Reading(0) };
        let reading = (mount.kind.read)(mount, &mut self.probe);
        self.readings.resize(self.sensors.len(), Reading(0));
        self.readings[sensor] = reading;
        *self.read |= 1 << sensor;
        reading
    }

    /// Samples every sensor, in order.
    pub fn read_all(&mut self) -> &[Reading] {
        for sensor in 0..self.sensors.len() {
            self.read(sensor);
        }
        self.readings
    }

    /// The pulses for these speeds, from -100 to 100, with the robot's trims.
    pub fn driving(&self, left_percent: i8, right_percent: i8) -> Pulses {
        self.config.program.servos.driving(left_percent, right_percent)
    }

    /// The next tick at which it must decide, in place of the one that its kind's cadence gives.
    pub fn sleep_until(&mut self, tick: u64) {
        self.requests.next_tick = Some(tick.max(self.tick + 1));
    }

    /// Dims the lamp that the robot carries, from 0 to 100.
    pub fn set_lamp(&mut self, percent: u8) {
        self.requests.lamp_percent = Some(percent.min(100));
    }

    /// Shows a number under a name, until another takes its place. The state hash leaves it out.
    pub fn log(&mut self, name: &str, number: f64) {
        match self.logs.get_mut(name) {
            Some(logged) => *logged = number,
            None => drop(self.logs.insert(name.to_owned(), number)),
        }
    }

    /// Tells its learner, if it has one, of one event in each decision. Any advice comes to `Brain::obey`.
    pub fn raise(&mut self, event: EventId, values: Vec<f64>) {
        self.requests.event = Some((event, values));
    }

    /// Counts an interaction toward the share of intentions enacted.
    pub fn count_intention(&mut self, was_enacted: bool) {
        self.requests.went_as_intended = Some(was_enacted);
    }
}

/// Tools that a kind's brains share, such as compiled scripts. They are in no snapshot, so they must hold no state.
#[derive(Resource, Default)]
pub struct Scratch(BTreeMap<TypeId, Box<dyn Any + Send + Sync>>);

impl Scratch {
    pub fn get<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let tool = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        tool.downcast_mut().expect("each is filed under its own type")
    }
}
