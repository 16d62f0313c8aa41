//! Rapier, wired lean: bodies go straight into its sets, and `Tick` steps its pipeline and nothing else.
//!
//! The plugin's `SyncBackend` must never run here. It writes drawn transforms back into the physics.
//! `docs/performance.md` gives the reasons for the settings.

use bevy::prelude::*;
use bevy_rapier2d::{
    plugin::context::{RapierContextColliders, RapierContextJoints, RapierContextSimulation, RapierRigidBodySet},
    rapier::prelude::{
        BroadPhaseBvh, CCDSolver, ColliderBuilder, ColliderHandle, ColliderSet, IntegrationParameters, IslandManager,
        NarrowPhase, RigidBodyBuilder, RigidBodyHandle, RigidBodySet, RigidBodyVelocity, SpringCoefficients,
    },
};

use super::{Phase, TICK_S, body::Pose};
use crate::scene::{Hardware, Point, Puck, Scene, Wall, WallBox};

/// Between any two things that touch: printed plastic on plastic.
const CONTACT_FRICTION: f32 = 0.2;
/// The arena's own walls lie outside the floor, too thick to be pushed through.
const BORDER_M: f32 = 1.0;

/// The shorter side of a wall's bounding box, above which it is cut into pieces.
const LONGEST_SLANT_M: f32 = 20.0;

/// Rapier's broad phase looks at a body again when it has moved 4% of this: 8 mm.
const LENGTH_UNIT_M: f32 = 0.2;
/// Things this near each other have a contact, which stops them before they overlap.
pub(super) const CONTACT_REACH_M: f32 = 0.003;
/// A contact's geometry is worked out again when its bodies have shifted this far.
const RECYCLE_M: f32 = 0.004;
const CONTACT_SPRING: SpringCoefficients<f32> = SpringCoefficients { natural_frequency: 100.0, damping_ratio: 10.0 };
const WALL_SPRING: SpringCoefficients<f32> = SpringCoefficients { natural_frequency: 200.0, damping_ratio: 10.0 };
/// How fast overlapping bodies are moved apart.
pub(super) const SEPARATION_M_S: f32 = 0.3;

pub(super) fn plugin(world: &mut World, tick: &mut Schedule) {
    let context = world.spawn(new_simulation()).id();
    world.insert_resource(Fixtures { context, walls: Vec::new(), edited: false });
    world.init_resource::<AnyBodyIsFast>();
    tick.add_systems(step.in_set(Phase::Physics));
}

fn new_simulation() -> RapierContextSimulation {
    let mut simulation = RapierContextSimulation::default();
    simulation.pipeline.counters.disable();
    // A substep costs far more than a pass over its contacts, so there is only one.
    simulation.integration_parameters = IntegrationParameters {
        dt: TICK_S,
        num_solver_iterations: 1,
        contact_softness: CONTACT_SPRING,
        static_contact_softness: WALL_SPRING,
        length_unit: LENGTH_UNIT_M,
        normalized_prediction_distance: CONTACT_REACH_M / LENGTH_UNIT_M,
        normalized_contact_recycle_distance: RECYCLE_M / LENGTH_UNIT_M,
        normalized_max_corrective_velocity: SEPARATION_M_S / LENGTH_UNIT_M,
        ..default()
    };
    simulation
}

#[derive(Resource)]
struct Fixtures {
    context: Entity,
    /// The arena's four sides, then the pieces of the scene's walls.
    walls: Vec<(Wall, ColliderHandle)>,
    /// Something was added, removed or moved by hand since the last step.
    edited: bool,
}

/// Whether something may hit before it has a contact. Set afresh before every step.
#[derive(Resource, Default)]
pub(super) struct AnyBodyIsFast(pub bool);

fn step(
    context: Single<(
        &mut RapierContextSimulation,
        &mut RapierRigidBodySet,
        &mut RapierContextColliders,
        &mut RapierContextJoints,
    )>,
    mut fixtures: ResMut<Fixtures>,
    fast: Res<AnyBodyIsFast>,
) {
    let (mut simulation, mut bodies, mut colliders, mut joints) = context.into_inner();
    let (simulation, bodies, joints) = (&mut *simulation, &mut bodies.bodies, &mut *joints);
    // Pong has no bodies, and trains several times faster without the empty step.
    if bodies.is_empty() {
        return;
    }

    // Setting a velocity lists a body as modified, and one such body makes Rapier rebuild its whole contact graph.
    // `iter_mut` empties that list, and lists again only the bodies that it visits.
    let to_list = if std::mem::take(&mut fixtures.edited) {
        // It keeps a list of the walls.
        simulation.ccd_solver = CCDSolver::new();
        bodies.len()
    } else {
        0
    };
    bodies.iter_mut().take(to_list).for_each(drop);

    simulation.integration_parameters.num_internal_pgs_iterations = passes(bodies);
    // Only fast bodies need sweeping against walls, and a pass that stops them bouncing out of an overlap.
    simulation.integration_parameters.max_ccd_substeps = fast.0.into();
    simulation.integration_parameters.num_internal_stabilization_iterations = fast.0.into();
    simulation.pipeline.step(
        Vec2::ZERO,
        &simulation.integration_parameters,
        &mut simulation.islands,
        &mut simulation.broad_phase,
        &mut simulation.narrow_phase,
        bodies,
        &mut colliders.colliders,
        &mut joints.impulse_joints,
        &mut joints.multibody_joints,
        &mut simulation.ccd_solver,
        &(),
        &(),
    );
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

/// How often the solver goes over the contacts. Deep piles and unequal masses need more to stay solid.
fn passes(bodies: &RigidBodySet) -> usize {
    let mut masses_kg = bodies.iter().map(|(_, body)| body.mass());
    let first_kg = masses_kg.next();
    if bodies.len() <= 12 && masses_kg.all(|mass_kg| Some(mass_kg) == first_kg) { 1 } else { 3 }
}

/// Rapier's state, borrowed for changes between ticks.
pub(super) struct Physics<'w> {
    simulation: &'w mut RapierContextSimulation,
    bodies: &'w mut RigidBodySet,
    colliders: &'w mut ColliderSet,
    joints: &'w mut RapierContextJoints,
    walls: &'w mut Vec<(Wall, ColliderHandle)>,
    edited: &'w mut bool,
}

pub(super) fn with_physics<R>(world: &mut World, change: impl FnOnce(&mut Physics) -> R) -> R {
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

/// A body's outline and mass.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Disc { radius_m: f32, mass_kg: f32 },
    Box { size_m: Vec2, mass_kg: f32 },
}

impl From<&Hardware> for Shape {
    fn from(&Hardware { round, length, width, mass_kg, .. }: &Hardware) -> Self {
        if round {
            Self::Disc { radius_m: length / 2.0, mass_kg }
        } else {
            Self::Box { size_m: Vec2::new(length, width), mass_kg }
        }
    }
}

impl From<&Puck> for Shape {
    fn from(puck: &Puck) -> Self {
        Self::Disc { radius_m: puck.radius, mass_kg: puck.mass_kg }
    }
}

impl Shape {
    /// The moment of inertia for each kilogram.
    pub fn gyration_m2(self) -> f32 {
        match self {
            Self::Disc { radius_m, .. } => radius_m * radius_m / 2.0,
            Self::Box { size_m, .. } => size_m.length_squared() / 12.0,
        }
    }

    fn collider(self) -> ColliderBuilder {
        match self {
            Self::Disc { radius_m, mass_kg } => ColliderBuilder::ball(radius_m).mass(mass_kg),
            Self::Box { size_m, mass_kg } => ColliderBuilder::cuboid(size_m.x / 2.0, size_m.y / 2.0).mass(mass_kg),
        }
        .friction(CONTACT_FRICTION)
    }
}

impl Physics<'_> {
    pub fn add(&mut self, pose: Pose, shape: Shape) -> RigidBodyHandle {
        *self.edited = true;
        let body = self.bodies.insert(RigidBodyBuilder::dynamic().pose(pose.into()).can_sleep(false));
        self.colliders.insert_with_parent(shape.collider(), body, self.bodies);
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
        let PhysicsState { bodies, colliders, islands, broad_phase, narrow_phase, ccd_solver, walls, edited } =
            state.clone();
        (*self.bodies, *self.colliders, *self.walls, *self.edited) = (bodies, colliders, walls, edited);
        *self.joints = default();
        *self.simulation = new_simulation();
        let simulation = &mut *self.simulation;
        (simulation.islands, simulation.ccd_solver) = (islands, ccd_solver);
        (simulation.broad_phase, simulation.narrow_phase) = (broad_phase, narrow_phase);
    }
}

/// All of Rapier's state that outlasts a step.
#[derive(Clone)]
pub(super) struct PhysicsState {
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

pub(super) fn bodies(world: &World) -> &RigidBodySet {
    &part::<RapierRigidBodySet>(world).bodies
}

fn part<T: Component>(world: &World) -> &T {
    world.get(world.resource::<Fixtures>().context).expect("the context requires this component")
}
