//! The choice of update rule, with its rates.

use serde::{Deserialize, Serialize};

/// How an outcome changes a pattern's probabilities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Scheme {
    /// A reward moves toward the rewarded strategy. A penalty changes nothing.
    RewardInaction { rate: f64 },
    /// A reward moves toward the strategy, and a penalty away from it.
    RewardPenalty { reward: f64, penalty: f64 },
    /// Every outcome moves toward the strategy with the best record.
    Pursuit { rate: f64 },
    /// The control: chooses uniformly, and neither uses nor changes what was learned.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum InvalidRate {
    #[error("the rate must be above 0 and at most 1, not {0}")]
    Rate(f64),
    #[error("the reward rate must be above 0 and at most 1, not {0}")]
    Reward(f64),
    #[error("the penalty rate must be from 0 to 1, not {0}")]
    Penalty(f64),
}

impl Scheme {
    pub const DEFAULT_REWARD_INACTION: Self = Self::RewardInaction { rate: 0.1 };
    pub const DEFAULT_REWARD_PENALTY: Self = Self::RewardPenalty { reward: 0.2, penalty: 0.02 };
    pub const DEFAULT_PURSUIT: Self = Self::Pursuit { rate: 0.9 };
    /// Every scheme, at the rates that it has when the XML gives none.
    pub const ALL: [Self; 4] =
        [Self::DEFAULT_REWARD_INACTION, Self::DEFAULT_REWARD_PENALTY, Self::DEFAULT_PURSUIT, Self::Random];

    /// The scheme's name in XML and RON.
    pub fn name(self) -> &'static str {
        match self {
            Self::RewardInaction { .. } => "RewardInaction",
            Self::RewardPenalty { .. } => "RewardPenalty",
            Self::Pursuit { .. } => "Pursuit",
            Self::Random => "Random",
        }
    }

    pub fn validate(self) -> Result<(), InvalidRate> {
        let moves = |rate: f64| rate > 0.0 && rate <= 1.0;
        match self {
            Self::RewardInaction { rate } | Self::Pursuit { rate } if !moves(rate) => Err(InvalidRate::Rate(rate)),
            Self::RewardPenalty { reward, .. } if !moves(reward) => Err(InvalidRate::Reward(reward)),
            Self::RewardPenalty { penalty, .. } if !(0.0..=1.0).contains(&penalty) => {
                Err(InvalidRate::Penalty(penalty))
            }
            _ => Ok(()),
        }
    }
}

impl Default for Scheme {
    fn default() -> Self {
        Self::DEFAULT_REWARD_PENALTY
    }
}
