//! What the report calls each measure and curve.

use photovore_sim::measure::{Measures, Quantity, Unit};

use crate::summary::{Curve, Measure};

/// The title and the axis may hold a user's text.
pub struct Wording {
    pub title: String,
    pub axis: String,
    pub note: &'static str,
    pub is_share: bool,
}

fn wording(title: &str, axis: &str, is_share: bool, note: &'static str) -> Wording {
    Wording { title: title.into(), axis: axis.into(), note, is_share }
}

impl From<&Quantity> for Wording {
    fn from(quantity: &Quantity) -> Self {
        let (label, is_share, note) = match quantity {
            Quantity::Measure(place) => {
                let measure = &Measures::TABLE[*place];
                match measure.unit {
                    Unit::Share => (measure.label.into(), true, measure.about),
                    Unit::Amount(symbol) => (format!("{} ({symbol})", measure.label), false, measure.about),
                }
            }
            Quantity::Zone(name) => (format!("Robots in {name}"), false, "Those whose centre is in the zone."),
            Quantity::Charge => ("Charge (%)".into(), false, "The mean over a group's robots that have a battery."),
            Quantity::Log(_) => (quantity.to_string(), false, "The mean over a group's robots that have logged it."),
        };
        wording(&label, &label, is_share, note)
    }
}

impl Measure {
    pub fn wording(&self) -> Wording {
        match self {
            Self::Arrived => {
                wording("Arrived", "Robots that arrived", true, "Came within 0.15 m of the point under a lamp.")
            }
            Self::ArrivalTime => wording(
                "Mean time (s)",
                "Mean time to arrive (s)",
                false,
                "A robot that never arrived counts as the whole run.",
            ),
            Self::LampDistance => {
                wording("Distance (m)", "Final distance to a lamp (m)", false, "To the nearest lamp, at the end.")
            }
            Self::Bumps => wording("Bumps", "Bumps per robot", false, "Over the whole run."),
            Self::Returned => wording("Returned", "Balls returned", true, "Over the whole run, learning included."),
            Self::Of(quantity) => {
                let wording = Wording::from(quantity);
                Wording { axis: format!("{} at the end", wording.axis), ..wording }
            }
        }
    }
}

impl Curve {
    /// All but those of quantities.
    pub const FIXED: [Self; 4] = [Self::Learning, Self::Arrived, Self::LampDistance, Self::Enacted];

    pub fn wording(&self) -> Wording {
        match self {
            Self::Learning => wording(
                "Learning curves",
                "Successful trials",
                true,
                "In Pong a success is a ball returned, and for bumper robots an action rewarded.",
            ),
            Self::Arrived => wording(
                "Arrival over time",
                "Robots that have arrived",
                true,
                "Every robot counts: the gap above a line's end is those that never arrived.",
            ),
            Self::LampDistance => wording(
                "Distance over time",
                "Mean distance to a lamp (m)",
                false,
                "To the point under the nearest lamp.",
            ),
            Self::Enacted => wording(
                "Intentions enacted",
                "Intentions enacted",
                true,
                "How often a turn changed the light as the robot intended. No change counts as brighter.",
            ),
            Self::Of(quantity) => quantity.into(),
        }
    }
}
