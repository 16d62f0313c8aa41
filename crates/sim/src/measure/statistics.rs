//! How each group of robots does over time.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use photovore_files::{Csv, as_cell};

use super::Arrival;
use crate::{
    body::{Identity, Pose, Roster},
    light::Lighting,
    robot::{Build, Intentions, SharedBuild},
    scene::{Edit, Slot},
    spacing::Spacing,
    tick::{Clock, TICKS_PER_SECOND, seconds},
};

const SAMPLES: u64 = 240;

/// One series for each group of robots. Samples thin out as the run grows, so memory is bounded.
#[derive(Resource, Clone)]
pub struct Statistics {
    pub series: Vec<Series>,
    /// For each robot and swarm of the scene that has been sampled, its place in `series`.
    series_of: Arc<BTreeMap<Slot, usize>>,
    groups_left_out: usize,
    ticks_apart: Spacing,
}

impl Default for Statistics {
    fn default() -> Self {
        Self {
            series: Vec::new(),
            series_of: Arc::default(),
            groups_left_out: 0,
            ticks_apart: Spacing(TICKS_PER_SECOND),
        }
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
    /// Each takes up to 8 kB, in every snapshot too.
    pub const MOST_GROUPS: usize = 256;

    /// How many groups had no series at the last sample, because there were already [`Self::MOST_GROUPS`].
    pub fn groups_left_out(&self) -> usize {
        self.groups_left_out
    }

    /// When all of a group is renamed, its series is too. Robots that leave their group find another at the next sample.
    pub(crate) fn follow<'a>(&mut self, edits: &[Edit], build_at: impl Fn(Slot) -> Option<&'a Arc<Build>>) {
        let followed = self.series_of.iter().filter_map(|(&slot, &index)| {
            let slot = edits.iter().try_fold(slot, |slot, edit| edit.follow_slot(slot))?;
            Some((slot, index, build_at(slot)?))
        });
        let (followed, mut is_name_in_use) = (Vec::from_iter(followed), vec![false; self.series.len()]);
        for &(_, index, build) in &followed {
            is_name_in_use[index] |= build.group == self.series[index].build.group;
        }
        let brain = |build: &Build| build.kind.label_of(&build.design.brain);
        let staying = followed.into_iter().filter_map(|(slot, index, build)| {
            let series = &mut self.series[index];
            if !is_name_in_use[index] && brain(build) == brain(&series.build) {
                (series.build, is_name_in_use[index]) = (build.clone(), true);
            }
            (build.group == series.build.group).then_some((slot, index))
        });
        self.series_of = Arc::new(staying.collect());
    }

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
    mut robots: Query<(&Identity, &Pose, &SharedBuild, &Arrival, &mut Intentions)>,
) {
    let tick = clock.tick + 1;
    if roster.robots.is_empty() || !statistics.ticks_apart.includes(tick) {
        return;
    }
    let Statistics { series, series_of, groups_left_out, ticks_apart } = &mut *statistics;
    let (lamps, mut sums) = (lighting.places(tick), vec![Sums::default(); series.len()]);
    let (mut by_name, mut left_out) = (None, HashSet::new());
    for &entity in &roster.robots {
        let Ok((identity, pose, build, arrival, mut intentions)) = robots.get_mut(entity) else { continue };
        let Intentions { tried, enacted } = std::mem::take(&mut *intentions);
        let slot = identity.origin.slot();
        let known = series_of.get(&slot).copied();
        let Some(index) = known.or_else(|| find_or_begin(series, &mut by_name, build)) else {
            if !left_out.contains(&build.group) {
                left_out.insert(build.group.clone());
            }
            continue;
        };
        if known.is_none() {
            Arc::make_mut(series_of).insert(slot, index);
            sums.resize(series.len(), Sums::default());
        }
        let sums = &mut sums[index];
        sums.robots += 1;
        sums.arrived += u32::from(arrival.tick.is_some());
        sums.distance_m =
            lamps.distance_m(pose.at).map(|distance_m| sums.distance_m.unwrap_or(0.0) + f64::from(distance_m));
        sums.intended += u64::from(tried);
        sums.enacted += u64::from(enacted);
    }
    *groups_left_out = left_out.len();
    for (series, sums) in series.iter_mut().zip(sums).filter(|(_, sums)| sums.robots > 0) {
        series.samples.push(sums.to_sample(tick));
    }
    while ticks_apart.fills(SAMPLES, tick) {
        ticks_apart.double();
        series.iter_mut().for_each(|series| ticks_apart.thin(&mut series.samples, |sample| sample.tick));
    }
}

/// The series of a build's group, unless there is no room for it. `by_name` is filled when it is first needed.
fn find_or_begin(
    series: &mut Vec<Series>,
    by_name: &mut Option<HashMap<String, usize>>,
    build: &Arc<Build>,
) -> Option<usize> {
    let by_name = by_name.get_or_insert_with(|| series.iter().map(|it| it.build.group.clone()).zip(0..).collect());
    if !by_name.contains_key(&build.group) && series.len() < Statistics::MOST_GROUPS {
        by_name.insert(build.group.clone(), series.len());
        series.push(Series { build: build.clone(), samples: Vec::new() });
    }
    by_name.get(&build.group).copied()
}
