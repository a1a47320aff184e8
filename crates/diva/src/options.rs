//! What the player is willing to do, and what for.

use serde::{Deserialize, Serialize};

named_enum! {
    /// Which steps a route may take.
    #[derive(Default)]
    Style, "style" {
        /// Hit every note, and let go only when a held button is needed.
        Casual = "casual",
        /// Hit every note, and let go anywhere.
        Perfect = "perfect",
        /// Anything legal, wrong presses and misses included.
        #[default]
        Greedy = "greedy",
    }
}

named_enum! {
    /// On which frames a route may press.
    #[derive(Default)]
    Timing, "timing" {
        /// The frame nearest to the note.
        Beat = "beat",
        /// Any COOL frame.
        #[default]
        Cool = "cool",
        /// Any COOL or FINE frame.
        Fine = "fine",
        /// Any frame of the four windows.
        Any = "any",
    }
}

named_enum! {
    /// The leaderboard to aim for.
    #[derive(Default)]
    Objective, "objective" {
        /// The highest score that clears the song.
        #[default]
        Score = "score",
        /// The highest attainment, then the highest score.
        Attainment = "attainment",
    }
}

/// The limits within which the best route is sought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
