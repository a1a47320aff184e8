//! What the player is willing to do, and what for.

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::hands::Choice;
use crate::rules::START_LIFE;
use crate::{Action, Judgement, Row};

/// Which steps a route may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// No limits, which suits a plan: it weighs each risk itself.
    pub fn for_a_human() -> Self {
        Self { timing: Timing::Any, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        if i32::from(self.min_life) > START_LIFE {
            return Err(InputError::new(format!(
                "the least life may be at most {START_LIFE}, which a song starts with"
            )));
        }
        Ok(())
    }

    /// Whether a step's frame and judgement are within the timing and the style.
    pub(crate) fn allows(&self, row: &Row, step: Choice) -> bool {
        let window = Judgement::of_hit(row.time, row.time.beat_frame() + step.offset);
        let is_on_time = match self.timing {
            Timing::Beat => step.offset == 0,
            Timing::Cool => window == Some(Judgement::Cool),
            Timing::Fine => window.is_some_and(|window| !window.is_mistake()),
            Timing::Any => window.is_some(),
        };
        (is_on_time || step.action == Action::Miss) && (self.allows_mistakes() || !step.judgement(row).is_mistake())
    }

    pub(crate) fn allows_mistakes(&self) -> bool {
        self.style == Style::Greedy && self.max_mistakes != Some(0)
    }
}
