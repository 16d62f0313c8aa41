//! A robot's list of sensors. What each kind reads, and its own settings, are in `sensors`.

use super::{Named, table::table};

table! {
    pub struct SensorEntry {
        /// A script reads it as `sensors.NAME`.
        name: String;
        /// What it measures.
        kind: Named;
        /// How far it is turned to the left of straight ahead.
        heading_deg: f32 = 0.0, "°" in -180.0..=180.0;
        /// Sits somewhere else than at the robot's nose, which `hardware.sensor.ahead` gives.
        place: Option<SensorPlace> = None;
    }
}

table! {
    pub struct SensorPlace {
        /// How far it is ahead of the robot's centre.
        ahead: f32 = 0.04, "m" in -1.0..=1.0;
        /// How far it is to the left of the centre.
        left: f32 = 0.0, "m" in -1.0..=1.0;
    }
}
