//! Robots, one at a time and in swarms.

use photovore_brain::{Servo, Servos, Settings};

use super::{
    Battery, Colour, Hardware, Layout, Named, Params, Point, SensorEntry, limits, random::OWN_NUMBER, table::table,
};

table! {
    pub struct Robot {
        /// Shown in the inspector and in results.
        name: String = String::new();
        /// The program that it runs.
        brain: Named;
        /// Where its centre starts.
        at: Point;
        /// Where it faces at the start, anticlockwise from +x.
        heading_deg: f32 = 0.0, "°" in -3600.0..=3600.0;
        /// The settings of its program. A firmware image holds the same ones.
        program: Program = Program::default();
        /// Its body, servos and sensor.
        hardware: Hardware = Hardware::default();
        /// Its sensors, in the order in which its brain reads them. If empty, those that the brain comes with.
        sensors: Vec<SensorEntry> = Vec::new();
        /// Carries a lamp on a mast at its centre, behind its own sensor.
        lamp: Option<CarriedLamp> = None;
        /// Runs down as it drives. With none, it never tires.
        battery: Option<Battery> = None;
        /// Numbers that its script reads as `params.NAME`.
        params: Params = Params::default();
        /// In place of its brain's colour.
        colour: Option<Colour> = None;
    }
}

table! {
    pub struct Swarm {
        /// Its robots get this name and a number.
        name: String = String::new();
        /// The program that they run.
        brain: Named;
        /// How many robots.
        count: u32 = 10, "" in 0..=limits::ROBOTS as u32;
        /// Starts in a part of the arena, not all over it.
        region: Option<Region> = None;
        /// Places drawn from the seed, or rows and columns. Headings always come from the seed.
        layout: Layout = Layout::Scattered;
        /// No robot starts nearer than this to the point under a lamp.
        lamp_clearance: f32 = 0.0, "m" in 0.0..=200.0;
        /// Which of the seed's draws places them. With 0, the one that the swarm's number in the list gives.
        draw: u32 = OWN_NUMBER, "" in 0..=limits::DRAWS;
        /// Members, counted from 0, that were deleted or became robots of their own.
        without: Vec<u32> = Vec::new();
        /// The settings of their program.
        program: Program = Program::default();
        /// Their body, servos and sensor.
        hardware: Hardware = Hardware::default();
        /// Their sensors, in the order in which the brain reads them. If empty, those that the brain comes with.
        sensors: Vec<SensorEntry> = Vec::new();
        /// Each carries a lamp on a mast at its centre, behind its own sensor.
        lamp: Option<CarriedLamp> = None;
        /// Each has one that runs down as it drives. With none, they never tire.
        battery: Option<Battery> = None;
        /// Numbers that their script reads as `params.NAME`.
        params: Params = Params::default();
        /// In place of their brain's colour.
        colour: Option<Colour> = None;
    }
}

table! {
    pub struct Region {
        /// One corner.
        from: Point;
        /// The opposite corner.
        to: Point;
    }
}

table! {
    pub struct CarriedLamp {
        /// Brightness. A small LED is about 1.
        candela: f32 = 2.0, "cd" in 0.0..=1e7;
        /// How high the lamp is above the floor.
        height: f32 = 0.07, "m" in 0.0..=100.0;
    }
}

table! {
    pub struct Program {
        /// A fall in the reading counts as darker only if it is more than this.
        dead_band: u8 = Settings::DEFAULT.dead_band, "counts" in 0..=u8::MAX;
        /// Servo frames of 20 ms in one interaction.
        frames: u8 = Settings::DEFAULT.frames_per_interaction, "frames" in Settings::FRAMES_PER_INTERACTION;
        /// How much MERWIL likes r+, r-, l+ and l-. Flip the signs and it flees the light.
        valences: [i8; 4] = Settings::DEFAULT.valences, "" in Settings::VALENCE;
        /// Stops MERWIL from counting its first scheme, whose first half never happened.
        skip_first_scheme: bool = Settings::DEFAULT.skip_first_scheme;
        /// MERWIL forgets what it has learned when its reading stays far below its best, and learns again.
        start_afresh: bool = Settings::DEFAULT.start_afresh;
        /// Far is more than this. If MERWIL flees the light, its best is the darkest, and it counts upward.
        afresh_below: u8 = Settings::DEFAULT.afresh_below, "counts" in 0..=u8::MAX;
        /// How long the reading must stay that far from its best before MERWIL starts afresh.
        afresh_after: u8 = Settings::DEFAULT.afresh_after, "interactions" in Settings::AFRESH_AFTER;
        /// The trim: the pulse that the program sends to stop the left servo.
        left_neutral_us: u16 = Servo::DEFAULT.neutral_us, "µs" in Settings::NEUTRAL_US;
        /// The trim: the pulse that the program sends to stop the right servo.
        right_neutral_us: u16 = Servo::DEFAULT.neutral_us, "µs" in Settings::NEUTRAL_US;
        /// For a left servo that turns the other way than an SG90.
        reverse_left: bool = false;
        /// For a right servo that turns the other way than an SG90.
        reverse_right: bool = false;
    }
}

impl Program {
    pub fn settings(&self) -> Settings {
        Settings {
            servos: Servos {
                left: Servo { neutral_us: self.left_neutral_us, reversed: self.reverse_left },
                right: Servo { neutral_us: self.right_neutral_us, reversed: self.reverse_right },
            },
            dead_band: self.dead_band,
            frames_per_interaction: self.frames,
            valences: self.valences,
            skip_first_scheme: self.skip_first_scheme,
            start_afresh: self.start_afresh,
            afresh_below: self.afresh_below,
            afresh_after: self.afresh_after,
        }
    }
}

/// What a robot is, as opposed to where it is. The members of a swarm share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub brain: Named,
    pub program: Program,
    pub hardware: Hardware,
    pub sensors: Vec<SensorEntry>,
    pub lamp: Option<CarriedLamp>,
    pub battery: Option<Battery>,
    pub params: Params,
    pub colour: Option<Colour>,
}

impl Robot {
    pub fn design(&self) -> Design {
        let Self { brain, program, hardware, sensors, lamp, battery, params, colour, .. } = self.clone();
        Design { brain, program, hardware, sensors, lamp, battery, params, colour }
    }
}

impl Swarm {
    pub fn design(&self) -> Design {
        self.member(0, Point::default(), 0.0).design()
    }

    pub fn has_member(&self, member: u32) -> bool {
        member < self.count && self.without.binary_search(&member).is_err()
    }

    pub fn member_name(&self, member: u32) -> String {
        // Cut short, since each of 100,000 members may get a copy.
        format!("{:.200} {}", if self.name.is_empty() { self.brain.name() } else { &self.name }, member + 1)
    }

    /// A member as a robot of its own.
    pub fn member(&self, member: u32, at: Point, heading_deg: f32) -> Robot {
        Robot {
            name: self.member_name(member),
            brain: self.brain.clone(),
            at,
            heading_deg,
            program: self.program.clone(),
            hardware: self.hardware.clone(),
            sensors: self.sensors.clone(),
            lamp: self.lamp.clone(),
            battery: self.battery.clone(),
            params: self.params.clone(),
            colour: self.colour,
        }
    }
}
