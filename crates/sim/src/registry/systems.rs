//! Systems from other crates, and their state.

use std::{any::Any, sync::Arc};

use bevy::{
    ecs::{schedule::ScheduleConfigs, system::ScheduleSystem},
    prelude::*,
};

use super::Registry;
use crate::{
    scene::Problem,
    state_list::StateList,
    tick::{Phase, Timetable},
};

/// What an added system keeps from one tick to the next. It must hold no `Entity`: use a body's `Identity`.
pub trait SystemState: Resource + Clone {
    /// Lists its values for the state hash, in an order that never changes.
    fn list_state(&self, list: &mut StateList);

    /// The memory that it holds beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A [`SystemState`] of any type.
trait AnyState: Any + Send + Sync {
    fn put_in(&self, world: &mut World);
    /// The value of the same type that a world has now.
    fn now_in<'w>(&self, world: &'w World) -> &'w dyn AnyState;
    fn copy(&self) -> Box<dyn AnyState>;
    fn list(&self, list: &mut StateList);
    fn bytes(&self) -> usize;
}

impl<T: SystemState> AnyState for T {
    fn put_in(&self, world: &mut World) {
        world.insert_resource(self.clone());
    }

    fn now_in<'w>(&self, world: &'w World) -> &'w dyn AnyState {
        world.resource::<T>()
    }

    fn copy(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn list(&self, list: &mut StateList) {
        self.list_state(list);
    }

    fn bytes(&self) -> usize {
        size_of::<T>() + self.heap_bytes()
    }
}

#[derive(Clone)]
pub(super) struct AddedSystem {
    pub name: String,
    phase: Phase,
    first_state: Arc<dyn AnyState>,
    make: Arc<dyn Fn() -> ScheduleConfigs<ScheduleSystem> + Send + Sync>,
}

impl AddedSystem {
    pub fn new(
        name: &str,
        phase: Phase,
        state: impl SystemState,
        make: impl Fn() -> ScheduleConfigs<ScheduleSystem> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), phase, first_state: Arc::new(state), make: Arc::new(make) }
    }
}

/// The place of an added system in the registry's list.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Place(usize);

/// The states of the added systems, in a snapshot.
pub(crate) struct SavedStates(Vec<Box<dyn AnyState>>);

impl SavedStates {
    pub fn put_in(&self, world: &mut World) {
        self.0.iter().for_each(|state| state.put_in(world));
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|state| state.bytes()).sum()
    }
}

impl Registry {
    pub(crate) fn add_systems(&self, world: &mut World, timetable: &mut Timetable) {
        for (place, added) in self.systems.iter().enumerate() {
            added.first_state.put_in(world);
            let mut order = Place(place).after(added.phase);
            if let Some(next_phase) = Phase::ALL.into_iter().skip_while(|&phase| phase != added.phase).nth(1) {
                order = order.before(next_phase);
            }
            if let Some(earlier) = self.systems[..place].iter().rposition(|other| other.phase == added.phase) {
                order = order.after(Place(earlier));
            }
            timetable.tick.configure_sets(order).add_systems((added.make)().in_set(Place(place)));
        }
    }

    pub(crate) fn has_added_systems(&self) -> bool {
        !self.systems.is_empty()
    }

    pub(crate) fn system_names(&self) -> Vec<String> {
        self.systems.iter().map(|added| added.name.clone()).collect()
    }

    /// With just the systems that a run was made with, in its order.
    pub(crate) fn with_only_systems(&self, names: &[String]) -> Result<Self, Problem> {
        let find = |name: &String| {
            self.systems.iter().find(|added| added.name == *name).cloned().ok_or_else(|| {
                Problem::new(format!("this run needs the system `{name}`; open it with the program that made it"))
            })
        };
        let mut systems: Vec<AddedSystem> = Vec::new();
        for name in names {
            if systems.iter().any(|earlier| earlier.name == *name) {
                return Err(Problem::new(format!("the system `{name}` is named twice")));
            }
            systems.push(find(name)?);
        }
        Ok(Self { systems, ..self.clone() })
    }

    pub(crate) fn save_states(&self, world: &World) -> SavedStates {
        SavedStates(self.systems.iter().map(|added| added.first_state.now_in(world).copy()).collect())
    }

    /// `begin` starts the part of the list for each.
    pub(crate) fn list_states(&self, world: &World, list: &mut StateList, begin: impl Fn(&mut StateList)) {
        for added in &self.systems {
            begin(list);
            added.first_state.now_in(world).list(list);
        }
    }
}
