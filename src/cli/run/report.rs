//! What `run` prints at the end.

use std::collections::BTreeMap;

use photovore_sim::{
    Simulation,
    measure::{Measures, Unit},
    summary::{RobotSummary, Summary},
};
use serde::Serialize;

pub fn json(simulation: &Simulation, wall_seconds: f64) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Timed {
        wall_seconds: f64,
        #[serde(flatten)]
        summary: Summary,
    }
    serde_json::to_string(&Timed { wall_seconds, summary: simulation.summary() })
}

pub fn text(simulation: &Simulation, wall_seconds: f64) -> String {
    let summary = simulation.summary();
    let Summary { seed, seconds, state_hash, .. } = &summary;
    let mut lines =
        vec![format!("Simulated {seconds} s in {wall_seconds:.2} s. Seed {seed}, state hash {state_hash}.")];
    if let Some(pong) = summary.pong {
        let (returns, balls, won, lost) = (pong.returns, pong.balls, pong.games_won, pong.games_lost);
        lines.push(format!("The learner returned {returns} of {balls} balls, won {won} games and lost {lost}."));
    }
    let mut groups: BTreeMap<&str, Vec<&RobotSummary>> = BTreeMap::new();
    for (robot, figures) in simulation.robots().zip(&summary.robots) {
        groups.entry(&robot.build().group).or_default().push(figures);
    }
    for (group, robots) in groups {
        let count = robots.len();
        lines.push(match robots.iter().map(|robot| robot.bumps).sum::<Option<u64>>() {
            Some(bumps) => format!("{group}: {:.1} bumps for each of {count}.", bumps as f64 / count as f64),
            None => {
                let arrived = robots.iter().filter(|robot| robot.arrived_s.is_some()).count();
                match arrived == 0 && simulation.scene_now().lamps.is_empty() {
                    true => format!("{group}: {count} in an arena with no lamp."),
                    false => format!("{group}: {arrived} of {count} reached a lamp."),
                }
            }
        });
    }
    lines.extend(measures(&summary.measures));
    lines.join("\n")
}

/// None for a lone robot, which is no swarm.
fn measures(measures: &Measures) -> Option<String> {
    let telling = Measures::TABLE.iter().filter(|measure| measure.is_telling(measures.robots, measures.pucks));
    let figures = telling.filter_map(|measure| {
        let (label, value) = (measure.label, (measure.value)(measures)?);
        Some(match measure.unit {
            Unit::Share => format!("{label}: {:.0}%.", 100.0 * value),
            Unit::Amount(symbol) => format!("{label}: {value:.3} {symbol}."),
        })
    });
    (measures.robots > 1).then(|| Vec::from_iter(figures).join(" "))
}
