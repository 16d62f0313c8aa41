//! Rapier, wired lean: bodies go straight into its sets, and a tick steps its pipeline and nothing else.
//!
//! The plugin's `SyncBackend` must never run here. It writes drawn transforms back into the physics.

mod remainder;
mod solver;
mod step;
mod strays;
mod surroundings;
mod survey;

use bevy::prelude::*;
use bevy_rapier2d::{
    plugin::context::{RapierContextColliders, RapierContextJoints, RapierContextSimulation, RapierRigidBodySet},
    rapier::prelude::{
        BroadPhaseBvh, CCDSolver, ColliderBuilder, ColliderHandle, ColliderSet, IntegrationParameters, IslandManager,
        NarrowPhase, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, RigidBodyVelocity,
    },
};

use crate::{
    body::{Pose, Shape},
    scene::{Point, Scene, Wall, WallBox},
    tick::{ForBodies, Phase, Timetable},
};

pub(crate) use remainder::Remainder;
pub use solver::Solver;
pub(crate) use strays::bring_back_strays;
pub use surroundings::{Hit, Thing};
pub(crate) use surroundings::{PhysicsView, Surroundings};

/// Between any two things that touch: printed plastic on plastic.
const CONTACT_FRICTION: f32 = 0.2;
/// The arena's own walls lie outside the floor, too thick to be pushed through.
const BORDER_M: f32 = 1.0;

/// The shorter side of a wall's bounding box, above which it is cut into pieces.
const LONGEST_SLANT_M: f32 = 20.0;

pub(crate) fn plugin(world: &mut World, timetable: &mut Timetable) {
    let context = world.spawn(new_simulation(world.resource::<Solver>().parameters())).id();
    world.insert_resource(Fixtures { context, walls: Vec::new(), edited: false });
    world.init_resource::<strays::AnyBodyStrayed>();
    timetable.tick.add_systems(step::move_bodies.in_set(Phase::Physics).in_set(ForBodies));
}

fn new_simulation(parameters: IntegrationParameters) -> RapierContextSimulation {
    let mut simulation = RapierContextSimulation::default();
    simulation.pipeline.counters.disable();
    simulation.integration_parameters = parameters;
    simulation
}

#[derive(Resource)]
pub(crate) struct Fixtures {
    context: Entity,
    /// The arena's four sides, then the pieces of the scene's walls.
    walls: Vec<(Wall, ColliderHandle)>,
    /// Something was added, removed or moved by hand since the last step.
    edited: bool,
}

/// Everything within a wall's bounding box is paired with it, so a very long slanting wall goes in as several.
fn pieces(wall: &Wall) -> impl Iterator<Item = Wall> {
    let (from, to) = (wall.from.vec(), wall.to.vec());
    let slant_m = (to - from).abs().min_element();
    let count = if slant_m > LONGEST_SLANT_M { (4.0 * slant_m / LONGEST_SLANT_M) as u16 } else { 1 };
    let point = move |joint: u16| match joint {
        0 => wall.from,
        _ if joint == count => wall.to,
        _ => {
            let at = from.lerp(to, f32::from(joint) / f32::from(count));
            Point(at.x, at.y)
        }
    };
    (0..count).map(move |piece| Wall { from: point(piece), to: point(piece + 1), ..wall.clone() })
}

/// Rapier's state, borrowed for changes between ticks.
pub(crate) struct Physics<'w> {
    simulation: &'w mut RapierContextSimulation,
    bodies: &'w mut RigidBodySet,
    colliders: &'w mut ColliderSet,
    joints: &'w mut RapierContextJoints,
    walls: &'w mut Vec<(Wall, ColliderHandle)>,
    edited: &'w mut bool,
}

pub(crate) fn with_physics<R>(world: &mut World, change: impl FnOnce(&mut Physics) -> R) -> R {
    world.resource_scope(|world, mut fixtures: Mut<Fixtures>| {
        let (mut simulation, mut bodies, mut colliders, mut joints) = world
            .entity_mut(fixtures.context)
            .into_components_mut::<(
                &mut RapierContextSimulation,
                &mut RapierRigidBodySet,
                &mut RapierContextColliders,
                &mut RapierContextJoints,
            )>()
            .expect("the context requires these components");
        let Fixtures { walls, edited, .. } = &mut *fixtures;
        change(&mut Physics {
            simulation: &mut simulation,
            bodies: &mut bodies.bodies,
            colliders: &mut colliders.colliders,
            joints: &mut joints,
            walls,
            edited,
        })
    })
}

impl Physics<'_> {
    pub fn add(&mut self, pose: Pose, shape: Shape, thing: Thing) -> RigidBodyHandle {
        *self.edited = true;
        let body = self.bodies.insert(RigidBodyBuilder::dynamic().pose(pose.into()).can_sleep(false));
        let collider = shape.collider().friction(CONTACT_FRICTION).user_data(thing as u128);
        self.colliders.insert_with_parent(collider, body, self.bodies);
        body
    }

    pub fn remove(&mut self, body: RigidBodyHandle) {
        *self.edited = true;
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = self.joints;
        self.bodies.remove(body, &mut self.simulation.islands, self.colliders, impulse_joints, multibody_joints, true);
    }

    pub fn teleport(&mut self, body: RigidBodyHandle, pose: Pose) {
        *self.edited = true;
        self.bodies[body].set_position(pose.into(), true);
        self.bodies[body].set_vels(RigidBodyVelocity::zero(), true);
    }

    /// Replaces only the walls that differ, so that contacts with the others carry on.
    pub fn set_walls(&mut self, scene: &Scene) {
        let (low, high) = (Vec2::splat(-BORDER_M / 2.0), scene.arena.size.vec() + BORDER_M / 2.0);
        let corners = [Point(low.x, low.y), Point(high.x, low.y), Point(high.x, high.y), Point(low.x, high.y)];
        let border =
            [0, 1, 2, 3].map(|i| Wall { from: corners[i], to: corners[(i + 1) % 4], thickness: BORDER_M, ..default() });

        let mut old = std::mem::take(self.walls).into_iter();
        for wall in &Vec::from_iter(border.into_iter().chain(scene.walls.iter().flat_map(pieces))) {
            match old.next() {
                Some(same) if same.0 == *wall => self.walls.push(same),
                other => {
                    *self.edited = true;
                    other.into_iter().for_each(|(_, collider)| self.remove_wall(collider));
                    let WallBox { centre, along, half_m, .. } = wall.into();
                    let collider =
                        ColliderBuilder::cuboid(half_m.x, half_m.y).position(Pose { at: centre, facing: along }.into());
                    self.walls.push((wall.clone(), self.colliders.insert(collider.friction(CONTACT_FRICTION))));
                }
            }
        }
        old.for_each(|(_, collider)| self.remove_wall(collider));
    }

    fn remove_wall(&mut self, collider: ColliderHandle) {
        *self.edited = true;
        self.colliders.remove(collider, &mut self.simulation.islands, self.bodies, true);
    }

    pub fn restore(&mut self, state: &PhysicsState) {
        let PhysicsState {
            parameters,
            bodies,
            colliders,
            islands,
            broad_phase,
            narrow_phase,
            ccd_solver,
            walls,
            edited,
        } = state.clone();
        (*self.bodies, *self.colliders, *self.walls, *self.edited) = (bodies, colliders, walls, edited);
        *self.joints = default();
        *self.simulation = new_simulation(parameters);
        let simulation = &mut *self.simulation;
        (simulation.islands, simulation.ccd_solver) = (islands, ccd_solver);
        (simulation.broad_phase, simulation.narrow_phase) = (broad_phase, narrow_phase);
    }
}

/// All of Rapier's state that outlasts a step.
#[derive(Clone)]
pub(crate) struct PhysicsState {
    /// Those of the last step.
    parameters: IntegrationParameters,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    ccd_solver: CCDSolver,
    walls: Vec<(Wall, ColliderHandle)>,
    edited: bool,
}

impl PhysicsState {
    pub fn of(world: &World) -> Self {
        let (simulation, fixtures) = (part::<RapierContextSimulation>(world), world.resource::<Fixtures>());
        Self {
            parameters: simulation.integration_parameters,
            bodies: bodies(world).clone(),
            colliders: part::<RapierContextColliders>(world).colliders.clone(),
            islands: simulation.islands.clone(),
            broad_phase: simulation.broad_phase.clone(),
            narrow_phase: simulation.narrow_phase.clone(),
            ccd_solver: simulation.ccd_solver.clone(),
            walls: fixtures.walls.clone(),
            edited: fixtures.edited,
        }
    }

    pub fn approximate_bytes(&self) -> usize {
        self.bodies.len() * 500 + self.colliders.len() * 500 + self.narrow_phase.contact_pairs().count() * 600
    }
}

pub(crate) fn bodies(world: &World) -> &RigidBodySet {
    &part::<RapierRigidBodySet>(world).bodies
}

fn part<T: Component>(world: &World) -> &T {
    world.get(world.resource::<Fixtures>().context).expect("the context requires this component")
}
