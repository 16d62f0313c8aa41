//! One name for each number that is followed over time, so that every table and chart calls it the same.

use std::{fmt, str::FromStr};

use super::{Measure, Measures};

/// In the order of a table's columns. It prints as its column's heading.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// By its place in [`Measures::TABLE`].
    Measure(usize),
    Zone(String),
    Charge,
    Log(String),
}

const ZONE_PREFIX: &str = "zone.";
const CHARGE: &str = "charge_percent";
const LOG_PREFIX: &str = "log.";

impl Quantity {
    pub fn measure(&self) -> Option<&'static Measure> {
        match self {
            Self::Measure(place) => Measures::TABLE.get(*place),
            _ => None,
        }
    }

    /// Whether each robot has its own, of which a group has the mean. The others are about all robots together.
    pub fn is_each_robots_own(&self) -> bool {
        matches!(self, Self::Charge | Self::Log(_))
    }
}

impl Measures {
    /// Each measure that has a value, and then each zone.
    pub fn quantities(&self) -> impl Iterator<Item = (Quantity, f64)> {
        let measured = |(place, measure): (usize, &Measure)| Some((Quantity::Measure(place), (measure.value)(self)?));
        let zones = self.zones.iter().map(|(name, count)| (Quantity::Zone(name.into()), count.into()));
        Self::TABLE.iter().enumerate().filter_map(measured).chain(zones)
    }

    pub fn get(&self, quantity: &Quantity) -> Option<f64> {
        match quantity {
            Quantity::Zone(name) => self.zones.get(name).map(f64::from),
            _ => (quantity.measure()?.value)(self),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Measure(place) => f.write_str(Measures::TABLE[*place].key),
            Self::Zone(name) => write!(f, "{ZONE_PREFIX}{name}"),
            Self::Charge => f.write_str(CHARGE),
            Self::Log(name) => write!(f, "{LOG_PREFIX}{name}"),
        }
    }
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(heading: &str) -> Result<Self, String> {
        let measure = Measures::TABLE.iter().position(|measure| measure.key == heading).map(Self::Measure);
        measure
            .or_else(|| heading.strip_prefix(ZONE_PREFIX).map(|name| Self::Zone(name.into())))
            .or_else(|| (heading == CHARGE).then_some(Self::Charge))
            .or_else(|| heading.strip_prefix(LOG_PREFIX).map(|name| Self::Log(name.into())))
            .ok_or_else(|| format!("this version of Photovore has no measure called `{heading}`"))
    }
}

impl serde::Serialize for Quantity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Quantity {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
