//! Figures about all of a scene's robots together, at one moment. `docs/measures.md` defines each.

use bevy::{math::DVec2, prelude::*};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{
    Coverage, HeadCounts,
    neighbours::{Member, Neighbours},
};
use crate::{
    body::{Pose, Roster, Shape},
    scene::{CurrentScene, Scene},
};

/// A measure is None where there is nothing to measure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measures {
    pub robots: usize,
    pub pucks: usize,
    pub largest_cluster: Option<f64>,
    pub dispersion_m2: Option<f64>,
    pub alignment: Option<f64>,
    pub nearest_neighbour_m: Option<f64>,
    pub coverage: Option<f64>,
    pub largest_heap: Option<f64>,
    pub zones: HeadCounts,
}

/// A row of [`Measures::TABLE`].
pub struct Measure {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    /// Its definition, as a sentence.
    pub about: &'static str,
    pub value: fn(&Measures) -> Option<f64>,
    needs: Needs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1.
    Share,
    /// Never negative, and with this symbol.
    Amount(&'static str),
}

enum Needs {
    ARobot,
    TwoRobots,
    TwoPucks,
}

impl Measure {
    /// Whether it is worth a chart. A lone robot is always one whole cluster, and aligned with itself.
    pub fn is_telling(&self, robots: usize, pucks: usize) -> bool {
        match self.needs {
            Needs::ARobot => robots >= 1,
            Needs::TwoRobots => robots >= 2,
            Needs::TwoPucks => pucks >= 2,
        }
    }
}

impl Measures {
    /// JSON, CSV files, sweeps and plots all follow from this list.
    pub const TABLE: &[Measure] = &[
        Measure {
            key: "largest_cluster",
            label: "Largest cluster",
            unit: Unit::Share,
            about: "The share of robots in the largest chain whose neighbours are at most two body lengths apart.",
            value: |measures| measures.largest_cluster,
            needs: Needs::TwoRobots,
        },
        Measure {
            key: "dispersion_m2",
            label: "Dispersion",
            unit: Unit::Amount("m²"),
            about: "The robots' mean squared distance from their centroid.",
            value: |measures| measures.dispersion_m2,
            needs: Needs::TwoRobots,
        },
        Measure {
            key: "alignment",
            label: "Alignment",
            unit: Unit::Share,
            about: "The length of the robots' mean heading, which is full when all face one way.",
            value: |measures| measures.alignment,
            needs: Needs::TwoRobots,
        },
        Measure {
            key: "nearest_neighbour_m",
            label: "Nearest neighbour",
            unit: Unit::Amount("m"),
            about: "The mean distance from a robot's centre to the nearest other's.",
            value: |measures| measures.nearest_neighbour_m,
            needs: Needs::TwoRobots,
        },
        Measure {
            key: "coverage",
            label: "Floor covered",
            unit: Unit::Share,
            about: "The share of the floor's cells that some robot's centre has visited so far.",
            value: |measures| measures.coverage,
            needs: Needs::ARobot,
        },
        Measure {
            key: "largest_heap",
            label: "Largest heap",
            unit: Unit::Share,
            about: "The share of pucks in the largest chain whose neighbours are at most two diameters apart.",
            value: |measures| measures.largest_heap,
            needs: Needs::TwoPucks,
        },
    ];

    /// `earlier` only lends its zones' names.
    pub(crate) fn of(world: &World, earlier: Option<&Self>) -> Self {
        // In the roster's order, since a sum depends on the order of its terms.
        let members = |entities: &[Entity]| -> Vec<Member> {
            entities.iter().map(|&entity| Member::new(world.entity(entity).components::<(&Pose, &Shape)>())).collect()
        };
        let (roster, scene): (&Roster, &Scene) = (world.resource(), &world.resource::<CurrentScene>().0);
        let (robots, pucks) = (members(&roster.robots), members(&roster.pucks));
        let (near_robots, near_pucks) = (Neighbours::among(&robots), Neighbours::among(&pucks));
        let largest_chain = |near: Option<&Neighbours>| near.map_or(1.0, Neighbours::share_in_largest_chain);
        let places = robots.iter().map(|robot| robot.pose.at);
        let has_robots = !robots.is_empty();
        Self {
            robots: robots.len(),
            pucks: pucks.len(),
            largest_cluster: has_robots.then(|| largest_chain(near_robots.as_ref())),
            dispersion_m2: has_robots.then(|| dispersion_m2(&robots)),
            alignment: has_robots.then(|| alignment(&robots)),
            nearest_neighbour_m: near_robots.as_ref().map(Neighbours::mean_nearest_m),
            coverage: has_robots.then(|| world.resource::<Coverage>().share_with(scene.arena.size.vec(), places)),
            largest_heap: (!pucks.is_empty()).then(|| largest_chain(near_pucks.as_ref())),
            zones: HeadCounts::new(&scene.zones, &robots, earlier.map(|earlier| &earlier.zones)),
        }
    }
}

fn dispersion_m2(robots: &[Member]) -> f64 {
    let places = || robots.iter().map(|robot| robot.pose.at.as_dvec2());
    let centroid = places().sum::<DVec2>() / robots.len() as f64;
    places().map(|at| at.distance_squared(centroid)).sum::<f64>() / robots.len() as f64
}

fn alignment(robots: &[Member]) -> f64 {
    // A pose's facing is of unit length only to single precision.
    let headings = robots.iter().map(|robot| robot.pose.facing.as_dvec2());
    let total_length: f64 = headings.clone().map(DVec2::length).sum();
    (headings.sum::<DVec2>().length() / total_length).min(1.0)
}

impl Serialize for Measures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Self::TABLE.len() + 1))?;
        for measure in Self::TABLE {
            map.serialize_entry(measure.key, &(measure.value)(self))?;
        }
        map.serialize_entry("zones", &self.zones)?;
        map.end()
    }
}
