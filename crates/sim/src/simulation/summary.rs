//! The state of a world as plain figures, as `run --json` prints it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::{
    brains::Fault,
    measure::{Measures, Quantity},
    pong::court::Side,
};

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub seconds: f64,
    pub state_hash: String,
    pub robots: Vec<RobotSummary>,
    pub measures: Measures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pong: Option<PongSummary>,
}

#[derive(Clone, Debug, Serialize)]
pub struct RobotSummary {
    pub name: String,
    pub brain: &'static str,
    pub x: f32,
    pub y: f32,
    pub heading_deg: f32,
    pub lux: f32,
    pub arrived_s: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bumps: Option<u64>,
    /// Why its brain has stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charge_percent: Option<f32>,
    /// The last number that its brain logged under each name, unless that is not finite.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub log: BTreeMap<String, f64>,
}

impl RobotSummary {
    /// Its charge, and then what it has logged.
    pub fn quantities(&self) -> impl Iterator<Item = (Quantity, f64)> {
        let charge = self.charge_percent.map(|percent| (Quantity::Charge, widened(percent)));
        charge.into_iter().chain(self.log.iter().map(|(name, &number)| (Quantity::Log(name.clone()), number)))
    }
}

/// The double that prints as `number` does, so that a charge has the same digits in a CSV file as in JSON.
fn widened(number: f32) -> f64 {
    number.to_string().parse().expect("a printed number can be read")
}

/// From the point of view of the learner on the right.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PongSummary {
    pub balls: u64,
    pub returns: u64,
    pub games_won: u64,
    pub games_lost: u64,
}

impl Simulation {
    pub fn summary(&self) -> Summary {
        Summary {
            seed: self.scene().seed,
            seconds: self.seconds(),
            state_hash: self.state_hash().to_string(),
            robots: self.robot_summaries().collect(),
            measures: self.measures(),
            pong: self.pong_summary(),
        }
    }

    /// Of all robots together, as they are now. It is worked out afresh, so a plot should read [`Self::statistics`].
    pub fn measures(&self) -> Measures {
        Measures::of(&self.world, None)
    }

    pub fn robot_summaries(&self) -> impl Iterator<Item = RobotSummary> {
        let light = self.light();
        self.robots().map(move |robot| RobotSummary {
            name: robot.name(),
            brain: robot.build().kind.name,
            x: robot.pose().at.x,
            y: robot.pose().at.y,
            heading_deg: robot.pose().heading_deg(),
            lux: robot.lux(&light),
            arrived_s: robot.arrived_s(),
            bumps: robot.brain().bumps(),
            fault: robot.brain().fault().cloned(),
            charge_percent: robot.charge_percent(),
            log: robot.logs().filter(|(_, it)| it.is_finite()).map(|(name, number)| (name.into(), number)).collect(),
        })
    }

    pub fn pong_summary(&self) -> Option<PongSummary> {
        let stats = self.pong()?.paddle(Side::Right).stats;
        Some(PongSummary {
            balls: stats.balls,
            returns: stats.returns,
            games_won: stats.games_won,
            games_lost: stats.games_lost,
        })
    }
}
