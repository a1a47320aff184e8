//! What the player is willing to do, and what for.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

/// Which steps a route may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Hit every note, and let go only when a held button is needed.
    Casual,
    /// Hit every note, and let go anywhere.
    Perfect,
    /// Anything legal, wrong presses and misses included.
    #[default]
    Greedy,
}

/// On which frames a route may press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Timing {
    /// The frame nearest to the note.
    Beat,
    /// Any COOL frame.
    #[default]
    Cool,
    /// Any COOL or FINE frame.
    Fine,
    /// Any frame of the four windows.
    Any,
}

/// The leaderboard to aim for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Objective {
    /// The highest score that clears the song.
    #[default]
    Score,
    /// The highest attainment, then the highest score.
    Attainment,
}

/// The limits within which the best route is sought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Which steps are allowed.
    pub style: Style,
    /// Which frames are allowed.
    pub timing: Timing,
    /// What is maximised.
    pub objective: Objective,
    /// The most notes that may end the combo.
    pub max_mistakes: Option<u32>,
    /// Life may never fall below this: up to 127. At 0 or 1 the run need only survive.
    #[serde(rename = "life_floor")]
    pub min_life: u8,
}

impl Options {
    pub(crate) fn allows_mistakes(&self) -> bool {
        self.style == Style::Greedy && self.max_mistakes != Some(0)
    }
}
