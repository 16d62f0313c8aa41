//! Batteries run down and charge. A robot whose battery is flat does nothing until it has enough to wake.

use std::cell::LazyCell;

use bevy::prelude::*;

use super::{CarriedLampLevel, SharedBuild};
use crate::{
    body::{Identity, Pose, Wheels},
    light::Lighting,
    scene::Battery,
    tick::{Clock, TICK_S},
};

/// Light is costly to sum, so what a battery takes in is found once in this many ticks.
const INTAKE_TICKS: u64 = 5;

/// Most worlds have none, and skip all this.
#[derive(Resource, Default)]
pub(super) struct AnyBattery(pub bool);

/// With no battery it stays full.
#[derive(Component, Clone, Copy)]
pub struct Charge {
    /// A large battery changes by too little in a tick for single precision.
    pub percent: f64,
    pub intake_w: f32,
    pub is_flat: bool,
}

impl Charge {
    pub fn at_start(battery: Option<&Battery>) -> Self {
        let percent = battery.map_or(100.0, |battery| battery.start_percent.into());
        Self { percent, intake_w: 0.0, is_flat: percent == 0.0 }
    }
}

pub(super) fn charge_and_drain(
    clock: Res<Clock>,
    lighting: Res<Lighting>,
    mut robots: Query<(&Identity, &Pose, &SharedBuild, &mut CarriedLampLevel, &mut Charge, &mut Wheels)>,
) {
    if clock.tick.is_multiple_of(INTAKE_TICKS) {
        let lamps =
            robots.iter().filter_map(|(identity, &pose, build, level, ..)| level.glow(identity.id, pose, build));
        let (lamps, hearths) = (Vec::from_iter(lamps), lighting.hearths(clock.tick));
        let light = LazyCell::new(|| lighting.field(clock.tick, lamps.into_iter()));
        for (identity, &pose, build, level, mut charge, _) in &mut robots {
            let Some(battery) = &build.design.battery else { continue };
            charge.intake_w = hearths.power_w(pose.at);
            if battery.panel_w_per_klux > 0.0 {
                let at = pose.at.extend(build.design.hardware.sensor.height);
                let lux = light.panel_lux(at, level.glow(identity.id, pose, build));
                charge.intake_w += battery.panel_w_per_klux * lux / 1000.0;
            }
        }
    }

    for (identity, &pose, build, mut level, mut charge, mut wheels) in &mut robots {
        let Some(battery) = &build.design.battery else { continue };
        let candela = level.glow(identity.id, pose, build).map_or(0.0, |lamp| lamp.candela);
        let awake_w =
            battery.idle_w + battery.drive_w * wheels.effort(&build.design.hardware) + battery.lamp_w_per_cd * candela;
        let gained_j = (charge.intake_w - if charge.is_flat { 0.0 } else { awake_w }) * TICK_S;
        charge.percent = (charge.percent + 100.0 * f64::from(gained_j / battery.capacity_j)).clamp(0.0, 100.0);
        charge.is_flat =
            if charge.is_flat { charge.percent < battery.wake_percent.into() } else { charge.percent == 0.0 };
        level.has_power = !charge.is_flat;
        if charge.is_flat {
            wheels.speed_m_s = [0.0; 2];
        }
    }
}
