//! The fidelity suite, which any change to the physics must pass. `docs/physics.md` describes it.
//!
//! `scripts/fidelity` runs its long form.

mod heaps;
mod known_answers;
mod published;
mod solids;
mod trials;

use photovore_sim::Solver;
use trials::{Figures, Trial};

use crate::{
    sample::{ONE_IN_20_000, Sample},
    support::{over_seeds, setting},
};

/// Far more work than the default does.
fn strict() -> Solver {
    Solver { contact_reuse_m: 0.0, substeps: 4, passes: 8, passes_for_few: 8, ..Solver::default() }
}

/// The physics under test.
fn candidate() -> Solver {
    let default = Solver::default();
    Solver { contact_reuse_m: setting("FIDELITY_REUSE_M").unwrap_or(default.contact_reuse_m), ..default }
}

fn seeds() -> u64 {
    setting("FIDELITY_SEEDS").unwrap_or(24)
}

/// Each of a trial's figures, over the seeds.
fn measure(trial: Trial, solver: Solver) -> Vec<(&'static str, Sample)> {
    let runs: Vec<Figures> = over_seeds(1..=seeds(), |seed| trial(seed, solver));
    let figure = |index: usize| (runs[0][index].0, Sample(runs.iter().map(|run| run[index].1).collect()));
    (0..runs[0].len()).map(figure).collect()
}

/// The figures that chance can't explain. With a dozen of them, a true solver fails once in a thousand times.
fn differences(trial: Trial, solver: Solver, reference: &[(&str, Sample)]) -> Vec<&'static str> {
    let mut differing = Vec::new();
    for ((name, found), (_, expected)) in measure(trial, solver).into_iter().zip(reference) {
        let tolerance = found.tolerance(expected, ONE_IN_20_000);
        let reuse_mm = 1000.0 * solver.contact_reuse_m;
        println!("| {name} | reuse {reuse_mm} mm | {found} | strict {expected} | tolerance {tolerance:.3} |");
        if (found.mean() - expected.mean()).abs() > tolerance {
            differing.push(name);
        }
    }
    differing
}

/// Gives the strict solver's figures.
#[track_caller]
fn assert_agrees(trial: Trial) -> Vec<(&'static str, Sample)> {
    let reference = measure(trial, strict());
    let differing = differences(trial, candidate(), &reference);
    assert!(differing.is_empty(), "these differ from the strict solver's: {differing:?}");
    reference
}

/// The suite is of use only if it can fail.
#[track_caller]
fn assert_agrees_and_notices_glue(trial: Trial) {
    let reference = assert_agrees(trial);
    let glued = Solver { contact_reuse_m: 0.004, ..Solver::default() };
    assert!(!differences(trial, glued, &reference).is_empty(), "4 mm of contact reuse went unnoticed");
}

#[test]
fn a_heap_of_boxes_agrees_with_the_strict_solver() {
    assert_agrees_and_notices_glue(trials::heap_of_boxes);
}

#[test]
fn a_heap_of_discs_agrees_with_the_strict_solver() {
    assert_agrees(trials::heap_of_discs);
}

#[test]
fn aggregation_agrees_with_the_strict_solver() {
    assert_agrees_and_notices_glue(trials::aggregation);
}

#[test]
fn pushed_pucks_agree_with_the_strict_solver() {
    assert_agrees(trials::pushed_pucks);
}

#[test]
fn wall_following_agrees_with_the_strict_solver() {
    assert_agrees(trials::wall_following);
}

#[test]
fn the_bumper_robot_agrees_with_the_strict_solver() {
    assert_agrees(trials::bumper);
}
