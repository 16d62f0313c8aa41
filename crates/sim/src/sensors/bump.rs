//! A switch. It reads 1 while something presses on the body from within half of `arc_deg` of its heading, and otherwise 0.

use bevy::math::Vec2;
use photovore_brain::Reading;

use super::{Mount, Outlook, Probe, SensorKind};
use crate::{
    body::direction,
    scene::{SettingsReader, table::table},
};

pub static KIND: SensorKind = SensorKind {
    settings: Some(SettingsReader::of::<Bump>()),
    outlook: |mount| Outlook::Arc { width_deg: mount.settings::<Bump>().arc_deg },
    full_scale: |_| Reading(1),
    words: |reading| if reading.0 == 0 { "0: free" } else { "1: pressed" }.into(),
    ..SensorKind::new("Bump", read)
};

table! {
    pub struct Bump {
        /// How much of the body it covers.
        arc_deg: f32 = 90.0, "°" in 1.0..=360.0;
    }
}

fn read(mount: &Mount, probe: &mut Probe) -> Reading {
    Reading(probe.presses().any(|press| covers(mount, press)).into())
}

fn covers(mount: &Mount, press: Vec2) -> bool {
    let Bump { arc_deg } = mount.settings();
    let half = direction(arc_deg.to_radians() / 2.0);
    // Scaled so that a quarter's edges are exact, and two quarters meet.
    let half = half / half.abs().max_element();
    let (along, across) = (mount.facing * half.x, mount.facing.perp() * half.y);
    // Dead ahead counts as just to the left, so that two switches that meet there leave no gap.
    let press = if press.y == 0.0 { Vec2::new(press.x, f32::MIN_POSITIVE) } else { press };
    let (past_right_edge, before_left_edge) =
        ((along - across).perp_dot(press) > 0.0, press.perp_dot(along + across) > 0.0);
    match arc_deg {
        ..=180.0 => past_right_edge && before_left_edge,
        ..360.0 => past_right_edge || before_left_edge,
        _ => true,
    }
}
