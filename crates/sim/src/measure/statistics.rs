//! How each group of robots does over time.

use std::sync::Arc;

use bevy::prelude::*;
use photovore_files::{Csv, as_cell};

use super::Arrival;
use crate::{
    body::{Pose, Roster},
    light::Lighting,
    robot::{Build, Intentions, SharedBuild},
    spacing::Spacing,
    tick::{Clock, TICKS_PER_SECOND, seconds},
};

const SAMPLES: u64 = 240;
const GROUPS: usize = 12;

/// One series for each group of robots. Samples thin out as the run grows, so memory is bounded.
#[derive(Resource, Clone)]
pub struct Statistics {
    pub series: Vec<Series>,
    ticks_apart: Spacing,
}

impl Default for Statistics {
    fn default() -> Self {
        Self { series: Vec::new(), ticks_apart: Spacing(TICKS_PER_SECOND) }
    }
}

#[derive(Clone)]
pub struct Series {
    /// The build of the group's first robot, which holds the group's name and brain.
    pub build: Arc<Build>,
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
    pub fn to_csv(&self, seed: u64) -> Vec<u8> {
        let mut csv = Csv::new(Vec::new());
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
                    let (group, time_s) = (as_cell(&build.group), seconds(it.tick));
                    let Sample { robots, mean_lamp_distance_m: distance_m, share_arrived, share_enacted, .. } = it;
                    csv.row((group, time_s, robots, distance_m, share_arrived, share_enacted, it.arrived(), seed))?;
                }
            }
            Ok(())
        };
        write().and_then(|()| csv.finish()).expect("writing to memory cannot fail")
    }
}

/// Over one group's robots.
#[derive(Clone, Default)]
struct Sums {
    robots: u32,
    arrived: u32,
    distance_m: Option<f64>,
    intended: u64,
    enacted: u64,
}

impl Sums {
    fn to_sample(&self, tick: u64) -> Sample {
        Sample {
            tick,
            robots: self.robots,
            mean_lamp_distance_m: self.distance_m.map(|sum_m| (sum_m / f64::from(self.robots)) as f32),
            share_arrived: self.arrived as f32 / self.robots as f32,
            share_enacted: (self.intended > 0).then(|| self.enacted as f32 / self.intended as f32),
        }
    }
}

pub(super) fn sample(
    clock: Res<Clock>,
    roster: Res<Roster>,
    lighting: Res<Lighting>,
    mut statistics: ResMut<Statistics>,
    mut robots: Query<(&Pose, &SharedBuild, &Arrival, &mut Intentions)>,
) {
    let tick = clock.tick + 1;
    if roster.robots.is_empty() || !statistics.ticks_apart.includes(tick) {
        return;
    }
    let Statistics { series, ticks_apart } = &mut *statistics;
    let (lamps, mut sums) = (lighting.places(tick), vec![Sums::default(); GROUPS]);
    for &entity in &roster.robots {
        let Ok((pose, build, arrival, mut intentions)) = robots.get_mut(entity) else { continue };
        let group = series.iter().position(|it| it.build.group == build.group).unwrap_or(series.len());
        let Some(sums) = sums.get_mut(group) else { continue };
        if group == series.len() {
            series.push(Series { build: build.0.clone(), samples: Vec::new() });
        }
        let Intentions { tried, enacted } = std::mem::take(&mut *intentions);
        sums.robots += 1;
        sums.arrived += u32::from(arrival.tick.is_some());
        sums.distance_m =
            lamps.distance_m(pose.at).map(|distance_m| sums.distance_m.unwrap_or(0.0) + f64::from(distance_m));
        sums.intended += u64::from(tried);
        sums.enacted += u64::from(enacted);
    }
    for (series, sums) in series.iter_mut().zip(sums).filter(|(_, sums)| sums.robots > 0) {
        series.samples.push(sums.to_sample(tick));
    }
    while ticks_apart.fills(SAMPLES, tick) {
        ticks_apart.double();
        series.iter_mut().for_each(|series| ticks_apart.thin(&mut series.samples, |sample| sample.tick));
    }
}
