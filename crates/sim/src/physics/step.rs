//! One tick of motion. In each of its steps the wheels push on the floor, and then Rapier solves the contacts.
//!
//! Most ticks are one step. Fast bodies, and heavy ones among light ones, need shorter steps to stay solid.

use bevy::prelude::*;
use bevy_rapier2d::{
    plugin::context::{RapierContextColliders, RapierContextJoints, RapierContextSimulation, RapierRigidBodySet},
    rapier::prelude::{CCDSolver, RigidBodySet},
};

use super::{Fixtures, Remainder, Solver, strays::AnyBodyStrayed, survey::Survey};
use crate::{
    body::{Body, Pose, Shape, Traction, Wheels},
    scene::CurrentScene,
    tick::TICK_S,
};

/// See [`Solver::passes_for_few`].
const FEW_BODIES: usize = 12;

pub(super) fn move_bodies(
    context: Single<(
        &mut RapierContextSimulation,
        &mut RapierRigidBodySet,
        &mut RapierContextColliders,
        &mut RapierContextJoints,
    )>,
    mut movers: Query<(&Body, &Shape, &Traction, &Wheels, &mut Remainder)>,
    mut poses: Query<(&Body, &mut Pose)>,
    mut fixtures: ResMut<Fixtures>,
    mut strayed: ResMut<AnyBodyStrayed>,
    scene: Res<CurrentScene>,
    solver: Res<Solver>,
) {
    let (mut simulation, mut bodies, mut colliders, mut joints) = context.into_inner();
    let (simulation, bodies, colliders) = (&mut *simulation, &mut bodies.bodies, &mut colliders.colliders);
    let passes = passes(bodies, &solver);
    let mut slices_left = solver.most_steps;
    while slices_left > 0 {
        let mut survey = Survey::default();
        for (body, &shape, _, wheels, _) in &movers {
            survey.add(&bodies[body.0], shape, wheels);
        }
        let steps_needed = survey.steps_needed(passes, &simulation.narrow_phase, colliders);
        let slices = slices_for_step(steps_needed, slices_left, solver.most_steps);
        slices_left -= slices;
        let share = f32::from(slices) / f32::from(solver.most_steps);

        for (body, _, traction, wheels, mut remainder) in &mut movers {
            traction.drive(&mut bodies[body.0], wheels, share);
            remainder.before_step(&bodies[body.0]);
        }

        let parameters = &mut simulation.integration_parameters;
        // The solver starts from the last step's impulses, which are too large for a shorter step.
        parameters.warmstart_coefficient = (share * TICK_S / parameters.dt).min(1.0);
        parameters.dt = share * TICK_S;
        parameters.num_internal_pgs_iterations = passes.into();
        // Only fast bodies need sweeping against walls, and a pass that stops them bouncing out of an overlap.
        parameters.max_ccd_substeps = survey.any_is_fast.into();
        parameters.num_internal_stabilization_iterations = survey.any_is_fast.into();
        list_edited_bodies(simulation, bodies, std::mem::take(&mut fixtures.edited));
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = &mut *joints;
        simulation.pipeline.step(
            Vec2::ZERO,
            &simulation.integration_parameters,
            &mut simulation.islands,
            &mut simulation.broad_phase,
            &mut simulation.narrow_phase,
            bodies,
            colliders,
            impulse_joints,
            multibody_joints,
            &mut simulation.ccd_solver,
            &(),
            &(),
        );

        if solver.saves_remainders {
            for (body, .., mut remainder) in &mut movers {
                remainder.after_step(&mut bodies[body.0], &simulation.integration_parameters);
            }
        }
    }

    let floor = scene.0.floor();
    for (body, mut pose) in &mut poses {
        *pose = bodies[body.0].position().into();
        strayed.0 |= !floor.contains(pose.at);
    }
}

/// How often the solver goes over the contacts. Deep piles and unequal masses need more to stay solid.
fn passes(bodies: &RigidBodySet, solver: &Solver) -> u8 {
    let mut masses_kg = bodies.iter().map(|(_, body)| body.mass());
    let first_kg = masses_kg.next();
    let are_few_and_equal = bodies.len() <= FEW_BODIES && masses_kg.all(|mass_kg| Some(mass_kg) == first_kg);
    if are_few_and_equal { solver.passes_for_few } else { solver.passes }
}

/// A tick has `most_steps` slices. A step takes a power of two of them that divides those left, so the last step ends
/// with the tick and is no sliver.
fn slices_for_step(steps_needed: f32, slices_left: u16, most_steps: u16) -> u16 {
    let steps = (steps_needed.ceil() as u16).clamp(1, most_steps).next_power_of_two();
    (most_steps / steps).min(1 << slices_left.trailing_zeros())
}

/// Setting a velocity lists a body as modified, and one such body makes Rapier rebuild its whole contact graph.
/// `iter_mut` empties that list, and lists again only the bodies that it visits: all after an edit, or else none.
fn list_edited_bodies(simulation: &mut RapierContextSimulation, bodies: &mut RigidBodySet, edited: bool) {
    if edited {
        // It keeps a list of the walls.
        simulation.ccd_solver = CCDSolver::new();
    }
    let to_list = if edited { bodies.len() } else { 0 };
    bodies.iter_mut().take(to_list).for_each(drop);
}
