//! What stores a robot's energy, and what gives it more.

use super::table::table;

table! {
    pub struct Battery {
        /// What it holds when full. A 100 mAh cell holds about 1,300.
        capacity_j: f32 = 60.0, "J" in 0.01..=1e7;
        /// Its charge at the start.
        start_percent: f32 = 100.0, "%" in 0.0..=100.0;
        /// A flat robot wakes once it has this much again.
        wake_percent: f32 = 10.0, "%" in 0.1..=100.0;
        /// What the robot draws whenever it is awake.
        idle_w: f32 = 0.02, "W" in 0.0..=1000.0;
        /// What the servos draw when both are at top speed.
        drive_w: f32 = 0.58, "W" in 0.0..=1000.0;
        /// What the robot's own lamp draws for each candela.
        lamp_w_per_cd: f32 = 0.02, "W/cd" in 0.0..=1000.0;
        /// What its solar panel gives for each 1,000 lux. A real one of a MERWOL's size gives about 0.007.
        panel_w_per_klux: f32 = 0.1, "W/klux" in 0.0..=1000.0;
    }
}

table! {
    pub struct Hearth {
        /// A robot charges while its centre is this near to the point under the lamp.
        radius: f32 = 0.15, "m" in 0.0..=200.0;
        /// What each robot gets.
        power_w: f32 = 3.0, "W" in 0.0..=1e4;
    }
}
