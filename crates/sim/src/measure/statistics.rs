//! How each group of robots, and the swarm as a whole, does over time.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};

use super::{Arrival, LogMeans, Measures, Quantity, logs::Mean};
use crate::{
    body::{Identity, Pose, Roster},
    light::Lighting,
    robot::{Build, Charge, Intentions, Mind, SharedBuild},
    scene::{Edit, Slot},
    spacing::Spacing,
    tick::{Clock, TICKS_PER_SECOND},
};

const SAMPLES: u64 = 240;

/// One series for each group of robots. Samples thin out as the run grows, so memory is bounded.
#[derive(Resource, Clone)]
pub struct Statistics {
    pub series: Vec<Series>,
    /// Of all robots together, each after its tick. These are the ticks of the groups' samples too.
    pub measures: Vec<(u64, Measures)>,
    /// For each robot and swarm of the scene that has been sampled, its place in `series`.
    series_of: Arc<BTreeMap<Slot, usize>>,
    groups_left_out: usize,
    ticks_apart: Spacing,
}

impl Default for Statistics {
    fn default() -> Self {
        Self {
            series: Vec::new(),
            measures: Vec::new(),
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
    pub logs: LogMeans,
}

impl Series {
    /// The charge, if some robot of the group has had one, and each name that was logged.
    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        let has_charge = self.samples.iter().any(|sample| sample.mean_charge_percent.is_some());
        let logs = self.logs.iter().map(|(name, _)| Quantity::Log(name.into()));
        has_charge.then_some(Quantity::Charge).into_iter().chain(logs)
    }

    /// Of one of [`Self::quantities`], at one of [`Self::samples`].
    pub fn mean(&self, quantity: &Quantity, sample: &Sample) -> Option<f64> {
        match quantity {
            Quantity::Charge => sample.mean_charge_percent,
            Quantity::Log(name) => self.logs.at(name, sample.tick),
            Quantity::Measure(_) | Quantity::Zone(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub tick: u64,
    pub robots: u32,
    pub mean_lamp_distance_m: Option<f32>,
    pub share_arrived: f32,
    /// Of the interactions since the sample before, those that came out as intended.
    pub share_enacted: Option<f32>,
    /// Over the robots that have a battery.
    pub mean_charge_percent: Option<f64>,
}

impl Sample {
    pub fn arrived(&self) -> u32 {
        (self.share_arrived * self.robots as f32).round() as u32
    }
}

impl Statistics {
    /// Each takes up to 12 kB, and 4 kB for each name that it logs, in every snapshot too.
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

    pub(crate) fn approximate_bytes(&self) -> usize {
        let of_groups = self.series.iter().map(|series| size_of_val(&series.samples[..]) + series.logs.heap_bytes());
        let of_zones = self.measures.iter().map(|(_, measures)| measures.zones.heap_bytes());
        size_of_val(&self.measures[..]) + of_groups.chain(of_zones).sum::<usize>()
    }
}

/// Over one group's robots.
#[derive(Clone, Default)]
struct Sums<'a> {
    robots: u32,
    arrived: u32,
    distance_m: Option<f64>,
    intended: u64,
    enacted: u64,
    charge_percent: Mean,
    logs: BTreeMap<&'a str, Mean>,
}

impl Sums<'_> {
    fn to_sample(&self, tick: u64) -> Sample {
        Sample {
            tick,
            robots: self.robots,
            mean_lamp_distance_m: self.distance_m.map(|sum_m| (sum_m / f64::from(self.robots)) as f32),
            share_arrived: self.arrived as f32 / self.robots as f32,
            share_enacted: (self.intended > 0).then(|| self.enacted as f32 / self.intended as f32),
            mean_charge_percent: self.charge_percent.get(),
        }
    }
}

pub(super) fn sample_swarm(world: &mut World) {
    let (tick, statistics) = (world.resource::<Clock>().tick + 1, world.resource::<Statistics>());
    if statistics.ticks_apart.includes(tick) {
        let measures = Measures::of(world, statistics.measures.last().map(|(_, earlier)| earlier));
        world.resource_mut::<Statistics>().measures.push((tick, measures));
    }
}

/// Runs after [`sample_swarm`], and thins the samples of both.
pub(super) fn sample_groups(
    clock: Res<Clock>,
    roster: Res<Roster>,
    lighting: Res<Lighting>,
    mut statistics: ResMut<Statistics>,
    robots: Query<(&Identity, &Pose, &SharedBuild, &Arrival, &Charge, &Mind)>,
    mut intentions: Query<&mut Intentions>,
) {
    let tick = clock.tick + 1;
    if !statistics.ticks_apart.includes(tick) {
        return;
    }
    let Statistics { series, measures, series_of, groups_left_out, ticks_apart } = &mut *statistics;
    let (lamps, mut sums) = (lighting.places(tick), vec![Sums::default(); series.len()]);
    let (mut by_name, mut left_out) = (None, HashSet::new());
    for &entity in &roster.robots {
        let Ok((identity, pose, build, arrival, charge, mind)) = robots.get(entity) else { continue };
        let Ok(mut intentions) = intentions.get_mut(entity) else { continue };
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
        if build.design.battery.is_some() {
            sums.charge_percent.add(charge.percent);
        }
        for (name, &number) in &mind.logs {
            sums.logs.entry(name).or_default().add(number);
        }
    }
    *groups_left_out = left_out.len();
    for (series, sums) in series.iter_mut().zip(sums).filter(|(_, sums)| sums.robots > 0) {
        series.samples.push(sums.to_sample(tick));
        series.logs.push(tick, &sums.logs);
    }
    while ticks_apart.fills(SAMPLES, tick) {
        ticks_apart.double();
        ticks_apart.thin(measures, |(tick, _)| *tick);
        for series in series.iter_mut() {
            ticks_apart.thin(&mut series.samples, |sample| sample.tick);
            series.logs.thin(*ticks_apart);
        }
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
        series.push(Series { build: build.clone(), samples: Vec::new(), logs: LogMeans::default() });
    }
    by_name.get(&build.group).copied()
}
