//! What is kept of one run.

use std::collections::{BTreeMap, BTreeSet};

use photovore_sim::{
    self as sim, Simulation,
    measure::{Measures, Quantity, Series},
    summary::PongSummary,
};
use serde::{Deserialize, Serialize};

use super::{
    plan::RunId,
    traces::{Traces, thinned},
};

#[derive(Serialize, Deserialize)]
pub struct RunResult {
    pub run: RunId,
    pub state_hash: String,
    pub seconds: f64,
    pub groups: Vec<Group>,
    pub learners: Vec<Learning>,
    pub pong: Option<PongSummary>,
    /// All that this run has a value of. None in the results of a release that measured none.
    pub quantities: Option<BTreeSet<Quantity>>,
    /// Of all robots together, from the start to the end.
    #[serde(default)]
    pub swarm: Traces,
    #[serde(default)]
    pub pucks: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused_events: Vec<String>,
}

/// A run whose seed gives no valid scene, as when a swarm finds no room.
#[derive(Serialize)]
pub struct Unstarted {
    pub run: RunId,
    pub cause: String,
}

#[derive(Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    pub robots: Vec<RobotResult>,
    pub curve: Vec<Moment>,
    /// Its mean charge and logs, at the times of its curve.
    #[serde(default, skip_serializing_if = "Traces::is_empty")]
    pub means: Traces,
}

#[derive(Serialize, Deserialize)]
pub struct RobotResult {
    pub id: u32,
    pub name: String,
    pub brain: String,
    /// x and y in metres, and the heading in degrees.
    pub pose: (f32, f32, f32),
    pub lux: f32,
    pub arrived_s: Option<f64>,
    /// None in a scene with no lamp.
    pub lamp_distance_m: Option<f32>,
    pub bumps: Option<u64>,
    pub fault: Option<String>,
    /// Its charge and logs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own: BTreeMap<Quantity, f64>,
}

/// The time in seconds, the mean distance to a lamp in metres, the share arrived and the share enacted.
pub type Moment = (f64, Option<f32>, f32, Option<f32>);

#[derive(Serialize, Deserialize)]
pub struct Learning {
    pub name: String,
    /// For bins of one size: the trials up to its end, and its share of successes.
    pub curve: Vec<(u64, f64)>,
}

impl RunResult {
    pub fn of(run: RunId, at_start: &Measures, simulation: &Simulation) -> Self {
        let mut groups: Vec<Group> = Vec::new();
        for (robot, figures) in simulation.robots().zip(simulation.robot_summaries()) {
            let name = &robot.build().group;
            let index = groups.iter().rposition(|group| group.name == *name).unwrap_or_else(|| {
                let series = simulation.statistics().series.iter().find(|series| series.build.group == *name);
                groups.push(Group {
                    name: name.clone(),
                    robots: Vec::new(),
                    curve: series.map_or(Vec::new(), curve),
                    means: series.map(Traces::of_group).unwrap_or_default(),
                });
                groups.len() - 1
            });
            groups[index].robots.push(RobotResult {
                id: robot.id(),
                own: figures.quantities().collect(),
                name: figures.name,
                brain: figures.brain.into(),
                pose: (figures.x, figures.y, figures.heading_deg),
                lux: figures.lux,
                arrived_s: figures.arrived_s,
                lamp_distance_m: robot.lamp_distance_m(),
                bumps: figures.bumps,
                fault: figures.fault.map(|fault| fault.to_string()),
            });
        }
        let (learners, swarm) = (simulation.learners().iter(), Traces::of_swarm(at_start, simulation));
        let of_robots = groups.iter().flat_map(|group| &group.robots).flat_map(|robot| robot.own.keys());
        let of_groups = groups.iter().flat_map(|group| group.means.quantities());
        let quantities = BTreeSet::from_iter(swarm.quantities().chain(of_groups).chain(of_robots));
        Self {
            run,
            state_hash: simulation.state_hash().to_string(),
            seconds: simulation.seconds(),
            quantities: Some(quantities.into_iter().cloned().collect()),
            groups,
            learners: learners
                .map(|it| Learning { name: it.name.clone(), curve: it.curve.points().collect() })
                .collect(),
            pong: simulation.pong_summary(),
            swarm,
            pucks: simulation.pucks().count(),
            refused_events: simulation.refused_events().to_vec(),
        }
    }

    pub fn robots(&self) -> impl Iterator<Item = &RobotResult> + Clone {
        self.groups.iter().flat_map(|group| &group.robots)
    }

    /// A measure or a zone at the end, or the mean over all robots of their charge or of a log.
    pub fn at_end(&self, quantity: &Quantity) -> Option<f32> {
        match quantity.is_each_robots_own() {
            true => mean_of(quantity, self.robots()),
            false => self.swarm.at(quantity, sim::ticks(self.seconds)),
        }
    }
}

/// Over the robots that have one.
pub fn mean_of<'a>(quantity: &Quantity, robots: impl Iterator<Item = &'a RobotResult>) -> Option<f32> {
    Some(mean(robots.filter_map(|robot| robot.own.get(quantity).copied()))? as f32).filter(|mean| mean.is_finite())
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn curve(Series { samples, .. }: &Series) -> Vec<Moment> {
    let kept = thinned(samples);
    kept.map(|it| (sim::seconds(it.tick), it.mean_lamp_distance_m, it.share_arrived, it.share_enacted)).collect()
}

/// How some robots did in one run.
#[derive(Clone, Copy)]
pub struct Score {
    pub robots: usize,
    pub arrived: usize,
    /// A robot that never arrived counts as the whole run. None without a lamp.
    pub mean_capped_arrival_s: Option<f64>,
    pub mean_lamp_distance_m: Option<f64>,
    pub mean_bumps: Option<f64>,
    pub faults: usize,
}

impl Score {
    pub fn of<'a>(robots: impl Iterator<Item = &'a RobotResult> + Clone, seconds: f64) -> Self {
        let mean = |value: &dyn Fn(&RobotResult) -> Option<f64>| mean(robots.clone().filter_map(value));
        Self {
            robots: robots.clone().count(),
            arrived: robots.clone().filter(|robot| robot.arrived_s.is_some()).count(),
            mean_capped_arrival_s: mean(&|robot| robot.lamp_distance_m.map(|_| robot.arrived_s.unwrap_or(seconds))),
            mean_lamp_distance_m: mean(&|robot| robot.lamp_distance_m.map(f64::from)),
            mean_bumps: mean(&|robot| robot.bumps.map(|bumps| bumps as f64)),
            faults: robots.clone().filter(|robot| robot.fault.is_some()).count(),
        }
    }
}

/// Robots that never arrived rank last, so there is no median unless more than half arrived.
pub fn median_arrival_s(arrivals_s: impl Iterator<Item = f64>, robots: usize) -> Option<f64> {
    let mut arrivals_s: Vec<f64> = arrivals_s.collect();
    arrivals_s.sort_unstable_by(f64::total_cmp);
    Some(arrivals_s.get(robots / 2)?.midpoint(arrivals_s[(robots - 1) / 2]))
}
