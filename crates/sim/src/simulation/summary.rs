//! The state of a world as plain figures, as `run --json` prints it.

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::{brains::Fault, pong::court::Side};

#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub seed: u64,
    pub seconds: f64,
    pub state_hash: String,
    pub robots: Vec<RobotSummary>,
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
            pong: self.pong_summary(),
        }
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
