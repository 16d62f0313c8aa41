//! A robot's body as a table of constants. The defaults are a MERWOL's.

use super::table::table;

table! {
    pub struct Hardware {
        /// A disc as wide as the robot is long, in place of the box.
        round: bool = false;
        /// The chassis, front to back.
        length: f32 = 0.075, "m" in 0.02..=1.0;
        /// The chassis, side to side.
        width: f32 = 0.071, "m" in 0.02..=1.0;
        /// With the cell and the servos.
        mass_kg: f32 = 0.1, "kg" in 0.01..=100.0;
        /// With the rubber band.
        wheel_diameter: f32 = 0.024, "m" in 0.005..=0.2;
        /// The distance between the wheels.
        track: f32 = 0.08, "m" in 0.02..=1.0;
        /// How far the axle is behind the centre.
        axle_behind: f32 = 0.0175, "m" in -0.5..=0.5;
        /// The wheels' coefficient of friction on the floor.
        traction: f32 = 0.8, "" in 0.0..=2.0;
        /// The servos' speed is in proportion to this. Below 2.7 the robot is dead.
        battery_v: f32 = 3.7, "V" in 0.0..=5.5;
        /// The left servo, as it really is.
        left_servo: ServoMotor = ServoMotor::default();
        /// The right servo, as it really is.
        right_servo: ServoMotor = ServoMotor::default();
        /// A fault: each servo is plugged into the other's pin.
        swapped_leads: bool = false;
        /// The light-dependent resistor and its divider.
        sensor: LightSensor = LightSensor::default();
    }
}

impl Hardware {
    /// The least that an ATtiny85 runs on.
    const BROWN_OUT_V: f32 = 2.7;

    pub fn is_dead(&self) -> bool {
        self.battery_v < Self::BROWN_OUT_V
    }

    /// The radius of the smallest circle that holds the chassis.
    pub fn radius_m(&self) -> f32 {
        if self.round { self.length / 2.0 } else { (self.length * self.length + self.width * self.width).sqrt() / 2.0 }
    }

    /// A disc 0.2 m across that drives at 0.2 m/s.
    pub fn bumper() -> Self {
        Self {
            round: true,
            length: 0.2,
            mass_kg: 1.0,
            wheel_diameter: 0.051,
            track: 0.2,
            axle_behind: 0.0,
            ..Self::default()
        }
    }
}

table! {
    pub struct ServoMotor {
        /// The pulse at which it really stops. If the program's trim differs, the wheel creeps.
        neutral_us: f32 = 1500.0, "µs" in 1000.0..=2000.0;
        /// Top speed at 3.7 V.
        rpm: f32 = 75.0, "rpm" in 0.0..=300.0;
        /// How far from neutral a pulse must be for top speed.
        full_speed_us: f32 = 400.0, "µs" in 10.0..=1000.0;
        /// It stands still within this much of neutral.
        dead_zone_us: f32 = 4.0, "µs" in 0.0..=500.0;
        /// Turns the other way than an SG90.
        reversed: bool = false;
    }
}

table! {
    pub struct LightSensor {
        /// How far it is ahead of the centre.
        ahead: f32 = 0.04, "m" in -1.0..=1.0;
        /// How high it is above the floor.
        height: f32 = 0.03, "m" in 0.0..=1.0;
        /// How far it is turned to the left of straight ahead.
        heading_deg: f32 = 0.0, "°" in -180.0..=180.0;
        /// On a robot with two sensors, how far each is turned outward.
        splay_deg: f32 = 45.0, "°" in 0.0..=180.0;
        /// Its resistance at 10 lux.
        ohm_at_10_lux: f32 = 15_000.0, "Ω" in 1.0..=1e8;
        /// The resistance falls with lux to this power.
        gamma: f32 = 0.7, "" in 0.01..=2.0;
        /// Its resistance in the dark.
        dark_ohm: f32 = 1e6, "Ω" in 1.0..=1e9;
        /// The divider's resistor to ground.
        divider_ohm: f32 = 2000.0, "Ω" in 1.0..=1e8;
        /// The standard deviation of one conversion.
        noise_counts: f32 = 0.7, "counts" in 0.0..=500.0;
        /// A fault: it has changed places with the resistor, so more light reads lower.
        inverted: bool = false;
        /// A fault: no light reaches it.
        covered: bool = false;
    }
}
