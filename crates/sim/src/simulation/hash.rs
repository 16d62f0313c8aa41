//! What goes into the state hash.
//!
//! Each value is listed by hand, in the order that `docs/state-hash.md` gives. Settings, names, explanations and
//! whatever follows from other values stay out, so only a change in behaviour changes a hash.

use super::Simulation;
use crate::{
    body::{Body, Identity, Pose, Roster, Wheels},
    learners::SharedLearners,
    measure::Arrival,
    physics::{self, Remainder},
    pong::Lineup,
    robot::{CarriedLampLevel, Charge, Senses},
    state_list::{StateHash, StateList},
};

/// Each part of the list starts with its number. A part that a world doesn't have adds nothing.
#[derive(Clone, Copy)]
enum Part {
    Clock = 1,
    Body = 2,
    Robot = 3,
    Torch = 4,
    Learner = 5,
    Server = 6,
    Pong = 7,
    DimmedLamp = 8,
    AddedSystem = 9,
    ReplacedKnowledge = 10,
    Battery = 11,
    Steering = 12,
    // 13 is MERWIL's setback, which `brains/enactive.rs` lists.
}

impl StateList {
    fn begin(&mut self, part: Part) -> &mut Self {
        self.whole(part as u64)
    }
}

impl Simulation {
    pub fn state_hash(&self) -> StateHash {
        let list = &mut StateList::new();
        let (roster, bodies) = (self.world.resource::<Roster>(), physics::bodies(&self.world));
        list.begin(Part::Clock).whole(self.tick()).whole(roster.next_id);
        for entity in roster.bodies() {
            let (identity, body, pose, remainder) =
                self.world.entity(entity).components::<(&Identity, &Body, &Pose, &Remainder)>();
            list.begin(Part::Body).whole(identity.id).vector(pose.at).vector(pose.facing);
            list.vector(bodies[body.0].linvel()).real(bodies[body.0].angvel()).vector(remainder.owed_m);
        }
        for robot in self.robots() {
            let [left_m_s, right_m_s] = robot.part::<Wheels>().speed_m_s;
            list.begin(Part::Robot).real(left_m_s).real(right_m_s).whole(robot.next_decision_tick());
            list.generator(&robot.part::<Senses>().noise).optional(robot.part::<Arrival>().tick);
            robot.brain().list_state(list);
            if let Some(link) = robot.learner() {
                list.wholes(link.client.state());
            }
            let &level = robot.part::<CarriedLampLevel>();
            if level.percent != CarriedLampLevel::FULL.percent {
                list.begin(Part::DimmedLamp).whole(level.percent);
            }
            if robot.build().design.battery.is_some() {
                let &Charge { percent, intake_w, is_flat } = robot.part();
                list.begin(Part::Battery).real(percent).real(intake_w).whole(is_flat);
            }
            if let Some([left_percent, right_percent]) = robot.steering() {
                list.begin(Part::Steering).signed(left_percent).signed(right_percent);
            }
        }
        if let Some(torch) = self.lighting().torch {
            list.begin(Part::Torch).vector(torch);
        }
        for learner in self.learners() {
            list.begin(Part::Learner).wholes(learner.context.state());
            if let Some(remote) = &learner.remote {
                remote.list_state(list.begin(Part::Server));
            }
            if self.world.resource::<SharedLearners>().is_replaced(&learner.name) {
                list.begin(Part::ReplacedKnowledge);
            }
        }
        if let Some(pong) = Lineup::copied_from(&self.world) {
            pong.list_state(list.begin(Part::Pong));
        }
        self.registry().list_states(&self.world, list, |list| {
            list.begin(Part::AddedSystem);
        });
        list.hash()
    }
}
