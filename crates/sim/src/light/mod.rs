//! Light, in lux: where the lamps are at a tick, what reaches a sensor, and what the ADC makes of it.

mod field;
mod glow;
mod hearths;
pub mod ldr;
mod pack;
mod tree;
mod wedge;

use std::sync::Arc;

use bevy::prelude::*;
use tree::LampTree;

use crate::{
    scene::{Lamp, Scene, Spot, WallIndex},
    tick::{seconds, ticks},
};

pub use field::LightField;
pub use glow::{Beam, Glow, LuxMeter};
pub(crate) use tree::LEAF_LAMPS;

/// The torch that a user holds at the cursor points straight down.
const TORCH_HEIGHT_M: f32 = 0.35;
const TORCH_CANDELA: f32 = 300.0;
const TORCH_BEAM: Spot = Spot { heading_deg: 0.0, tilt_deg: 90.0, cone_deg: 130.0 };

#[derive(Resource, Clone, Default)]
pub struct Lighting {
    scene: Arc<Scene>,
    walls: Arc<WallIndex>,
    /// The points under the lamps that never move.
    still: Arc<LampTree>,
    travelling: Arc<[usize]>,
    has_carriers: bool,
    /// The light, if it is the same at every tick.
    steady: Option<Arc<LightField>>,
    pub(crate) torch: Option<Vec2>,
}

impl Lighting {
    pub(crate) fn set_scene(&mut self, scene: Arc<Scene>) {
        if scene.walls != self.scene.walls {
            self.walls = Arc::new(WallIndex::new(&scene.walls));
        }
        self.scene = scene;
        let Scene { lamps, robots, swarms, .. } = &*self.scene;
        let (travelling, still): (Vec<usize>, Vec<usize>) =
            (0..lamps.len()).partition(|&lamp| lamps[lamp].path.is_some());
        self.still = Arc::new(LampTree::new(still.into_iter().map(|lamp| self.lamp(lamp, 0)).collect()));
        self.travelling = travelling.into();
        self.has_carriers =
            robots.iter().any(|robot| robot.lamp.is_some()) || swarms.iter().any(|swarm| swarm.lamp.is_some());
        let changes = self.has_carriers || lamps.iter().any(|lamp| lamp.path.is_some() || lamp.blink.is_some());
        self.steady = (!changes).then(|| Arc::new(self.field_of(self.lamps(0).collect())));
    }

    /// One of the scene's lamps. Its candela is zero while it has blinked off.
    pub fn lamp(&self, index: usize, tick: u64) -> Glow {
        let lamp = &self.scene.lamps[index];
        let is_on = lamp.blink.as_ref().is_none_or(|blink| {
            let [on, off, phase] = [blink.on_s, blink.off_s, blink.phase_s].map(|time_s| ticks(time_s.into()));
            (tick + phase) % (on + off) < on
        });
        Glow {
            at: along_path(lamp, self.scene.lamp_start(index), seconds(tick)).extend(lamp.height),
            candela: if is_on { lamp.candela } else { 0.0 },
            beam: lamp.spot.as_ref().map(Beam::from),
            carrier: None,
        }
    }

    fn lamps(&self, tick: u64) -> impl Iterator<Item = Glow> {
        (0..self.scene.lamps.len()).map(move |index| self.lamp(index, tick))
    }

    pub fn torch(&self) -> Option<Glow> {
        let at = self.torch?.extend(TORCH_HEIGHT_M);
        Some(Glow { at, candela: TORCH_CANDELA, beam: Some(Beam::from(&TORCH_BEAM)), carrier: None })
    }

    /// `carried` are the lamps on robots, in any order.
    pub(crate) fn field(&self, tick: u64, carried: impl Iterator<Item = Glow>) -> Arc<LightField> {
        if let Some(steady) = self.steady.as_ref().filter(|_| self.torch.is_none()) {
            return steady.clone();
        }
        let mut glows: Vec<Glow> = self.lamps(tick).chain(self.torch()).collect();
        if self.has_carriers {
            glows.extend(carried);
            // A sum of floats depends on its order, and a query's order is not to be relied on.
            glows.sort_by_key(|glow| glow.carrier);
        }
        Arc::new(self.field_of(glows))
    }

    fn field_of(&self, glows: Vec<Glow>) -> LightField {
        LightField::new(self.scene.arena.ambient_lux, glows, self.walls.clone())
    }

    /// The points that robots arrive at: under the scene's lamps, lit or not, and under the torch.
    pub(crate) fn places(&self, tick: u64) -> Places<'_> {
        let moving = self.travelling.iter().map(|&lamp| self.lamp(lamp, tick)).chain(self.torch());
        Places { still: &self.still, moving: LampTree::new(moving.collect()) }
    }
}

pub(crate) struct Places<'a> {
    still: &'a LampTree,
    moving: LampTree,
}

impl Places<'_> {
    pub fn any_within(&self, at: Vec2, reach_m: f32) -> bool {
        self.nearest_m2(at, reach_m * reach_m) < reach_m * reach_m
    }

    pub fn distance_m(&self, at: Vec2) -> Option<f32> {
        Some(self.nearest_m2(at, f32::INFINITY).sqrt()).filter(|distance_m| distance_m.is_finite())
    }

    fn nearest_m2(&self, at: Vec2, at_most_m2: f32) -> f32 {
        self.moving.nearest_m2(at, self.still.nearest_m2(at, at_most_m2))
    }
}

fn along_path(lamp: &Lamp, start: Vec2, time_s: f64) -> Vec2 {
    let Some(path) = &lamp.path else { return start };
    let stops = || path.through.iter().map(|point| point.vec());
    let legs = || std::iter::once(start).chain(stops()).zip(stops().chain([start]));
    let loop_m: f64 = legs().map(|(from, to)| f64::from(from.distance(to))).sum();
    let mut left_m = if loop_m > 0.0 { (time_s * f64::from(path.speed)) % loop_m } else { 0.0 };
    for (from, to) in legs() {
        let leg_m = f64::from(from.distance(to));
        if left_m < leg_m {
            return from.lerp(to, (left_m / leg_m) as f32);
        }
        left_m -= leg_m;
    }
    start
}
