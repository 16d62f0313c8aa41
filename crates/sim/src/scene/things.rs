//! The arena and what stands in it, robots aside.

use bevy::math::Rect;

use super::{Hearth, Point, Size, limits, random::OWN_NUMBER, table::table};

table! {
    pub struct Arena {
        /// Width and depth of the walled floor.
        size: Size = Size(2.0, 2.0), "m" in 0.2..=200.0;
        /// Light that reaches every sensor, whichever way it faces.
        ambient_lux: f32 = 10.0, "lux" in 0.0..=200_000.0;
    }
}

table! {
    pub struct Lamp {
        /// The point on the floor under the lamp.
        at: Point;
        /// How high the lamp hangs.
        height: f32 = 0.15, "m" in 0.0..=100.0;
        /// Brightness. A candle is about 1, and a desk lamp 100.
        candela: f32 = 100.0, "cd" in 0.0..=1e7;
        /// The seed moves the lamp by up to this much along x and y.
        scatter: f32 = 0.0, "m" in 0.0..=200.0;
        /// Which of the seed's draws scatters it. With 0, the one that its number in the list gives.
        draw: u32 = OWN_NUMBER, "" in 0..=limits::DRAWS;
        /// Shines in a cone, like a torch.
        spot: Option<Spot> = None;
        /// Travels in a loop.
        path: Option<LampPath> = None;
        /// Switches on and off.
        blink: Option<Blink> = None;
        /// Charges the batteries of robots that stand under it, lit or not.
        hearth: Option<Hearth> = None;
    }
}

table! {
    pub struct Spot {
        /// Where the beam points, anticlockwise from +x.
        heading_deg: f32 = 0.0, "°" in -3600.0..=3600.0;
        /// How far the beam dips: 0 is level and 90 is straight down.
        tilt_deg: f32 = 15.0, "°" in -90.0..=90.0;
        /// The beam's full width. Its outer fifth fades.
        cone_deg: f32 = 60.0, "°" in 1.0..=180.0;
    }
}

table! {
    pub struct LampPath {
        /// The lamp goes from its own place through these points, and back.
        through: Vec<Point> = Vec::new();
        /// A MERWOL manages about 0.045.
        speed: f32 = 0.03, "m/s" in 0.0..=100.0;
    }
}

table! {
    pub struct Blink {
        /// How long it shines.
        on_s: f32 = 10.0, "s" in 0.02..=1e6;
        /// How long it is dark.
        off_s: f32 = 10.0, "s" in 0.0..=1e6;
        /// How far into its cycle it starts.
        phase_s: f32 = 0.0, "s" in 0.0..=2e6;
    }
}

table! {
    pub struct Wall {
        /// One end. A wall reaches half its thickness past each end, so that corners close.
        from: Point;
        /// The other end.
        to: Point;
        /// Light passes over a low wall. Robots never do.
        height: f32 = 0.3, "m" in 0.001..=100.0;
        /// A thick, short wall makes a piece of furniture.
        thickness: f32 = 0.02, "m" in 0.0005..=2.0;
    }
}

table! {
    pub struct Puck {
        /// Where its centre starts.
        at: Point;
        /// A puck is lower than the sensors, and casts no shadow on them.
        radius: f32 = 0.025, "m" in 0.005..=0.5;
        /// A robot weighs 0.1.
        mass_kg: f32 = 0.02, "kg" in 0.001..=100.0;
        /// Its coefficient of friction on the floor.
        friction: f32 = 0.3, "" in 0.0..=2.0;
    }
}

table! {
    /// A rectangle that is marked on the floor. Robots are counted in it, and can't sense it.
    pub struct Zone {
        /// What its head count is called.
        name: String;
        /// One corner.
        from: Point;
        /// The opposite corner.
        to: Point;
    }
}

impl Zone {
    pub fn rect(&self) -> Rect {
        Rect::from_corners(self.from.vec(), self.to.vec())
    }
}
