//! What the manual says of the robots, as margins over a control that has the same seeds.

use std::ops::RangeInclusive;

use photovore_sim::scene::{Named, Scene};

use crate::{sample::Sample, support::over_seeds};

/// The usual control: the same bodies in the same places, blind to the light.
pub fn with_random_turns(mut scene: Scene) -> Scene {
    scene.robots.iter_mut().for_each(|robot| robot.brain = Named::new("Random"));
    scene.swarms.iter_mut().for_each(|swarm| swarm.brain = Named::new("Random"));
    scene
}

/// As measured with one seed.
#[derive(Default)]
pub struct Claims(Vec<Claim>);

struct Claim {
    figure: String,
    control: String,
    /// The figure, and then the control's.
    values: [f64; 2],
    is_more: bool,
}

impl Claims {
    pub fn more(&mut self, figure: &str, control: &str, values: [f64; 2]) {
        self.0.push(Claim { figure: figure.into(), control: control.into(), values, is_more: true });
    }

    pub fn less(&mut self, figure: &str, control: &str, values: [f64; 2]) {
        self.0.push(Claim { figure: figure.into(), control: control.into(), values, is_more: false });
    }

    /// Those that this one seed doesn't show.
    pub fn unmet(&self) -> Vec<&str> {
        let is_met = |&Claim { values: [found, control], is_more, .. }: &Claim| {
            if is_more { found > control } else { found < control }
        };
        self.0.iter().filter(|claim| !is_met(claim)).map(|claim| &*claim.figure).collect()
    }
}

/// Prints a table row for each claim, and fails unless its margin is more than chance. Gives the first seed's claims.
#[track_caller]
pub fn judge(title: &str, seeds: RangeInclusive<u64>, measure: impl Fn(u64, &mut Claims) + Sync) -> Claims {
    let mut runs = over_seeds(seeds, |seed| {
        let mut claims = Claims::default();
        measure(seed, &mut claims);
        claims
    });
    let mut doubtful = Vec::new();
    for (index, Claim { figure, control, is_more, .. }) in runs[0].0.iter().enumerate() {
        let [found, baseline] = [0, 1].map(|side| Sample(runs.iter().map(|run| run.0[index].values[side]).collect()));
        let margin = if *is_more { found.sure_margin_over(&baseline) } else { baseline.sure_margin_over(&found) };
        println!("| {title} | {figure} | {:.2} | {control} | {:.2} | {margin:.2} |", found.mean(), baseline.mean());
        if margin.is_nan() || margin <= 0.0 {
            doubtful.push(figure);
        }
    }
    assert!(!runs[0].0.is_empty() && doubtful.is_empty(), "these are no better than their controls: {doubtful:?}");
    runs.swap_remove(0)
}
