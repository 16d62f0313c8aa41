//! What is noted after each tick: poses, arrivals, trails, and each group's statistics.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;
use bevy_rapier2d::plugin::context::RapierRigidBodySet;

use super::{
    Clock, CurrentScene, Phase, Roster,
    body::{Body, Pose},
    light::Lighting,
    robot::SharedBuild,
    seconds,
    strays::AnyBodyStrayed,
};

/// A robot has arrived once its centre is this near to the point under a lamp.
pub const ARRIVAL_M: f32 = 0.15;
pub const TRAIL_TICKS: u64 = 10;
/// All trails together.
const TRAIL_POINTS: usize = 16_000;
const SAMPLES: usize = 240;
const GROUPS: usize = 12;

/// The most points in each trail. One robot or two keep ten minutes, so that a figure can show a whole trial.
pub fn trail_length(robots: usize) -> usize {
    if robots <= 2 { 3000 } else { (TRAIL_POINTS / robots).min(400) }
}

pub(super) fn plugin(world: &mut World, tick: &mut Schedule) {
    world.init_resource::<Statistics>();
    tick.add_systems((follow_bodies, sample).chain().in_set(Phase::Measure));
}

#[derive(Component, Clone, Copy, Default)]
pub(super) struct Record {
    pub arrived_tick: Option<u64>,
    /// Since the last sample.
    pub intentions: Share,
}

#[derive(Component, Clone, Default)]
pub(super) struct Trail(pub VecDeque<Vec2>);

#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    hits: u32,
    trials: u32,
}

impl Share {
    pub fn add(&mut self, hit: bool) {
        self.merge(Self { hits: hit.into(), trials: 1 });
    }

    fn merge(&mut self, other: Self) {
        (self.hits, self.trials) = (self.hits.saturating_add(other.hits), self.trials.saturating_add(other.trials));
    }

    fn ratio(self) -> Option<f32> {
        (self.trials > 0).then(|| self.hits as f32 / self.trials as f32)
    }
}

/// One series for each group of robots. Samples thin out as the run grows, so memory is bounded.
#[derive(Resource, Clone, Default)]
pub struct Statistics {
    pub series: Vec<Series>,
    doublings: u32,
}

#[derive(Clone)]
pub struct Series {
    /// The build of the group's first robot, which holds the group's name and brain.
    pub build: Arc<super::robot::Build>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub tick: u64,
    pub robots: u32,
    pub mean_lamp_distance_m: Option<f32>,
    pub share_arrived: f32,
    /// Of the interactions since the sample before, those that came out as intended.
    pub share_enacted: Option<f32>,
}

impl Sample {
    pub fn arrived(&self) -> u32 {
        (self.share_arrived * self.robots as f32).round() as u32
    }
}

impl Statistics {
    fn interval_ticks(&self) -> u64 {
        super::TICKS_PER_SECOND << self.doublings
    }

    pub fn to_csv(&self, seed: u64) -> Vec<u8> {
        let mut csv = crate::files::Csv::new(Vec::new());
        let mut write = || {
            csv.row((
                "group",
                "time_s",
                "robots",
                "mean_lamp_distance_m",
                "share_arrived",
                "share_enacted",
                "arrived",
                "seed",
            ))?;
            for Series { build, samples } in &self.series {
                for it in samples {
                    let (group, time_s) = (crate::files::as_cell(&build.group), seconds(it.tick));
                    let Sample { robots, mean_lamp_distance_m: distance_m, share_arrived, share_enacted, .. } = it;
                    csv.row((group, time_s, robots, distance_m, share_arrived, share_enacted, it.arrived(), seed))?;
                }
            }
            Ok(())
        };
        write().and_then(|()| csv.finish()).expect("writing to memory cannot fail")
    }
}

fn follow_bodies(
    clock: Res<Clock>,
    lighting: Res<Lighting>,
    scene: Res<CurrentScene>,
    mut strayed: ResMut<AnyBodyStrayed>,
    physics: Single<&RapierRigidBodySet>,
    mut movers: Query<(&Body, &mut Pose, Option<&mut Record>)>,
) {
    let tick = clock.0 + 1;
    let (lamps, floor) = (lighting.places(tick), scene.0.floor());
    for (body, mut pose, record) in &mut movers {
        *pose = physics.bodies[body.0].position().into();
        strayed.0 |= !floor.contains(pose.at);
        if let Some(mut record) = record
            && record.arrived_tick.is_none()
            && lamps.any_within(pose.at, ARRIVAL_M)
        {
            record.arrived_tick = Some(tick);
        }
    }
}

fn sample(
    clock: Res<Clock>,
    roster: Res<Roster>,
    lighting: Res<Lighting>,
    mut statistics: ResMut<Statistics>,
    mut robots: Query<(&Pose, &SharedBuild, &mut Record, &mut Trail)>,
) {
    let tick = clock.0 + 1;
    if !tick.is_multiple_of(TRAIL_TICKS) || roster.robots.is_empty() {
        return;
    }
    let trail_length = trail_length(roster.robots.len());
    for (pose, _, _, mut trail) in &mut robots {
        trail.0.push_back(pose.at);
        let excess = trail.0.len().saturating_sub(trail_length);
        trail.0.drain(..excess);
    }
    if !tick.is_multiple_of(statistics.interval_ticks()) {
        return;
    }

    #[derive(Clone, Default)]
    struct Sums {
        distance_m: Option<f64>,
        arrived: Share,
        enacted: Share,
    }
    let (lamps, mut sums) = (lighting.places(tick), vec![Sums::default(); GROUPS]);
    for &entity in &roster.robots {
        let Ok((pose, build, mut record, _)) = robots.get_mut(entity) else { continue };
        let series = &mut statistics.series;
        let group = series.iter().position(|it| it.build.group == build.group).unwrap_or(series.len());
        let Some(sums) = sums.get_mut(group) else { continue };
        if group == series.len() {
            series.push(Series { build: build.0.clone(), samples: Vec::new() });
        }
        sums.distance_m =
            lamps.distance_m(pose.at).map(|distance_m| sums.distance_m.unwrap_or(0.0) + f64::from(distance_m));
        sums.arrived.add(record.arrived_tick.is_some());
        sums.enacted.merge(std::mem::take(&mut record.intentions));
    }
    for (series, Sums { distance_m, arrived, enacted }) in statistics.series.iter_mut().zip(sums) {
        let Some(share_arrived) = arrived.ratio() else { continue };
        let mean_lamp_distance_m = distance_m.map(|sum_m| (sum_m / f64::from(arrived.trials)) as f32);
        series.samples.push(Sample {
            tick,
            robots: arrived.trials,
            mean_lamp_distance_m,
            share_arrived,
            share_enacted: enacted.ratio(),
        });
    }
    while tick / statistics.interval_ticks() >= SAMPLES as u64 {
        statistics.doublings += 1;
        let interval = statistics.interval_ticks();
        statistics
            .series
            .iter_mut()
            .for_each(|series| series.samples.retain(|sample| sample.tick.is_multiple_of(interval)));
    }
}
