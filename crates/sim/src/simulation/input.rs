//! The only way in which anything outside changes a world.

use std::sync::Arc;

use bevy::prelude::{Entity, EntityWorldMut};
use photovore_brain::Pulses;
use serde::{Deserialize, Serialize};
use vsla::StrategyId;

use super::{
    RobotRef, Simulation, agenda,
    reconcile::{Plan, take_over},
};
use crate::{
    body::{Identity, Roster},
    learners::{
        SharedLearners,
        remote::{Asker, Remote},
    },
    light::Lighting,
    pong,
    robot::{NextDecision, Steering},
    scene::{Change, Edit, Item, ItemKind, Lamp, Point, Problem, Scene, Slot},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Changes to the scene, all or none.
    Edits(Vec<Edit>),
    /// Does now what an event with this `set` would: it changes the running world, and not the written scene.
    Event(String),
    /// Holds the torch over a point, or puts it away.
    Torch(Option<Point>),
    /// Sends a person's paddle toward a height on the court.
    Paddle(f32),
    /// Makes one of the scene's learners ignorant. Its curve starts afresh, and its pending choices are dropped.
    Forget(usize),
    /// After a learner has forgotten or loaded state in this tick: it keeps its pending choices, and after a load its curve.
    CarryOn(usize),
    /// Hands a learner's work to a server, or takes it back. It names no server, and connects to none.
    Remote { learner: usize, on: bool },
    /// What the server said to a robot or paddle that is waiting.
    Answer { learner: usize, asker: Asker, action: StrategyId },
    /// Takes over the servos of the robot with this id, from now on.
    Pulses { robot: u32, left_us: u16, right_us: u16 },
    /// Suspends a robot's brain, and holds its left and right wheel at these percentages. None gives it back.
    Steer { robot: u32, wheels: Option<[i8; 2]> },
}

impl Input {
    /// Takes over a robot's wheels, at speeds from -100 to 100, with its trims.
    pub fn drive(robot: RobotRef, left_percent: i8, right_percent: i8) -> Self {
        let Pulses { left_us, right_us } = robot.build().config.program.servos.driving(left_percent, right_percent);
        Self::Pulses { robot: robot.id(), left_us, right_us }
    }

    /// Takes back what events have done to one entry of the written scene.
    pub fn as_written(scene: &Scene, slot: Slot) -> Option<Self> {
        Some(Self::Event(format!("{}.{}={}", slot.kind.list_name(), slot.index, scene.item(slot)?.text())))
    }

    /// Whether `earlier`, applied just before this in the same tick, leaves no trace.
    pub(crate) fn overwrites(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Torch(_), Self::Torch(_)) | (Self::Paddle(_), Self::Paddle(_)) => true,
            (Self::Steer { robot: now, .. }, Self::Steer { robot: before, .. }) => now == before,
            (Self::Edits(now), Self::Edits(before)) => {
                matches!((&now[..], &before[..]), ([now], [before]) if now.touches_only_a_lamp() && now.overwrites(before))
            }
            _ => false,
        }
    }
}

impl Simulation {
    /// Gives the edits that undo this input's changes to the scene. A refused input changes nothing.
    pub fn apply(&mut self, input: &Input) -> Result<Vec<Edit>, Problem> {
        self.apply_new(input.clone()).map(|(_, inverse)| inverse)
    }

    /// The names of the learners that have learned something, and would lose it. None if the edits would be refused.
    pub fn learners_erased_by(&self, edits: &[Edit]) -> Vec<String> {
        let may_erase = |edit: &Edit| match edit {
            Edit::File { .. } => true,
            Edit::Remove(slot) => slot.kind == ItemKind::Learner,
            _ => edit.written_slot().is_some_and(|slot| slot.kind == ItemKind::Learner),
        };
        let erased = || {
            let Change { scene, edits, .. } = self.scene().changed(edits.to_vec()).ok()?;
            let (scene, edits) = agenda::carried_over(&self.world, &Arc::new(scene), &edits).ok()?;
            let plan = Plan::new(&self.world, &scene, &edits).ok()?;
            Some(self.world.resource::<SharedLearners>().erased_in(&plan.carried.learners))
        };
        // Most edits are spared being worked out twice.
        (!self.learners().is_empty() && edits.iter().any(may_erase)).then(erased).flatten().unwrap_or_default()
    }

    /// Checks and completes an input that no run holds yet. Gives it as a run must record it, and its inverse.
    pub(crate) fn apply_new(&mut self, input: Input) -> Result<(Input, Vec<Edit>), Problem> {
        let Input::Edits(edits) = input else { return self.replay(&input).map(|()| (input, Vec::new())) };
        let Change { scene, edits, inverse } = self.scene().changed(edits)?;
        // Dragging a lamp is the commonest edit, and can spoil no event.
        let stops = |lamp: &Lamp| lamp.path.as_ref().map(|path| path.through.len());
        let keeps_a_lamps_fields = |edit: &Edit| match edit {
            Edit::Replace(index, Item::Lamp(lamp)) => self.scene().lamps.get(*index).map(stops) == Some(stops(lamp)),
            _ => false,
        };
        if !edits.iter().all(keeps_a_lamps_fields) {
            self.registry().check_events(&scene)?;
        }
        agenda::rewrite(&mut self.world, Arc::new(scene), &edits)?;
        Ok((Input::Edits(edits), inverse))
    }

    /// Does exactly what a recorded input says.
    pub(crate) fn replay(&mut self, input: &Input) -> Result<(), Problem> {
        let require = |holds: bool, cause: &str| if holds { Ok(()) } else { Err(Problem::new(cause)) };
        match *input {
            Input::Edits(ref edits) => {
                let scene = self.scene().edited(edits)?;
                agenda::rewrite(&mut self.world, Arc::new(scene), edits)?;
            }
            Input::Event(ref set) => agenda::carry_out(&mut self.world, set)?,
            Input::Torch(at) => {
                require(
                    at.is_none_or(|at| self.scene_now().floor().contains(at.vec())),
                    "the torch is outside the arena",
                )?;
                self.world.resource_mut::<Lighting>().torch = at.map(Point::vec);
            }
            Input::Paddle(height) => {
                require(height.is_finite(), "a paddle's height must be a finite number")?;
                pong::aim_persons_paddle(&mut self.world, height.into())?;
            }
            Input::Forget(index) => self.world.resource_mut::<SharedLearners>().forget(index)?,
            Input::CarryOn(index) => self.world.resource_mut::<SharedLearners>().carry_on(index)?,
            Input::Remote { learner, on } => {
                let mut learners = self.world.resource_mut::<SharedLearners>();
                let learner = learners.at(learner)?;
                (learner.remote, learner.curve) = (on.then(Remote::default), Default::default());
            }
            Input::Answer { learner, asker, action } => {
                let mut learners = self.world.resource_mut::<SharedLearners>();
                let learner = learners.at(learner)?;
                require(learner.context.config().strategy(action).is_some(), "the learner has no such action")?;
                let is_awaited = learner.remote.as_mut().is_some_and(|remote| remote.answer(asker, action));
                require(is_awaited, "no one is waiting for this answer")?;
            }
            Input::Pulses { robot, left_us, right_us } => {
                take_over(self.robot_mut(robot)?, Pulses { left_us, right_us });
            }
            Input::Steer { robot, wheels } => {
                let is_in_range = wheels.iter().flatten().all(|percent| (-100..=100).contains(percent));
                require(is_in_range, "a wheel's speed must be from -100 to 100")?;
                let tick = self.tick();
                let mut robot = self.robot_mut(robot)?;
                // Whoever now has the wheels sets them in the very next tick.
                robot.insert((Steering(wheels), NextDecision { tick }));
            }
        }
        Ok(())
    }

    fn robot_mut(&mut self, id: u32) -> Result<EntityWorldMut<'_>, Problem> {
        let robots = &self.world.resource::<Roster>().robots;
        // Oldest first is in order of id.
        let id_of = |&entity: &Entity| self.world.entity(entity).components::<&Identity>().id;
        let index = robots.binary_search_by_key(&id, id_of).map_err(|_| Problem::new("there is no such robot"))?;
        let entity = robots[index];
        Ok(self.world.entity_mut(entity))
    }
}
