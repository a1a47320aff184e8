//! The difficulties that charts are made for, and those that can be scored.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

/// The difficulties that have a leaderboard, and so a scoring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Hard.
    Hard,
    /// Extreme and Extra Extreme.
    Extreme,
}

/// The difficulty that a chart was made for. Only Hard and above can be scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// Easy.
    Easy,
    /// Normal.
    Normal,
    /// Hard.
    Hard,
    /// Extreme.
    Extreme,
    /// Extra Extreme, which scores as Extreme does.
    #[serde(rename = "extra extreme")]
    #[strum(serialize = "extra extreme")]
    ExtraExtreme,
}

impl Grade {
    /// The scoring that applies, unless the chart is Easy or Normal.
    pub fn difficulty(self) -> Option<Difficulty> {
        match self {
            Self::Easy | Self::Normal => None,
            Self::Hard => Some(Difficulty::Hard),
            Self::Extreme | Self::ExtraExtreme => Some(Difficulty::Extreme),
        }
    }
}

impl From<Difficulty> for Grade {
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Hard => Self::Hard,
            Difficulty::Extreme => Self::Extreme,
        }
    }
}
