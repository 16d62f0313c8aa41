//! What a sensor is.

use std::{any::Any, borrow::Cow, sync::Arc};

use bevy::math::Vec2;
use photovore_brain::Reading;

use super::Probe;
use crate::{
    body::direction,
    physics::Hit,
    scene::{Hardware, Named, OwnSettings, Problem, SensorEntry, SensorPlace, SettingsReader},
};

/// Start from [`SensorKind::new`], and change what differs.
pub struct SensorKind {
    /// As in a scene file, such as `Light`.
    pub name: &'static str,
    pub read: fn(&Mount, &mut Probe) -> Reading,
    /// For the fields that may follow its name, in brackets.
    pub settings: Option<SettingsReader>,
    pub outlook: fn(&Mount) -> Outlook,
    /// The most that it can read.
    pub full_scale: fn(&Mount) -> Reading,
    /// A reading for people, with its unit or its meaning.
    pub words: fn(Reading) -> String,
}

/// Which part of the world a sensor takes in. Pictures of it follow from this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// Only the robot itself.
    Inward,
    Ray {
        reach_m: f32,
    },
    /// All that lies within this angle, which is centred on its heading.
    Field {
        width_deg: f32,
    },
    /// What touches this much of the body, wherever the sensor's own place is.
    Arc {
        width_deg: f32,
    },
}

impl SensorKind {
    /// With no settings, a wide view, and readings from 0 to 1023.
    pub const fn new(name: &'static str, read: fn(&Mount, &mut Probe) -> Reading) -> Self {
        Self {
            name,
            read,
            settings: None,
            outlook: |_| Outlook::Field { width_deg: 180.0 },
            full_scale: |_| Reading::MAX,
            words: |reading| reading.0.to_string(),
        }
    }
}

/// One sensor on a robot. Its vectors are in the robot's own frame, where +x is forward and +y is to the left.
#[derive(Clone)]
pub struct Mount {
    pub name: Cow<'static, str>,
    pub kind: &'static SensorKind,
    /// A unit vector.
    pub facing: Vec2,
    heading_deg: f32,
    place_m: Option<Vec2>,
    settings: Option<Arc<dyn OwnSettings>>,
}

impl Mount {
    /// At the robot's nose, with its kind's default settings.
    pub fn new(name: impl Into<Cow<'static, str>>, kind: &'static SensorKind, heading_deg: f32) -> Self {
        let facing = direction(heading_deg.to_radians());
        Self { name: name.into(), kind, facing, heading_deg, place_m: None, settings: None }
    }

    pub(crate) fn listed(entry: &SensorEntry, kind: &'static SensorKind) -> Result<Self, Problem> {
        Ok(Self {
            place_m: entry.place.as_ref().map(|place| Vec2::new(place.ahead, place.left)),
            settings: kind.settings.map(|reader| reader.read(&entry.kind)).transpose()?.map(Arc::from),
            ..Self::new(entry.name.clone(), kind, entry.heading_deg)
        })
    }

    /// As a scene would list it.
    pub fn to_entry(&self) -> SensorEntry {
        let mut kind = Named::new(self.kind.name);
        if let Some(settings) = &self.settings {
            kind.argument = settings.to_argument();
        }
        let heading_deg = match self.heading_deg {
            within @ -180.0..=180.0 => within,
            beyond => (beyond + 180.0).rem_euclid(360.0) - 180.0,
        };
        let place = self.place_m.map(|at| SensorPlace { ahead: at.x, left: at.y });
        SensorEntry { name: self.name.to_string(), kind, heading_deg, place }
    }

    pub fn is(&self, kind: &SensorKind) -> bool {
        std::ptr::eq(self.kind, kind)
    }

    /// From the robot's centre.
    pub fn place_m(&self, hardware: &Hardware) -> Vec2 {
        self.place_m.unwrap_or(Vec2::new(hardware.sensor.ahead, 0.0))
    }

    /// The first thing on its ray.
    pub fn look(&self, probe: &Probe, reach_m: f32) -> Option<Hit> {
        probe.look(self.place_m(probe.hardware), self.facing, reach_m)
    }

    pub fn outlook(&self) -> Outlook {
        (self.kind.outlook)(self)
    }

    /// `T` is the type that its kind's `settings` read.
    pub fn settings<T: OwnSettings + Clone + Default>(&self) -> T {
        let given = self.settings.as_deref().and_then(|settings| (settings as &dyn Any).downcast_ref());
        given.cloned().unwrap_or_default()
    }
}
